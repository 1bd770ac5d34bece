// Foxglove Keep: run and jump through eight stages to the castle. This file ties the rules in game.ts to the
// pad, the timer, the screen and the speaker.
import { hardwareRandom, onFrame, pad, screen, speaker } from "drupe";
import { bestScore, recordScore } from "./best.ts";
import { Game } from "./game.ts";
import { parseLevel } from "./level.ts";
import levelText from "./level.txt";
import { Menu } from "./menu.ts";
import { drawEnding, drawGameMenu, drawMainMenu, drawMargins } from "./panels.ts";
import { effects, fanfare, lament, theme } from "./sounds.ts";
import { drawWorld, FADE_FRAMES } from "./world.ts";

const level = parseLevel(levelText);

/** What is done each frame. Going to another screen replaces it. */
let update: () => void;
/** What is drawn at the end of this frame. There is time for one picture, and none is needed if nothing has changed. */
let draw: (() => void) | undefined;
/** The timer that counts the seconds of the current game. It stands still while the game menu is open. */
let clock = 0;
let paused = false;

function showMainMenu(): void {
  clearInterval(clock);
  speaker.stop();
  speaker.volume = 1;
  const backdrop = new Game(level, 0);
  const best = bestScore();
  let age = 0;
  const menu = new Menu(
    [
      { label: "Start Game", activate: startGame },
      { label: "Quit Game", activate: quit },
    ],
    (shown) => (draw = () => drawMainMenu(shown, backdrop, best, age)),
  );
  update = () => {
    if (age < FADE_FRAMES) {
      age++;
      draw = () => drawMainMenu(menu, backdrop, best, age);
    }
    menu.update();
  };
}

function startGame(): void {
  const game = new Game(level, hardwareRandom());
  // An interval is driven by the system timer's interrupt. This is what brings the value packs.
  clearInterval(clock);
  clock = setInterval(() => {
    if (!paused) game.countSecond();
  }, 1000);
  speaker.stop();
  theme.play({ loop: true });
  resume(game);
}

function resume(game: Game): void {
  paused = false;
  speaker.volume = 1;
  draw = () => drawWorld(game);
  update = () => {
    if (pad.pressed("Start")) return showGameMenu(game);
    game.step({ left: pad.held("Left"), right: pad.held("Right"), jump: pad.held("Up") });
    for (const event of game.events) effects[event].play();
    if (game.over) showEnding(game);
    else draw = () => drawWorld(game);
  };
}

function showGameMenu(game: Game): void {
  paused = true;
  speaker.volume = 0.4;
  const menu = new Menu(
    [
      { label: "Restart Game", activate: startGame },
      { label: "Quit", activate: showMainMenu },
    ],
    (shown) => (draw = () => drawGameMenu(shown, game)),
  );
  update = () => (pad.pressed("Start") ? resume(game) : menu.update());
}

function showEnding(game: Game): void {
  theme.stop();
  (game.won ? fanfare : lament).play();
  const isBest = recordScore(game.score);
  let age = 0;
  draw = () => drawEnding(game, isBest, age);
  update = () => {
    if (pad.anyPressed()) showMainMenu();
    else if (age < FADE_FRAMES) draw = () => drawEnding(game, isBest, ++age);
  };
}

/** With no callback left, the program ends. */
function quit(): void {
  draw = () => screen.clear();
  stopFrames();
}

function finishFrame(): void {
  draw?.();
  draw = undefined;
}

drawMargins();
showMainMenu();
finishFrame();
const stopFrames = onFrame(() => {
  update();
  finishFrame();
});
