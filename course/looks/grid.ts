// Finds a known map's grid in a picture, whatever its art: the cell size and position at which a cell's
// colour best tells whether it is a wall or a floor.

import type { Picture } from "../../qemu/screen/picture.ts";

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
const COARSE_COLOUR = 0xf0f0f0;

export function cellsMarked({ rows }: GridMap, mark: string): Cell[] {
  return rows.flatMap((text, row) =>
    [...text].flatMap((each, column): Cell[] => (each === mark ? [[row, column]] : [])),
  );
}

export function findGrid(picture: Picture, map: GridMap): Grid | undefined {
  const [walls, floors] = [cellsMarked(map, map.wall), cellsMarked(map, map.floor)];
  const [rows, columns] = [map.rows.length, map.rows[0].length];
  const meanColour = meanColours(picture);

  /** The share of cells that the other cells of the same colour would call rightly. */
  const score = (colourOf: (cell: Cell) => number): number => {
    const tallies = new Map<number, number[]>();
    [walls, floors].forEach((cells, kind) => {
      for (const cell of cells) {
        const colour = colourOf(cell) & COARSE_COLOUR;
        const tally = tallies.get(colour) ?? [0, 0];
        tally[kind]++;
        tallies.set(colour, tally);
      }
    });
    const right = [...tallies.values()].reduce((sum, tally) => sum + Math.max(...tally) - 1, 0);
    return right / (walls.length + floors.length);
  };
  /** Nearly all positions are ruled out at once, because a few walls look just like the floors beside them. */
  const edges = spread(
    floors.filter(([row, column]) => map.rows[row][column + 1] === map.wall),
    16,
  );
  const hasEdges = (colourOf: (cell: Cell) => number): boolean => {
    let alike = 0;
    return edges.every(
      ([row, column]) => colourOf([row, column]) !== colourOf([row, column + 1]) || ++alike < 3,
    );
  };

  /** The middle of the best positions in an area. A cell's colour is that of the part within its margin. */
  const best = (
    size: number,
    from: Grid,
    reach: number,
    step: number,
    margin: number,
  ): Grid & { score: number } => {
    let top: Grid[] = [];
    let topScore = 0;
    const [lastX, lastY] = [picture.width - columns * size, picture.height - rows * size];
    for (let y = Math.max(0, from.top - reach); y <= Math.min(lastY, from.top + reach); y += step) {
      for (let x = Math.max(0, from.left - reach); x <= Math.min(lastX, from.left + reach); x += step) {
        const colourOf = ([row, column]: Cell): number =>
          meanColour(x + column * size + margin, y + row * size + margin, size - 2 * margin);
        const found = hasEdges(colourOf) ? score(colourOf) : 0;
        if (found > topScore) [top, topScore] = [[], found];
        if (found > 0 && found === topScore) top.push({ left: x, top: y, size });
      }
    }
    const middle = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1];
    return {
      left: middle(top.map((g) => g.left)),
      top: middle(top.map((g) => g.top)),
      size,
      score: topScore,
    };
  };

  const rough: ReturnType<typeof best>[] = [];
  for (let size = SMALLEST_CELL; size * rows <= picture.height && size * columns <= picture.width; size++) {
    rough.push(best(size, { left: 0, top: 0, size }, Infinity, size >> 1, Math.floor(size * 0.4)));
  }
  const byScore = (a: { score: number }, b: { score: number }): number => b.score - a.score;
  const likely = rough.filter((grid) => grid.score > 0).sort(byScore);
  const [found] = likely
    .slice(0, 4)
    .map((grid) => best(grid.size, grid, grid.size >> 1, 1, 0))
    .sort(byScore);
  return found && found.score >= CONVINCING ? found : undefined;
}

/** At most `count` items, evenly chosen. */
export function spread<T>(items: readonly T[], count: number): T[] {
  return items.filter((_, index) => index % Math.ceil(items.length / count) === 0);
}

/** Gives the mean colour of any square in constant time, from a table of sums. */
function meanColours({ width, height, rgb }: Picture): (x: number, y: number, size: number) => number {
  const pitch = 3 * (width + 1);
  const sums = new Uint32Array(pitch * (height + 1));
  for (let y = 0; y < height; y++) {
    for (let byte = 0, at = (y + 1) * pitch + 3; byte < 3 * width; byte++, at++) {
      sums[at] = rgb[3 * y * width + byte] + sums[at - 3] + sums[at - pitch] - sums[at - pitch - 3];
    }
  }
  return (x, y, size) => {
    const [across, down] = [3 * size, pitch * size];
    let colour = 0;
    for (let channel = 0, at = y * pitch + 3 * x; channel < 3; channel++, at++) {
      colour =
        (colour << 8) |
        ((sums[at + down + across] - sums[at + down] - sums[at + across] + sums[at]) / (size * size));
    }
    return colour;
  };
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
export function difference(first: readonly number[], second: readonly number[]): number {
  let count = 0;
  for (let index = 0; index < first.length; index++) {
    let distance = 0;
    for (let shift = 0; shift < 24; shift += 8) {
      distance += Math.abs(((first[index] >> shift) & 255) - ((second[index] >> shift) & 255));
    }
    if (distance > 24) count++;
  }
  return count / first.length;
}
