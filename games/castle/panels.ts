// Draws the menus and the closing messages.
import { screen } from "drupe";
import { Colour, Sprite, sprites } from "./art.ts";
import type { Game } from "./game.ts";
import type { Menu } from "./menu.ts";
import { drawView } from "./world.ts";

const MIDDLE = screen.width / 2;

function drawCentred(text: string, y: number, scale: number, colour: Colour): void {
  screen.drawText(text, MIDDLE, y, colour, { align: "center", scale });
}

/** Draws a filled box with a border in the centre of the screen, and returns its top. */
function drawPanel(width: number, height: number, border: Colour): number {
  const x = MIDDLE - width / 2;
  const y = (screen.height - height) / 2;
  screen.fillRect(x, y, width, height, Colour.Panel);
  screen.strokeRect(x, y, width, height, border, 6);
  return y;
}

/** The options, with the hero as the selector. */
function drawItems(menu: Menu, top: number): void {
  for (const [index, item] of menu.items.entries()) {
    drawCentred(item.label, top + index * 60, 3, index === menu.selected ? Colour.Gold : Colour.Muted);
  }
  screen.drawImage(sprites[Sprite.Standing], MIDDLE - 196, top + menu.selected * 60 + 4);
}

/** The main menu, in front of a game that has not begun. */
export function drawMainMenu(menu: Menu, backdrop: Game): void {
  screen.clear(Colour.Ink);
  drawView(backdrop);
  const top = drawPanel(640, 380, Colour.Gold);
  drawCentred("Foxglove Keep", top + 32, 5, Colour.White);
  drawCentred("by The drupe authors", top + 122, 2, Colour.Aqua);
  drawItems(menu, top + 190);
  drawCentred("A: confirm    Left and Right: run    Up: jump    Start: menu", top + 336, 1, Colour.Muted);
}

export function drawGameMenu(menu: Menu): void {
  drawItems(menu, drawPanel(460, 190, Colour.Gold) + 42);
}

export function drawEnding(game: Game): void {
  const colour = game.won ? Colour.Gold : Colour.Red;
  const top = drawPanel(580, 230, colour);
  drawCentred(game.won ? "Game Won" : "Game Lost", top + 36, 6, colour);
  drawCentred("Press any button", top + 156, 2, Colour.White);
}
