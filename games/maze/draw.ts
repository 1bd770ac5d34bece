// Draws each screen: the menus and messages here, and the game itself in board.ts.
import { screen } from "drupe";
import { Colour, smallSprites, Sprite, sprites } from "./art.ts";
import { drawBoard } from "./board.ts";
import type { Menu, View } from "./session.ts";

const CENTRE_X = screen.width / 2;
const CENTRE_Y = screen.height / 2;

function centredText(text: string, y: number, colour: Colour, scale: number): void {
  screen.drawText(text, CENTRE_X, y, colour, { scale, align: "center" });
}

/** A filled box with a border, in the centre of the screen. */
function drawBox(width: number, height: number, border: Colour): void {
  const left = CENTRE_X - width / 2;
  const top = CENTRE_Y - height / 2;
  screen.fillRect(left, top, width, height, Colour.Panel);
  screen.strokeRect(left, top, width, height, Colour.Night, 10);
  screen.strokeRect(left + 3, top + 3, width - 6, height - 6, border, 4);
}

function drawOptions(menu: Menu, top: number): void {
  menu.options.forEach((label, index) => {
    const y = top + index * 64;
    const selected = index === menu.selected;
    centredText(label, y, selected ? Colour.Gold : Colour.Stone, 3);
    if (selected) screen.drawImage(sprites[Sprite.Pointer], CENTRE_X - 196, y + 6);
  });
}

/** A corridor across the main menu, with the player, a key and the two kinds of door. */
function drawCorridor(top: number): void {
  const scale = 4;
  const cell = smallSprites[0].width * scale;
  const put = (sprite: Sprite, row: number, column: number): void =>
    screen.drawImage(smallSprites[sprite], column * cell, top + row * cell, { scale });

  for (let column = 0; column * cell < screen.width; column++) {
    put(column === 9 ? Sprite.Door : column === 12 ? Sprite.Exit : Sprite.WallFace, 0, column);
    put(Sprite.ShadedFloor, 1, column);
    put(Sprite.WallFace, 2, column);
  }
  put(Sprite.PlayerRight, 1, 3);
  put(Sprite.Key, 1, 6);
}

function drawMainMenu(menu: Menu): void {
  screen.clear(Colour.Night);
  centredText("Lantern Maze", 72, Colour.Ember, 8);
  centredText("Lantern Maze", 64, Colour.Gold, 8);
  centredText("by The drupe authors", 204, Colour.Text, 2);
  drawCorridor(280);
  drawOptions(menu, 528);
  centredText("Doors outnumber keys, and the exit needs one too.", 690, Colour.Stone, 1);
  centredText("Up and Down: choose    A: confirm", 716, Colour.Stone, 1);
}

function drawEnding(message: string, colour: Colour): void {
  drawBox(560, 220, colour);
  centredText(message, CENTRE_Y - 72, colour, 6);
  centredText("Press any button", CENTRE_Y + 40, Colour.Text, 2);
}

export function draw(view: View): void {
  switch (view.kind) {
    case "main menu":
      return drawMainMenu(view.menu);
    case "playing":
      drawBoard(view.game);
      if (view.game.won) drawEnding("Game Won", Colour.Good);
      if (view.game.lost) drawEnding("Game Lost", Colour.Bad);
      return;
    case "game menu":
      drawBoard(view.game);
      drawBox(480, 200, Colour.Gold);
      return drawOptions(view.menu, CENTRE_Y - 54);
    case "quit":
      return screen.clear();
  }
}
