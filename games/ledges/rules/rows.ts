// Four rows of blocks. Each is a belt that is longer than the screen: what leaves one side comes back at the other.

import { type Box, overlap, SCREEN_WIDTH } from "./box.ts";

export const BLOCK_WIDTH = 10;
export const BLOCK_HEIGHT = 2;
const ROW_TOPS = [10, 22, 34, 46];
/** Between neighbouring blocks. Feet are wide enough to cross it. */
export const NARROW_GAP = 2;

const COLUMN_WIDTH = BLOCK_WIDTH + NARROW_GAP;
const COLUMNS = 10;
const BELT_LENGTH = COLUMNS * COLUMN_WIDTH;
const BELT_START = -(BELT_LENGTH - SCREEN_WIDTH) / 2;
/** However far a belt has moved, this many neighbouring columns are wholly on the screen. */
const COLUMNS_IN_VIEW = 6;
/** Where the starting block is whenever the player is put on it. The top row moves to the right. */
const START_X = 12;

type Cell = "empty" | "safe" | "forbidden";

export class Block implements Box {
  readonly width = BLOCK_WIDTH;
  readonly height = BLOCK_HEIGHT;

  constructor(
    public x: number,
    readonly y: number,
    readonly safe: boolean,
  ) {}
}

export interface Row {
  readonly top: number;
  /** 1 for right, -1 for left. */
  readonly direction: number;
  readonly blocks: Block[];
}

/** Brings a place that has run off one end of a belt back on at the other. */
export function aroundBelt(x: number): number {
  return ((x - BELT_START + BELT_LENGTH) % BELT_LENGTH) + BELT_START;
}

export class Rows {
  readonly all: Row[];
  readonly startingBlock: Block;

  constructor(random: () => number) {
    this.all = ROW_TOPS.map((top, index) => {
      const offset = index === 0 ? START_X : Math.floor(random() * COLUMN_WIDTH);
      const blocks: Block[] = [];
      chooseCells(index, random).forEach((cell, column) => {
        if (cell === "empty") return;
        blocks.push(new Block(aroundBelt(offset + column * COLUMN_WIDTH), top, cell === "safe"));
      });
      return { top, direction: index % 2 === 0 ? 1 : -1, blocks };
    });
    this.startingBlock = this.all[0].blocks[0];
  }

  /** How far the top row must move to bring the starting block home. */
  get distanceHome(): number {
    return START_X - this.startingBlock.x;
  }

  blocksTouching(box: Box): Block[] {
    const row = this.all.find(({ top }) => box.y < top + BLOCK_HEIGHT && top < box.y + box.height);
    return row === undefined ? [] : row.blocks.filter((block) => overlapOnBelt(block, box));
  }

  blocksUnder(box: Box): Block[] {
    return this.rowUnder(box)?.blocks.filter((block) => overlapOnBelt(block, lowered(box))) ?? [];
  }

  /** The row that is level with the box's feet, whether or not a block is there. */
  rowUnder(box: Box): Row | undefined {
    return this.all.find((row) => row.top === box.y + box.height);
  }
}

/** Like `overlap`, but also where the two ends of a belt meet. */
export function overlapOnBelt(a: Box, b: Box): boolean {
  const lap = Math.round((b.x - a.x) / BELT_LENGTH) * BELT_LENGTH;
  return overlap({ x: a.x + lap, y: a.y, width: a.width, height: a.height }, b);
}

function lowered(box: Box): Box {
  return { x: box.x, y: box.y + 1, width: box.width, height: box.height };
}

/** Draws lots for a row until every view of it has room to stand, a way through and, low down, a danger. */
function chooseCells(row: number, random: () => number): Cell[] {
  for (;;) {
    const cells = Array.from({ length: COLUMNS }, (): Cell => {
      const lot = random();
      return lot < 0.3 ? "empty" : lot < 0.5 && row > 0 ? "forbidden" : "safe";
    });
    if (row === 0) {
      // The starting block stands alone, so that no zombie can walk onto it.
      cells[0] = "safe";
      cells[1] = cells[COLUMNS - 1] = "empty";
    }
    const dangers = row >= 2 ? 1 : 0;
    const fits = fewestInView(cells, "safe") >= (row === 0 ? 2 : 3) && fewestInView(cells, "empty") >= 1;
    if (fits && fewestInView(cells, "forbidden") >= dangers) return cells;
  }
}

function fewestInView(cells: Cell[], kind: Cell): number {
  let fewest = COLUMNS_IN_VIEW;
  for (let first = 0; first < COLUMNS; first++) {
    let count = 0;
    for (let column = first; column < first + COLUMNS_IN_VIEW; column++) {
      if (cells[column % COLUMNS] === kind) count++;
    }
    fewest = Math.min(fewest, count);
  }
  return fewest;
}
