// Finds a known map's grid in a picture, whatever its art: the cell size and position at which a cell's
// colour best tells whether it is a wall or a floor.

import type { Picture } from "../../qemu/screen/picture.ts";
import { isNear } from "./change.ts";
import { MeanColours } from "./mean-colours.ts";

export interface GridMap {
  readonly rows: readonly string[];
  /** The characters that stand for them. */
  readonly wall: string;
  readonly floor: string;
}

export type Cell = readonly [row: number, column: number];

export interface Grid {
  readonly left: number;
  readonly top: number;
  readonly size: number;
}

const SMALLEST_CELL = 8;
/** Guessing gets about half. Textured art, whose cells vary, loses a little. */
const CONVINCING = 0.8;

export function cellsMarked({ rows }: GridMap, mark: string): Cell[] {
  return rows.flatMap((text, row) =>
    [...text].flatMap((each, column): Cell[] => (each === mark ? [[row, column]] : [])),
  );
}

interface Guess extends Grid {
  /** The share of cells that the other cells of the same colour would call rightly. */
  readonly score: number;
}

export function findGrid(picture: Picture, map: GridMap): Grid | undefined {
  const search = new GridSearch(picture, map);
  const largest = Math.min(picture.height / map.rows.length, picture.width / map.rows[0].length);
  const rough: Guess[] = [];
  for (let size = SMALLEST_CELL; size <= largest; size++) {
    rough.push(search.best({ left: 0, top: 0, size }, Infinity, size >> 1, Math.floor(size * 0.4), 0));
  }
  const byScore = (a: Guess, b: Guess): number => b.score - a.score;
  const likely = rough.filter(({ score }) => score > 0).sort(byScore);
  const [found] = likely
    .slice(0, 4)
    .map((guess) => search.best(guess, guess.size >> 1, 1, 0, CONVINCING))
    .sort(byScore);
  return found?.score ? found : undefined;
}

class GridSearch {
  private readonly means: MeanColours;
  /** The walls and the floors, mixed, so that a wrong position shows itself early. */
  private readonly cells: Cell[];
  private readonly isFloor: Uint8Array;
  /** Some floors that have a wall to their right. */
  private readonly edges: Cell[];
  /** For each coarse colour, how many walls have it, and then how many floors. */
  private readonly tallies = new Uint32Array(2 << 12);

  constructor(
    private readonly picture: Picture,
    private readonly map: GridMap,
  ) {
    this.means = new MeanColours(picture);
    const floors = cellsMarked(map, map.floor);
    this.cells = [...cellsMarked(map, map.wall), ...floors].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    this.isFloor = Uint8Array.from(this.cells, ([row, column]) => +(map.rows[row][column] === map.floor));
    this.edges = spread(
      floors.filter(([row, column]) => map.rows[row][column + 1] === map.wall),
      16,
    );
  }

  /**
   * The middle of the best positions within reach, if they score at least `least`. A cell's colour is that of the part
   * within its margin.
   */
  best({ left, top, size }: Grid, reach: number, step: number, margin: number, least: number): Guess {
    const { picture, map, means } = this;
    const offsetOf = ([row, column]: Cell): number =>
      means.offset(column * size + margin, row * size + margin);
    const [edges, cells] = [this.edges.map(offsetOf), this.cells.map(offsetOf)];
    const lastX = Math.min(picture.width - map.rows[0].length * size, left + reach);
    const lastY = Math.min(picture.height - map.rows.length * size, top + reach);
    const side = size - 2 * margin;
    let best = { score: 0, lefts: [] as number[], tops: [] as number[] };
    for (let y = Math.max(0, top - reach); y <= lastY; y += step) {
      for (let x = Math.max(0, left - reach); x <= lastX; x += step) {
        const origin = means.offset(x, y);
        if (!this.showsEdges(origin, edges, side, means.offset(size, 0))) continue;
        const score = this.score(origin, cells, side, Math.max(least, best.score));
        if (score > best.score) best = { score, lefts: [], tops: [] };
        if (score < best.score) continue;
        best.lefts.push(x);
        best.tops.push(y);
      }
    }
    const middle = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1];
    return { left: middle(best.lefts), top: middle(best.tops), size, score: best.score };
  }

  /** Nearly all positions are ruled out at once, because a few walls look just like the floors beside them. */
  private showsEdges(origin: number, edges: readonly number[], side: number, across: number): boolean {
    let alike = 0;
    for (const edge of edges) {
      const isAlike = this.means.at(origin + edge, side) === this.means.at(origin + edge + across, side);
      if (isAlike && ++alike === 3) return false;
    }
    return true;
  }

  /** Gives -1 as soon as it is sure to be under `least`. */
  private score(origin: number, cells: readonly number[], side: number, least: number): number {
    const { tallies, isFloor } = this;
    const seen: number[] = [];
    // The first cell of each colour is called wrongly, and so are all those of its rarer kind.
    let right = cells.length;
    for (let index = 0; index < cells.length && right / cells.length >= least; index++) {
      const colour = this.means.at(origin + cells[index], side);
      const slot = 2 * (((colour >> 12) & 0xf00) | ((colour >> 8) & 0xf0) | ((colour >> 4) & 0xf));
      const own = slot + isFloor[index];
      const isFirst = tallies[slot] + tallies[slot + 1] === 0;
      if (isFirst) seen.push(slot);
      if (isFirst || tallies[own] < tallies[own ^ 1]) right--;
      tallies[own]++;
    }
    for (const slot of seen) tallies[slot] = tallies[slot + 1] = 0;
    return right / cells.length >= least ? right / cells.length : -1;
  }
}

/** At most `count` items, evenly chosen. */
export function spread<T>(items: readonly T[], count: number): T[] {
  return items.filter((_, index) => index % Math.ceil(items.length / count) === 0);
}

/** The colours of a cell's pixels, without its rim, which may belong to a neighbour or a grid line. */
export function cellColours(picture: Picture, { left, top, size }: Grid, [row, column]: Cell): number[] {
  const rim = size >> 3;
  const colours: number[] = [];
  for (let y = rim; y < size - rim; y++) {
    for (let x = rim; x < size - rim; x++) {
      colours.push(picture.pixel(left + column * size + x, top + row * size + y));
    }
  }
  return colours;
}

/** The share of pixels in which two cells differ by more than a shade. */
export function difference(first: readonly number[], second: readonly number[], tolerance: number): number {
  let count = 0;
  for (let index = 0; index < first.length; index++)
    if (!isNear(first[index], second[index], tolerance)) count++;
  return count / first.length;
}
