// Value packs: a heart gives a life, a shield beats monsters at a touch, and a feather gives higher jumps.
import { Body, type Grid, isBlocked } from "./body.ts";
import { type Cell, COLUMNS, ROWS, Tile } from "./level.ts";
import type { Xorshift } from "./xorshift.ts";

const PACK_KINDS = ["heart", "shield", "feather"] as const;
export type PackKind = (typeof PACK_KINDS)[number];

export class Pack extends Body {
  constructor(
    readonly kind: PackKind,
    cell: Cell,
  ) {
    super(28, 28, cell);
  }
}

/** A pack of any kind, in a free cell on top of something, in the screen that starts at `firstColumn`. */
export function placePack(
  tiles: Grid,
  firstColumn: number,
  taken: readonly Body[],
  random: Xorshift,
): Pack | undefined {
  const kind = PACK_KINDS[random.below(PACK_KINDS.length)];
  const candidates: Pack[] = [];
  for (let row = 0; row < ROWS; row++) {
    for (let column = firstColumn + 1; column < firstColumn + COLUMNS; column++) {
      if (tiles[row][column] !== Tile.Sky || !isBlocked(tiles, row + 1, column)) continue;
      const pack = new Pack(kind, { row, column });
      if (!taken.some((body) => body.touches(pack))) candidates.push(pack);
    }
  }
  return candidates.length > 0 ? candidates[random.below(candidates.length)] : undefined;
}
