// The pictures, which are drawn in art/*.pixels and shown at twice their size or more.
import type { Image } from "drupe";
import actorSheet from "./art/actors.png";
import cloudPicture from "./art/cloud.png";
import tileSheet from "./art/tiles.png";
import { CELL, Tile } from "./level.ts";

/** The frames of art/actors.png, in order. A monster has two. */
export enum Sprite {
  Standing,
  Running,
  Jumping = 3,
  Puff,
  Slime,
  Toad = 7,
  Splinter = 9,
  Bat,
  Heart = 12,
  Shield,
  Feather,
}

export const sprites: Image[] = actorSheet.scaled(2).split(CELL, CELL);
export const cloud: Image = cloudPicture.scaled(4);

/** Two sets of tiles, which differ in how the coin is turned. Its second picture ends the sheet. */
const tiles = tileSheet.scaled(2).split(CELL, CELL);
export const tileSets: Image[][] = [tiles, tiles.with(Tile.Coin, tiles[tiles.length - 1])];

export enum Colour {
  Ink = 0x1f1626,
  Panel = 0x2e2547,
  Muted = 0xb4b9cf,
  White = 0xffffff,
  Gold = 0xffd34d,
  Aqua = 0x4fd6e0,
  Red = 0xff6b5e,
}
