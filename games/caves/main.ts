// Glimmerdeep: fight through three caves. This file ties the rules in game.ts to the pad, the screen and the speaker.
import { onFrame, pad, type PadButton, screen, setFrameRate, speaker } from "drupe";
import { Backdrop } from "./backdrop.ts";
import { bestScore, recordScore } from "./best.ts";
import { Display } from "./display.ts";
import { FRAME_RATE, Game } from "./game.ts";
import { Menu } from "./menu.ts";
import { dim, drawEnding, drawPause, drawTitle } from "./panels.ts";
import { effects, fanfare, lament, theme } from "./sounds.ts";
import { canvas, HEIGHT, WIDTH } from "./view.ts";

const backdrop = new Backdrop();

/** What is done each frame. Going to another screen replaces it. */
let update: () => void;
let frameNumber = 0;

function showTitle(): void {
  const menu = new Menu({ "Start Game": startGame, "Quit Game": quit });
  const best = bestScore();
  let age = 0;
  speaker.stop();
  theme.play({ loop: true });
  update = () => {
    backdrop.draw(++age);
    drawTitle(menu.labels, menu.selected, best);
    menu.update();
  };
}

/** The moment of the press chooses the caves, so a person gets new ones and a scenario gets the same. */
function startGame(): void {
  const game = new Game(frameNumber);
  play(game, new Display(game));
}

function axis(positive: PadButton, negative: PadButton): number {
  return Number(pad.held(positive)) - Number(pad.held(negative));
}

function play(game: Game, display: Display): void {
  update = () => {
    if (pad.pressed("Start")) return pause(() => play(game, display));
    game.step({
      forward: axis("Up", "Down"),
      sidestepLeft: axis("L", "R"),
      turnLeft: axis("Left", "Right"),
      fire: pad.held("A") || pad.held("B"),
    });
    for (const event of game.events) effects[event].play();
    display.draw();
    if (game.outcome !== undefined) update = () => showEnding(game); // this frame has done enough
  };
}

function pause(resume: () => void): void {
  const menu = new Menu({ Resume: resume, Restart: startGame, Quit: showTitle });
  dim();
  update = () => {
    drawPause(menu.labels, menu.selected);
    if (pad.pressed("Start")) resume();
    else menu.update();
  };
}

function showEnding(game: Game): void {
  theme.stop();
  (game.outcome === "won" ? fanfare : lament).play();
  dim();
  drawEnding(game, recordScore(game.score));
  update = () => {
    if (pad.pressed("Start")) showTitle();
  };
}

/** With no callback or sound left, the program ends. */
function quit(): void {
  canvas.clear();
  speaker.stop();
  stopFrames();
}

screen.resize(WIDTH, HEIGHT);
screen.clear(); // the first picture is the slowest to show, so it comes before the first frame
setFrameRate(FRAME_RATE);
showTitle();
const stopFrames = onFrame((frame) => {
  frameNumber = frame.number;
  update();
  screen.drawImage(canvas, 0, 0);
});
