// Text and bars. They go straight on the screen, over the enlarged picture, and so are sharp.
import { screen } from "drupe";
import { FRAME_RATE, type Game } from "./game.ts";
import { FULL_HEALTH } from "./player.ts";
import { WINDOW } from "./view.ts";

const CENTRE = WINDOW.left + WINDOW.width / 2;
const LEFT = WINDOW.left + 20;
const BOTTOM = WINDOW.top + WINDOW.height;
const PAPER = 0xf4ead2;
const GOLD = 0xffc850;
const GREEN = 0x70ffa8;
const RED = 0xff5048;
const INK = 0x080c14;

function write(
  text: string,
  x: number,
  y: number,
  colour: number,
  scale: number,
  align: "left" | "center",
): void {
  screen.drawText(text, x + scale, y + scale, INK, { scale, align });
  screen.drawText(text, x, y, colour, { scale, align });
}

export function drawStatus({ level, player, score }: Game): void {
  const { stage } = level;
  write(`Cave ${level.depth + 1}   Score ${score}`, LEFT, WINDOW.top + 14, PAPER, 2, "left");
  const goal = level.exitsOpen ? "The exits are open" : `Slay ${stage.quota - level.slain} more`;
  write(goal, LEFT, WINDOW.top + 50, level.exitsOpen ? GREEN : GOLD, 2, "left");
  if (level.time < 2 * FRAME_RATE) write(stage.name, CENTRE, 190, GOLD, 3, "center");

  write(`Health ${player.health}`, LEFT, BOTTOM - 78, PAPER, 2, "left");
  screen.fillRect(LEFT, BOTTOM - 42, 248, 22, INK);
  screen.fillRect(
    LEFT + 4,
    BOTTOM - 38,
    (240 * player.health) / FULL_HEALTH,
    14,
    player.health > 30 ? GREEN : RED,
  );
  if (player.sinceHurt < 6) screen.strokeRect(WINDOW.left, WINDOW.top, WINDOW.width, WINDOW.height, RED, 6);

  const middle = WINDOW.top + WINDOW.height / 2;
  screen.fillRect(CENTRE - 9, middle - 1, 18, 2, PAPER);
  screen.fillRect(CENTRE - 1, middle - 9, 2, 18, PAPER);
}

function drawOptions(labels: readonly string[], selected: number, top: number): void {
  labels.forEach((label, index) => {
    const chosen = index === selected;
    write(chosen ? `> ${label} <` : label, CENTRE, top + index * 52, chosen ? GOLD : PAPER, 3, "center");
  });
}

export function drawTitle(labels: readonly string[], selected: number): void {
  write("GLIMMERDEEP", CENTRE, 60, GOLD, 8, "center");
  write("The drupe authors", CENTRE, 184, PAPER, 2, "center");
  drawOptions(labels, selected, 570);
  write(
    "A: choose, fire  D-Pad: move  L, R: sidestep  Start: pause",
    CENTRE,
    BOTTOM - 48,
    PAPER,
    2,
    "center",
  );
}

function drawBox(heading: string, colour: number): void {
  screen.fillRect(CENTRE - 250, 230, 500, 290, INK);
  screen.strokeRect(CENTRE - 250, 230, 500, 290, colour, 4);
  write(heading, CENTRE, 254, colour, 4, "center");
}

export function drawPause(labels: readonly string[], selected: number): void {
  drawBox("Paused", GOLD);
  drawOptions(labels, selected, 340);
}

export function drawEnding({ outcome, score }: Game): void {
  drawBox(outcome === "won" ? "Game Won" : "Game Lost", outcome === "won" ? GREEN : RED);
  write(`Final score ${score}`, CENTRE, 356, PAPER, 3, "center");
  write("Press Start", CENTRE, 450, GOLD, 2, "center");
}
