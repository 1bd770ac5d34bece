// The pictures, which are drawn in art/*.pixels and shown at twice their size or more.
import { Canvas, type Image, rgb } from "drupe";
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

export enum Colour {
  Ink = 0x1f1626,
  Panel = 0x2e2547,
  Muted = 0xb4b9cf,
  White = 0xffffff,
  Gold = 0xffd34d,
  Aqua = 0x4fd6e0,
  Red = 0xff6b5e,
}

/** The colour that is `share` of the way from one to another. */
export function blend(from: number, to: number, share: number): number {
  const channel = (shift: number): number =>
    ((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share;
  return rgb(channel(16), channel(8), channel(0));
}

/**
 * The pictures and colours at one step of a fade. Darkening the whole view afterwards, with `screen.opacity`, would take
 * a Pi 1 more than a frame.
 */
export class Art {
  readonly sprites: Image[];
  readonly cloud: Image;
  /** Two sets of tiles, which differ in how the coin is turned. Its second picture ends the sheet. */
  readonly tileSets: Image[][];

  constructor(private readonly darkness: number) {
    this.sprites = this.dimmed(actorSheet).scaled(2).split(CELL, CELL);
    this.cloud = this.dimmed(cloudPicture).scaled(4);
    const tiles = this.dimmed(tileSheet).scaled(2).split(CELL, CELL);
    this.tileSets = [tiles, tiles.with(Tile.Coin, tiles[tiles.length - 1])];
  }

  shade(colour: number): number {
    return this.darkness === 0 ? colour : blend(colour, Colour.Ink, this.darkness);
  }

  private dimmed(image: Image): Image {
    const canvas = new Canvas(image.width, image.height, { transparent: true });
    for (let y = 0; y < image.height; y++) {
      for (let x = 0; x < image.width; x++) {
        const colour = image.getPixel(x, y);
        if (colour >= 0) canvas.setPixel(x, y, this.shade(colour));
      }
    }
    return canvas.toImage();
  }
}

const FADE_STEPS = 16;
const fade = Array.from({ length: FADE_STEPS + 1 }, (_, step) => new Art(step / FADE_STEPS));

/** As it was drawn at 0 or less, and wholly dark at 1. */
export function artAt(darkness: number): Art {
  return fade[Math.round(Math.max(darkness, 0) * FADE_STEPS)];
}
