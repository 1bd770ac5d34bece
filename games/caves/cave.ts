// Makes caves with a cellular automaton: scatter walls, and then let each cell follow its neighbours.
import { Grid, type Place } from "./grid.ts";
import { Paths, UNREACHABLE } from "./paths.ts";
import type { Random } from "./random.ts";

export interface CaveRecipe {
  /** Cells along each side: at least 12. */
  readonly size: number;
  /** The chance that a cell starts as wall. */
  readonly fill: number;
  /** Floor becomes wall when more than this many of its eight neighbours are. */
  readonly birthLimit: number;
  /** Wall becomes floor when fewer than this many of its neighbours are wall. */
  readonly deathLimit: number;
  readonly steps: number;
}

/** The middle of a door in the outer wall, and the heading of someone who goes out by it. */
export interface Exit extends Place {
  readonly heading: number;
}

export interface Cave {
  readonly grid: Grid;
  readonly start: Place;
  readonly exits: readonly Exit[];
  /** The middle of every floor cell. All can be reached from the start. */
  readonly floor: readonly Place[];
}

function wallsAround(grid: Grid, column: number, row: number): number {
  let count = 0;
  for (let z = row - 1; z <= row + 1; z++) {
    for (let x = column - 1; x <= column + 1; x++) {
      if ((x !== column || z !== row) && grid.isWall(x, z)) count++;
    }
  }
  return count;
}

function gridOf(size: number, isWall: (column: number, row: number) => boolean): Grid {
  const grid = new Grid(size);
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) grid.set(column, row, isWall(column, row));
  }
  return grid;
}

/** One step of the automaton. */
export function evolve(grid: Grid, { birthLimit, deathLimit }: CaveRecipe): Grid {
  return gridOf(grid.size, (column, row) => {
    const neighbours = wallsAround(grid, column, row);
    return grid.isWall(column, row) ? neighbours >= deathLimit : neighbours > birthLimit;
  });
}

/** Makes floor of a square of cells, given its north-west one. */
function clear(grid: Grid, column: number, row: number, side: number): void {
  for (let z = row; z < row + side; z++) {
    for (let x = column; x < column + side; x++) grid.set(x, z, false);
  }
}

/** Digs a winding tunnel, two cells wide, from a room towards the start until it meets cave that leads there. */
function connect(grid: Grid, room: Place, start: Place, random: Random): void {
  const { steps } = new Paths(grid, start);
  let x = Math.floor(room.x);
  let z = Math.floor(room.z);
  while (steps[grid.cellAt({ x, z })] === UNREACHABLE) {
    const east = Math.floor(start.x) - x;
    const south = Math.floor(start.z) - z;
    if (random.next() * (Math.abs(east) + Math.abs(south)) < Math.abs(east)) x += Math.sign(east);
    else z += Math.sign(south);
    clear(grid, x, z, 2);
  }
}

export function makeCave(recipe: CaveRecipe, random: Random): Cave {
  const { size } = recipe;
  let rough = gridOf(size, () => random.next() < recipe.fill);
  for (let step = 0; step < recipe.steps; step++) rough = evolve(rough, recipe);
  const last = size - 1;
  const walled = gridOf(size, (x, z) => x === 0 || z === 0 || x === last || z === last || rough.isWall(x, z));

  // The start is in the south. One exit is in the north wall, and one in the west or the east.
  const start = { x: Math.floor(size / 2) + 0.5, z: size - 5.5 };
  const along = (): number => random.between(4, Math.floor(size / 2)) + 0.5;
  const exits: Exit[] = [
    { x: along() + Math.floor(size / 5), z: 1, heading: 0 },
    random.next() < 0.5
      ? { x: 1, z: along(), heading: Math.PI / 2 }
      : { x: last, z: along(), heading: -Math.PI / 2 },
  ];
  const inside = (at: number): number => Math.min(Math.max(at, 2.5), size - 2.5);
  const rooms = [start, ...exits].map((place) => ({ x: inside(place.x), z: inside(place.z) }));
  for (const room of rooms) clear(walled, Math.floor(room.x) - 1, Math.floor(room.z) - 1, 3);
  for (const room of rooms) connect(walled, room, start, random);

  // Pockets that cannot be reached are filled in, so that nothing is ever put in one.
  const { steps } = new Paths(walled, start);
  const grid = gridOf(size, (x, z) => steps[z * size + x] === UNREACHABLE);
  const floor: Place[] = [];
  steps.forEach((count, cell) => {
    if (count !== UNREACHABLE) floor.push(grid.centreOf(cell));
  });
  return { grid, start, exits, floor };
}
