// The pictures. The sheet is drawn in art/sheet.pixels, in frames of 16x16 pixels.
import type { Image } from "drupe";
import sheet from "./art/sheet.png";

/** The sheet's frames, in order. */
export enum Sprite {
  Floor,
  ShadedFloor,
  WallTop,
  WallFace,
  Door,
  Exit,
  Key,
  Start,
  PlayerDown,
  PlayerUp,
  PlayerRight,
  Pointer,
}

export const SPRITE_SIZE = 16;

/** Every frame at its own size, and at twice that. */
export const smallSprites: Image[] = sheet.split(SPRITE_SIZE, SPRITE_SIZE);
export const sprites: Image[] = smallSprites.map((sprite) => sprite.scaled(2));

export enum Colour {
  Night = 0x14101c,
  Panel = 0x241d36,
  Stone = 0x9ba6c2,
  Text = 0xf4efe6,
  Gold = 0xffd34d,
  Ember = 0x8a4a1c,
  Good = 0x6fe8b5,
  Bad = 0xff6b5e,
}
