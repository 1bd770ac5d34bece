// The shape of the rock. The map is square cells, but the cave should not look it: each corner of a cell is a
// post with a few points up it, which are nudged about. Walls, floor and ceiling are stretched between the posts.
import { Vector } from "drupe";
import type { Grid } from "./grid.ts";
import { scramble } from "./random.ts";

/** The points up a post, from floor to ceiling: how high each is, and how far it leans out from the wall. */
export const HEIGHTS = [0, 0.65, 1.6, 2.2];
const LEANS = [0.08, -0.16, -0.1, 0.22];
/** How much each faces upwards. */
const TILTS = [1.5, 0.1, -0.3, -1.5];
export const CEILING = HEIGHTS.length - 1;

/** A fixed random number from 0 to 1 for a post. */
export function chanceAt(x: number, z: number, salt: number): number {
  return (scramble(x + 64 * z + 4096 * salt) >>> 8) / 0x1000000;
}

export interface RockPoint {
  readonly position: Vector;
  readonly normal: Vector;
  /** How many of the four cells around it are wall. */
  readonly walls: number;
}

export function rockPoint(grid: Grid, x: number, z: number, level: number): RockPoint {
  let walls = 0;
  let open = new Vector(0, 0, 0);
  for (let row = z - 1; row <= z; row++) {
    for (let column = x - 1; column <= x; column++) {
      if (!grid.isWall(column, row)) continue;
      walls++;
      open = open.plus(new Vector(x - column - 0.5, 0, z - row - 0.5));
    }
  }
  const away = open.normalised();
  const bump = chanceAt(x, z, level) - 0.5;
  // Corners that stick out are shaved off, and those that go in are filled a little.
  const lean = LEANS[level] + 0.2 * bump + (walls === 1 ? -0.2 : walls === 3 ? 0.17 : 0);
  const vault = level === CEILING && walls === 0 ? 0.55 + 0.7 * bump : 0;
  const height = level === 0 ? 0 : HEIGHTS[level] + 0.3 * (chanceAt(x, z, level + 4) - 0.5) + vault;
  return {
    position: new Vector(x + away.x * lean, height, z + away.z * lean),
    normal: new Vector(away.x + 0.6 * bump, TILTS[level], away.z - 0.6 * bump).normalised(),
    walls,
  };
}
