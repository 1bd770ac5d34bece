// Glimmerdeep: fight through three caves. This file ties the rules in game.ts to the pad and the screen.
import { onFrame, pad, type PadButton, screen, setFrameRate } from "drupe";
import { Backdrop } from "./backdrop.ts";
import { Display } from "./display.ts";
import { FRAME_RATE, Game } from "./game.ts";
import { Menu } from "./menu.ts";
import { drawEnding, drawPause, drawTitle } from "./panels.ts";

const backdrop = new Backdrop();

/** What is done each frame. Going to another screen replaces it. */
let update: () => void;
let frameNumber = 0;

function showTitle(): void {
  const menu = new Menu({ "Start Game": startGame, "Quit Game": quit });
  update = () => {
    backdrop.draw();
    drawTitle(menu.labels, menu.selected);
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
    display.draw();
    if (game.outcome !== undefined) showEnding(game);
  };
}

function pause(resume: () => void): void {
  const menu = new Menu({ Resume: resume, Restart: startGame, Quit: showTitle });
  update = () => {
    drawPause(menu.labels, menu.selected);
    if (pad.pressed("Start")) resume();
    else menu.update();
  };
}

function showEnding(game: Game): void {
  drawEnding(game);
  update = () => {
    if (pad.pressed("Start")) showTitle();
  };
}

/** With no callback left, the program ends. */
function quit(): void {
  screen.clear();
  stopFrames();
}

setFrameRate(FRAME_RATE);
showTitle();
const stopFrames = onFrame((frame) => {
  frameNumber = frame.number;
  update();
});
