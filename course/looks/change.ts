// Compares two pictures of a game in which other things may move: a clock, a banner, a monster.

import type { Picture, Region } from "../../qemu/screen/picture.ts";

/** How far apart two colours may be and still count as one: the sum of the gaps in red, green and blue. */
export const USUAL_TOLERANCE = 24;
const BLOCK = 8;

const gap = (first: number, second: number, shift: number): number =>
  Math.abs(((first >> shift) & 255) - ((second >> shift) & 255));

export function isNear(first: number, second: number, tolerance: number): boolean {
  return (
    first === second || gap(first, second, 0) + gap(first, second, 8) + gap(first, second, 16) <= tolerance
  );
}

export const isSameSize = (first: Picture, second: Picture): boolean =>
  first.width === second.width && first.height === second.height;

/** A part of the screen, kept in small square blocks. */
export class Area {
  private readonly columns: number;
  private readonly blocks: Uint8Array;

  constructor({ width, height }: Picture) {
    this.columns = Math.ceil(width / BLOCK);
    this.blocks = new Uint8Array(this.columns * Math.ceil(height / BLOCK));
  }

  /** Of the whole screen, from 0 to 1. */
  get share(): number {
    return this.blocks.reduce((sum, block) => sum + block, 0) / this.blocks.length;
  }

  has(x: number, y: number): boolean {
    return this.blocks[Math.floor(y / BLOCK) * this.columns + Math.floor(x / BLOCK)] === 1;
  }

  add({ x, y, width, height }: Region): void {
    const first = Math.max(0, Math.floor(x / BLOCK));
    const end = Math.min(this.columns, Math.ceil((x + width) / BLOCK));
    for (let row = Math.max(0, Math.floor(y / BLOCK)); row * BLOCK < y + height; row++)
      this.blocks.fill(1, row * this.columns + first, row * this.columns + end);
  }

  /** Adds the blocks in which two pictures of its size differ. */
  addChanges(first: Picture, second: Picture, tolerance: number): this {
    const pitch = 3 * first.width;
    for (let y = 0; y < first.height && first !== second; y++) {
      if (first.rgb.compare(second.rgb, y * pitch, (y + 1) * pitch, y * pitch, (y + 1) * pitch) === 0)
        continue;
      for (let x = 0; x < first.width; x++) {
        if (isNear(first.pixel(x, y), second.pixel(x, y), tolerance)) continue;
        this.blocks[Math.floor(y / BLOCK) * this.columns + Math.floor(x / BLOCK)] = 1;
      }
    }
    return this;
  }

  regions(): Region[] {
    return [...this.blocks.keys()]
      .filter((index) => this.blocks[index] === 1)
      .map((index) => ({
        x: (index % this.columns) * BLOCK,
        y: Math.floor(index / this.columns) * BLOCK,
        width: BLOCK,
        height: BLOCK,
      }));
  }
}

/** Where something moves in a series of pictures, with a margin for the places between two of them. */
export function movingArea(series: readonly Picture[], like: Picture, tolerance: number): Area {
  const pictures = series.filter((picture) => isSameSize(picture, like));
  const [seen, area] = [new Area(like), new Area(like)];
  pictures.slice(1).forEach((picture, index) => seen.addChanges(pictures[index], picture, tolerance));
  for (const { x, y } of seen.regions())
    area.add({ x: x - BLOCK, y: y - BLOCK, width: 3 * BLOCK, height: 3 * BLOCK });
  return area;
}
