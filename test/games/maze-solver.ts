// Solves a maze from its text by the assignment's rules, with none of the game's code.

const STEPS = { Up: [-1, 0], Down: [1, 0], Left: [0, -1], Right: [0, 1] } as const;
export type Press = keyof typeof STEPS | "A";

export function gridOf(mapText: string): string[] {
  return mapText.split("\n").filter((line) => line.startsWith("#"));
}

export function neighbours(grid: string[], row: number, column: number) {
  return Object.entries(STEPS).map(([button, [down, across]]) => ({
    button: button as Press,
    row: row + down,
    column: column + across,
    mark: grid[row + down][column + across],
  }));
}

/** The fewest presses that open the exit. */
export function solve(mapText: string): Press[] {
  const grid = gridOf(mapText);
  const row = grid.findIndex((line) => line.includes("S"));
  const queue = [
    { row, column: grid[row].indexOf("S"), keys: 0, gone: [] as string[], presses: [] as Press[] },
  ];
  const seen = new Set<string>();
  for (const state of queue) {
    const name = `${state.row},${state.column} ${state.gone.toSorted()}`;
    if (seen.has(name)) continue;
    seen.add(name);
    for (const { button, row, column, mark } of neighbours(grid, state.row, state.column)) {
      const gone = [...state.gone, `${row},${column}`];
      const moved = { ...state, row, column, presses: [...state.presses, button] };
      if (".S".includes(mark) || state.gone.includes(`${row},${column}`)) queue.push(moved);
      else if (mark === "K") queue.push({ ...moved, gone, keys: state.keys + 1 });
      else if (mark === "E" && state.keys > 0) return [...state.presses, "A"];
      else if (mark === "D" && state.keys > 0) {
        queue.push({ ...state, gone, keys: state.keys - 1, presses: [...state.presses, "A"] });
      }
    }
  }
  throw new Error("The maze cannot be won");
}
