// Boxes that move among the tiles. Distances are in pixels, and speeds in pixels a frame.
import { CELL, type Cell, isSolid, Tile } from "./level.ts";

const GRAVITY = 0.625;
/** Well under a cell, so that nothing can pass through one. */
const FASTEST_FALL = 12;

export type Grid = readonly (readonly Tile[])[];

/** The row or column in which a coordinate lies. */
export function cellOf(coordinate: number): number {
  return Math.floor(coordinate / CELL);
}

/** The level has walls at both ends, and is open above and below. */
export function isBlocked(tiles: Grid, row: number, column: number): boolean {
  return column < 0 || column >= tiles[0].length || isSolid(tiles[row]?.[column] ?? Tile.Sky);
}

export class Body {
  /** The top left corner. */
  x = 0;
  y = 0;
  speedX = 0;
  speedY = 0;
  onGround = false;

  constructor(
    readonly width: number,
    readonly height: number,
    cell: Cell,
  ) {
    this.standIn(cell);
  }

  get centreX(): number {
    return this.x + this.width / 2;
  }

  get bottom(): number {
    return this.y + this.height;
  }

  /** Puts the body at rest at the bottom of a cell. */
  standIn({ row, column }: Cell): void {
    this.x = column * CELL + (CELL - this.width) / 2;
    this.y = (row + 1) * CELL - this.height;
    this.speedX = this.speedY = 0;
  }

  touches(other: Body): boolean {
    return (
      this.x < other.x + other.width &&
      other.x < this.x + this.width &&
      this.y < other.bottom &&
      other.y < this.bottom
    );
  }

  /** The cells that the body overlaps. */
  cells(): Cell[] {
    const cells: Cell[] = [];
    for (let row = cellOf(this.y); row * CELL < this.bottom; row++) {
      for (let column = cellOf(this.x); column * CELL < this.x + this.width; column++)
        cells.push({ row, column });
    }
    return cells;
  }

  /** Moves sideways as far as the tiles allow. Returns whether it met a wall. */
  slide(tiles: Grid): boolean {
    this.x += this.speedX;
    if (!this.isStuck(tiles)) return false;
    this.x = this.speedX > 0 ? cellOf(this.x + this.width) * CELL - this.width : (cellOf(this.x) + 1) * CELL;
    this.speedX = 0;
    return true;
  }

  /** Rises or falls under gravity as far as the tiles allow. Returns whether its head hit something. */
  fall(tiles: Grid): boolean {
    this.speedY = Math.min(this.speedY + GRAVITY, FASTEST_FALL);
    this.y += this.speedY;
    this.onGround = false;
    if (!this.isStuck(tiles)) return false;
    this.onGround = this.speedY > 0;
    this.y = this.onGround ? cellOf(this.bottom) * CELL - this.height : (cellOf(this.y) + 1) * CELL;
    this.speedY = 0;
    return !this.onGround;
  }

  protected isStuck(tiles: Grid): boolean {
    return this.cells().some(({ row, column }) => isBlocked(tiles, row, column));
  }
}
