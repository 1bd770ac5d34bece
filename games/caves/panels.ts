// Text and bars, over the picture of the cave.
import { type Font, largeFont, smallFont } from "drupe";
import runes from "./art/runes.bdf?size=28px";
import { FRAME_RATE, type Game } from "./game.ts";
import { FULL_HEALTH } from "./player.ts";
import { canvas, HEIGHT, WIDTH } from "./view.ts";

const CENTRE = WIDTH / 2;
const LEFT = 6;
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
  font: Font,
  align: "left" | "center",
): void {
  canvas.drawText(text, x + 1, y + 1, INK, { font, align });
  canvas.drawText(text, x, y, colour, { font, align });
}

export function dim(): void {
  canvas.opacity = 0.5;
  canvas.clear(INK);
  canvas.opacity = 1;
}

export function drawStatus({ level, player, score }: Game): void {
  const { stage } = level;
  write(`Cave ${level.depth + 1}   Score ${score}`, LEFT, 6, PAPER, smallFont, "left");
  const goal = level.exitsOpen ? "The exits are open" : `Slay ${stage.quota - level.slain} more`;
  write(goal, LEFT, 18, level.exitsOpen ? GREEN : GOLD, smallFont, "left");
  if (level.time < 2 * FRAME_RATE) write(stage.name, CENTRE, HEIGHT - 66, GOLD, largeFont, "center");

  write(`♥ Health ${player.health}`, LEFT, HEIGHT - 25, PAPER, smallFont, "left");
  canvas.fillRect(LEFT, HEIGHT - 14, 82, 7, INK);
  canvas.fillRect(
    LEFT + 1,
    HEIGHT - 13,
    (80 * player.health) / FULL_HEALTH,
    5,
    player.health > 30 ? GREEN : RED,
  );

  canvas.fillRect(CENTRE - 3, HEIGHT / 2, 7, 1, PAPER);
  canvas.fillRect(CENTRE, HEIGHT / 2 - 3, 1, 7, PAPER);
}

function drawOptions(labels: readonly string[], selected: number, top: number): void {
  labels.forEach((label, index) => {
    const chosen = index === selected;
    write(
      chosen ? `▶ ${label} ◀` : label,
      CENTRE,
      top + index * 17,
      chosen ? GOLD : PAPER,
      largeFont,
      "center",
    );
  });
}

export function drawTitle(labels: readonly string[], selected: number, best: number): void {
  write("GLIMMERDEEP", CENTRE, 14, GOLD, runes, "center");
  write("The drupe authors", CENTRE, 46, PAPER, smallFont, "center");
  if (best > 0) write(`★ Best ${best} ★`, CENTRE, 60, GREEN, smallFont, "center");
  drawOptions(labels, selected, 178);
  write("A: choose, fire   D-Pad: move", CENTRE, HEIGHT - 22, PAPER, smallFont, "center");
  write("L, R: sidestep   Start: pause", CENTRE, HEIGHT - 12, PAPER, smallFont, "center");
}

function drawBox(heading: string, colour: number): void {
  canvas.fillRect(CENTRE - 108, 66, 216, 108, INK);
  canvas.strokeRect(CENTRE - 108, 66, 216, 108, colour);
  write(heading, CENTRE, 76, colour, runes, "center");
}

export function drawPause(labels: readonly string[], selected: number): void {
  drawBox("PAUSED", GOLD);
  drawOptions(labels, selected, 112);
}

export function drawEnding({ outcome, score }: Game, isBest: boolean): void {
  drawBox(outcome === "won" ? "GAME WON" : "GAME LOST", outcome === "won" ? GREEN : RED);
  write(`Final score ${score}`, CENTRE, 114, PAPER, largeFont, "center");
  if (isBest) write("★ A new best ★", CENTRE, 136, GREEN, smallFont, "center");
  write("Press Start", CENTRE, 154, GOLD, smallFont, "center");
}
