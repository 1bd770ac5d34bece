// Foxglove Keep: run and jump through eight stages to the castle. This file ties the rules in game.ts to the
// pad, the timer and the screen.
import { hardwareRandom, onFrame, pad, screen } from "drupe";
import { Game } from "./game.ts";
import { parseLevel } from "./level.ts";
import levelText from "./level.txt";
import { Menu } from "./menu.ts";
import { drawEnding, drawGameMenu, drawMainMenu } from "./panels.ts";
import { drawWorld } from "./world.ts";

const level = parseLevel(levelText);

/** What is done each frame. Going to another screen replaces it. */
let update: () => void;
/** The timer that counts the seconds of the current game. It stands still while the game menu is open. */
let clock = 0;
let paused = false;

function showMainMenu(): void {
  clearInterval(clock);
  const backdrop = new Game(level, 0);
  const menu = new Menu(
    [
      { label: "Start Game", activate: startGame },
      { label: "Quit Game", activate: quit },
    ],
    (shown) => drawMainMenu(shown, backdrop),
  );
  update = () => menu.update();
}

function startGame(): void {
  const game = new Game(level, hardwareRandom());
  // An interval is driven by the system timer's interrupt. This is what brings the value packs.
  clearInterval(clock);
  clock = setInterval(() => {
    if (!paused) game.countSecond();
  }, 1000);
  resume(game);
}

function resume(game: Game): void {
  paused = false;
  drawWorld(game);
  update = () => {
    if (pad.pressed("Start")) return showGameMenu(game);
    game.step({ left: pad.held("Left"), right: pad.held("Right"), jump: pad.held("Up") });
    drawWorld(game);
    if (game.over) showEnding(game);
  };
}

function showGameMenu(game: Game): void {
  paused = true;
  const menu = new Menu(
    [
      { label: "Restart Game", activate: startGame },
      { label: "Quit", activate: showMainMenu },
    ],
    drawGameMenu,
  );
  update = () => (pad.pressed("Start") ? resume(game) : menu.update());
}

function showEnding(game: Game): void {
  drawEnding(game);
  update = () => {
    if (pad.anyPressed()) showMainMenu();
  };
}

/** With no callback left, the program ends. */
function quit(): void {
  screen.clear();
  stopFrames();
}

showMainMenu();
const stopFrames = onFrame(() => update());
