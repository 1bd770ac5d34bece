// A game map, and the text that describes one:
//
//   actions: 150
//   #######      # wall        S player start
//   #S.K.DE      . floor       K key
//   #######      D door        E exit door
//
// Letter case, blank lines, and spaces around a line make no difference.

/** What a cell holds. `Start` and `Key` are marked floors; `Door` and `Exit` are marked walls. */
export enum Tile {
  Floor,
  Start,
  Key,
  Wall,
  Door,
  Exit,
}

/** The character for each tile, in the order of the enum. */
const MARKS = ".SK#DE";

export interface Position {
  readonly row: number;
  readonly column: number;
}

export interface GameMap {
  readonly maxActions: number;
  /** By row, then by column. */
  readonly tiles: readonly (readonly Tile[])[];
  readonly start: Position;
}

export function isFloor(tile: Tile): boolean {
  return tile === Tile.Floor || tile === Tile.Start || tile === Tile.Key;
}

/** The whole number that ends a line, or 0 if there is none. */
function numberIn(line: string): number {
  let value = 0;
  for (let index = 0; index < line.length; index++) {
    const digit = "0123456789".indexOf(line[index]);
    if (digit >= 0) value = value * 10 + digit;
    else if (value > 0 || line[index] === "-") return 0;
  }
  return value;
}

function parseRow(line: string, lineNumber: number): Tile[] {
  const row: Tile[] = [];
  for (let index = 0; index < line.length; index++) {
    const tile = Math.max(MARKS.indexOf(line[index]), ".sk#de".indexOf(line[index]));
    if (tile < 0) throw new Error(`map.txt, line ${lineNumber}: "${line[index]}" is not one of ${MARKS}`);
    row.push(tile);
  }
  return row;
}

/** Where a tile is that a map must have exactly one of. */
function findOnly(tiles: Tile[][], wanted: Tile): Position {
  const found: Position[] = [];
  for (let row = 0; row < tiles.length; row++) {
    for (let column = 0; column < tiles[row].length; column++) {
      if (tiles[row][column] === wanted) found.push({ row, column });
    }
  }
  if (found.length !== 1) throw new Error(`map.txt must have one ${MARKS[wanted]}, not ${found.length}`);
  return found[0];
}

/** Throws an error that names the mistake, if the text has one. */
export function parseMap(text: string): GameMap {
  let maxActions = 0;
  const tiles: Tile[][] = [];
  let lineNumber = 0;
  for (const untrimmed of text.split("\n")) {
    const line = untrimmed.trim();
    lineNumber++;
    if (line === "") continue;
    if (maxActions === 0) {
      maxActions = numberIn(line);
      if (maxActions === 0)
        throw new Error(`map.txt, line ${lineNumber}: expected a line like "actions: 150"`);
    } else if (tiles.length > 0 && line.length !== tiles[0].length) {
      throw new Error(`map.txt, line ${lineNumber}: this row is not as long as the first`);
    } else {
      tiles.push(parseRow(line, lineNumber));
    }
  }
  findOnly(tiles, Tile.Exit);
  return { maxActions, tiles, start: findOnly(tiles, Tile.Start) };
}
