// Draws the menus and the closing messages.
import { Canvas, type Image, screen, textWidth } from "drupe";
import { artAt, Colour, Sprite } from "./art.ts";
import quill from "./art/quill.otf?size=88px";
import type { Game } from "./game.ts";
import type { Menu } from "./menu.ts";
import { drawColumns, drawWorld, FADE_FRAMES } from "./world.ts";

const MIDDLE = screen.width / 2;

function drawCentred(text: string, y: number, scale: number, colour: Colour): void {
  screen.drawText(text, MIDDLE, y, colour, { align: "center", scale });
}

/** Smooth letters are blended, which is slow on the screen. So each heading is drawn once, on a patch of panel. */
function makeHeading(text: string, colour: Colour): Image {
  const middle = Math.ceil(textWidth(text, { font: quill }) / 2) + 8;
  const canvas = new Canvas(2 * middle, quill.height + 4);
  canvas.clear(Colour.Panel);
  canvas.drawText(text, middle + 4, 4, Colour.Ink, { align: "center", font: quill });
  canvas.drawText(text, middle, 0, colour, { align: "center", font: quill });
  return canvas.toImage();
}

const TITLE = makeHeading("Foxglove Keep", Colour.White);
const WON = makeHeading("Game Won", Colour.Gold);
const LOST = makeHeading("Game Lost", Colour.Red);

function drawHeading(heading: Image, y: number): void {
  screen.drawImage(heading, MIDDLE - heading.width / 2, y);
}

/** Colours the margins beside the view, which are never drawn again. */
export function drawMargins(): void {
  screen.clear(Colour.Ink);
  screen.present();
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
  screen.drawImage(artAt(0).sprites[Sprite.Standing], MIDDLE - 196, top + menu.selected * 60 + 4);
}

/** The main menu, in front of a game that has not begun. `age` is how many frames it has been shown for. */
export function drawMainMenu(menu: Menu, backdrop: Game, best: number, age: number): void {
  drawColumns(backdrop, 1 - age / FADE_FRAMES);
  const top = drawPanel(640, 380, Colour.Gold);
  drawHeading(TITLE, top + 18);
  drawCentred("by The drupe authors", top + 128, 2, Colour.Aqua);
  drawItems(menu, top + 190);
  if (best > 0) drawCentred(`★ Best: ${best} ★`, top + 304, 2, Colour.Gold);
  drawCentred("A: confirm    ← →: run    ↑: jump    Start: menu", top + 346, 1, Colour.Muted);
}

export function drawGameMenu(menu: Menu, game: Game): void {
  drawWorld(game);
  drawItems(menu, drawPanel(460, 190, Colour.Gold) + 42);
}

/** The closing message, over a view that fades halfway out. */
export function drawEnding(game: Game, isBest: boolean, age: number): void {
  drawWorld(game, age / FADE_FRAMES / 2);
  const colour = game.won ? Colour.Gold : Colour.Red;
  const top = drawPanel(580, 230, colour);
  drawHeading(game.won ? WON : LOST, top + 30);
  if (isBest) drawCentred("★ A new best ★", top + 130, 2, Colour.Aqua);
  drawCentred("Press any button", top + 172, 2, Colour.White);
}
