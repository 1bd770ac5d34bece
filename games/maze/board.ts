// Draws the state of a game: the grid, the player and the two counters.
import { screen } from "drupe";
import { Colour, smallSprites, Sprite, SPRITE_SIZE, sprites } from "./art.ts";
import { DOWN, type Game, LEFT, UP } from "./game.ts";
import { isFloor, Tile } from "./map.ts";

/** The room kept above and below the grid for text. */
const MARGIN = 48;
/** With this many actions left, the counter turns red. */
const FEW_ACTIONS = 20;

/** The picture that fills a cell. Walls show their face above a floor, and cast a shadow on it. */
function ground(game: Game, row: number, column: number): Sprite {
  switch (game.tiles[row][column]) {
    case Tile.Door:
      return Sprite.Door;
    case Tile.Exit:
      return Sprite.Exit;
    case Tile.Wall:
      return (game.tiles[row + 1]?.[column] ?? Tile.Floor) === Tile.Wall ? Sprite.WallTop : Sprite.WallFace;
    default:
      return isFloor(game.tileAt({ row: row - 1, column })) ? Sprite.Floor : Sprite.ShadedFloor;
  }
}

function drawGrid(game: Game): void {
  const rows = game.tiles.length;
  const columns = game.tiles[0].length;
  const roomy = Math.max(rows, columns) * 2 * SPRITE_SIZE <= screen.height - 2 * MARGIN;
  const art = roomy ? sprites : smallSprites;
  const cell = art[0].width;
  const left = (screen.width - columns * cell) / 2;
  const top = (screen.height - rows * cell) / 2;

  const put = (sprite: Sprite, row: number, column: number, flipX = false): void =>
    screen.drawImage(art[sprite], left + column * cell, top + row * cell, { flipX });

  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      put(ground(game, row, column), row, column);
      if (game.tiles[row][column] === Tile.Key) put(Sprite.Key, row, column);
      if (game.tiles[row][column] === Tile.Start) put(Sprite.Start, row, column);
    }
  }
  const { facing, player } = game;
  const pose = facing === UP ? Sprite.PlayerUp : facing === DOWN ? Sprite.PlayerDown : Sprite.PlayerRight;
  put(pose, player.row, player.column, facing === LEFT);
}

export function drawBoard(game: Game): void {
  screen.clear(Colour.Night);
  drawGrid(game);
  const urgency = game.actionsRemaining <= FEW_ACTIONS ? Colour.Bad : Colour.Text;
  screen.drawText(`Actions Remaining: ${game.actionsRemaining}`, 144, 10, urgency, { scale: 2 });
  screen.drawText(`Keys Collected: ${game.keysCollected}`, 608, 10, Colour.Gold, { scale: 2 });
  const help = "D-Pad: move    A: open a door    Start: menu";
  screen.drawText(help, screen.width / 2, screen.height - 32, Colour.Stone, { align: "center" });
}
