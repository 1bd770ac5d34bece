import type { Grid, Place } from "./grid.ts";

export const UNREACHABLE = 0x7fff;

/** How many steps each cell is from a goal, by a breadth-first search. Every monster follows the same one. */
export class Paths {
  readonly steps: Int16Array;
  readonly goal: number;

  constructor(
    private readonly grid: Grid,
    goal: Place,
  ) {
    const { size } = grid;
    const steps = (this.steps = new Int16Array(size * size).fill(UNREACHABLE));
    this.goal = grid.cellAt(goal);
    steps[this.goal] = 0;
    const queue = [this.goal];
    const visit = (column: number, row: number, count: number): void => {
      const cell = row * size + column;
      if (grid.isWall(column, row) || steps[cell] !== UNREACHABLE) return;
      steps[cell] = count;
      queue.push(cell);
    };
    for (const cell of queue) {
      const row = Math.floor(cell / size);
      const column = cell % size;
      const count = steps[cell] + 1;
      visit(column - 1, row, count);
      visit(column + 1, row, count);
      visit(column, row - 1, count);
      visit(column, row + 1, count);
    }
  }

  /** The middle of the best cell to go to next. It may be diagonal, but never cuts a corner. */
  nextFrom(place: Place): Place {
    const { grid, steps } = this;
    const column = Math.floor(place.x);
    const row = Math.floor(place.z);
    let best = grid.cellAt(place);
    for (let z = row - 1; z <= row + 1; z++) {
      for (let x = column - 1; x <= column + 1; x++) {
        if (grid.isWall(x, z) || grid.isWall(x, row) || grid.isWall(column, z)) continue;
        if (steps[z * grid.size + x] < steps[best]) best = z * grid.size + x;
      }
    }
    return grid.centreOf(best);
  }
}
