// The level, and the text that describes it. level.txt has a paragraph for each stage: its name, and then one
// screen of cells, a character each.

/** The size of a cell in pixels, and of a screen in cells. */
export const CELL = 32;
export const COLUMNS = 25;
export const ROWS = 20;
export const VIEW_WIDTH = COLUMNS * CELL;
export const VIEW_HEIGHT = ROWS * CELL;

/** What a cell holds, in the order of art/tiles.png. */
export enum Tile {
  Sky = -1,
  Grass,
  Earth,
  Stone,
  CoinBlock,
  SpentBlock,
  Wood,
  PipeTopLeft,
  PipeTopRight,
  PipeLeft,
  PipeRight,
  // The rest can be walked through.
  Coin,
  Bush,
  Flowers,
  Flag,
  CastleWall,
  Battlement,
  Window,
  Arch,
  Gate,
}

/** The character for each tile from `Grass` on. Letter case matters. */
const TILE_MARKS = "G#=?!W[]()o*,fC^nAD";
const SKY_MARKS = ". ";
const HERO_MARK = "@";
/** A flag at which the hero comes back after losing a life. */
const CHECKPOINT_MARK = "F";

export type MonsterKind = "slime" | "toad" | "bat";

const MONSTER_MARKS = new Map<string, MonsterKind>([
  ["s", "slime"],
  ["t", "toad"],
  ["b", "bat"],
]);

const ALL_MARKS = SKY_MARKS + TILE_MARKS + HERO_MARK + CHECKPOINT_MARK + [...MONSTER_MARKS.keys()].join("");

export interface Cell {
  readonly row: number;
  readonly column: number;
}

export interface Level {
  readonly stageNames: readonly string[];
  /** By row, then by column, with the stages side by side. */
  readonly tiles: readonly (readonly Tile[])[];
  /** The start and then each flag, from left to right. */
  readonly checkpoints: readonly Cell[];
  readonly monsters: readonly { readonly kind: MonsterKind; readonly cell: Cell }[];
}

export function isSolid(tile: Tile): boolean {
  return tile >= Tile.Grass && tile <= Tile.PipeRight;
}

/** Throws an error that names the mistake, if the text has one. */
export function parseLevel(text: string): Level {
  const lines = text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "");
  const stageNames: string[] = [];
  const tiles = Array.from({ length: ROWS }, (): Tile[] => []);
  const checkpoints: Cell[] = [];
  const monsters: { kind: MonsterKind; cell: Cell }[] = [];

  for (let first = 0; first < lines.length; first += ROWS + 1) {
    stageNames.push(lines[first]);
    for (let row = 0; row < ROWS; row++) {
      const line = lines[first + 1 + row] ?? "";
      const place = `level.txt: row ${row + 1} of ${lines[first]}`;
      if (line.length !== COLUMNS) throw new Error(`${place} must have ${COLUMNS} cells`);
      for (const mark of line) {
        if (!ALL_MARKS.includes(mark))
          throw new Error(`${place} has "${mark}", which is not one of ${ALL_MARKS}`);
        const cell = { row, column: tiles[row].length };
        const kind = MONSTER_MARKS.get(mark);
        if (kind !== undefined) monsters.push({ kind, cell });
        if (mark === HERO_MARK || mark === CHECKPOINT_MARK) checkpoints.push(cell);
        tiles[row].push(mark === CHECKPOINT_MARK ? Tile.Flag : TILE_MARKS.indexOf(mark));
      }
    }
  }
  if (checkpoints.length === 0) throw new Error(`level.txt has no ${HERO_MARK} for the hero to start at`);
  checkpoints.sort((a, b) => a.column - b.column);
  return { stageNames, tiles, checkpoints, monsters };
}
