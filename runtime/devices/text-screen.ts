// A grid of characters on the serial terminal. The line carries only 11,520 bytes a second, so the grid remembers
// what the terminal shows and sends just the difference.

import { writeText } from "../drivers/uart.ts";

/** A character's colour. `plain` is the terminal's own. */
export type TextColour = "plain" | "red" | "green" | "yellow" | "blue" | "purple" | "cyan" | "white" | "grey";

const COLOURS: readonly TextColour[] = [
  "plain",
  "red",
  "green",
  "yellow",
  "blue",
  "purple",
  "cyan",
  "white",
  "grey",
];
/** ANSI's code for each. */
const COLOUR_CODES = [39, 91, 92, 93, 94, 95, 96, 97, 90];
const CSI = "\x1b[";
const SPACE = 0x20;
/** A cell is a code point, with its colour's index above it. */
const COLOUR_SHIFT = 21;
const UNKNOWN = -1;

/**
 * A grid of coloured characters on the serial terminal. Columns and rows count from 0. Each character takes one
 * cell, and what falls outside is left out.
 */
export class TextScreen {
  private readonly wanted: Int32Array;
  private readonly shown: Int32Array;
  private cursor = UNKNOWN;
  private colour = UNKNOWN;

  /** Clears the terminal and hides its cursor. */
  constructor(
    readonly columns: number,
    readonly rows: number,
  ) {
    this.wanted = new Int32Array(columns * rows).fill(SPACE);
    this.shown = new Int32Array(columns * rows).fill(SPACE);
    writeText(`${CSI}0m${CSI}2J${CSI}?25l`);
  }

  clear(): void {
    this.wanted.fill(SPACE);
  }

  /** Writes text from this cell to the right. It shows at the next `present`. */
  put(column: number, row: number, text: string, colour: TextColour = "plain"): void {
    const y = Math.floor(row);
    if (!(y >= 0 && y < this.rows)) return;
    const ink = COLOURS.indexOf(colour) << COLOUR_SHIFT;
    for (let index = 0, x = Math.floor(column); index < text.length; index++, x++) {
      const code = text.codePointAt(index) ?? SPACE;
      if (code > 0xffff) index++;
      // A control character would move the cursor, so it is a space.
      const blank = code <= SPACE || (code >= 0x7f && code < 0xa0);
      if (x >= 0 && x < this.columns) this.wanted[y * this.columns + x] = blank ? SPACE : code | ink;
    }
  }

  /** Sends what has changed since it was last called. */
  present(): void {
    for (let index = 0; index < this.wanted.length; index++) {
      if (this.wanted[index] !== this.shown[index]) this.send(index, this.wanted[index]);
    }
  }

  /** Gives the terminal back, with its cursor below the grid. */
  close(): void {
    writeText(`${CSI}0m${CSI}${this.rows};1H${CSI}?25h\r\n`);
    this.cursor = this.colour = UNKNOWN;
  }

  private send(index: number, cell: number): void {
    const column = index % this.columns;
    const skipped = index - this.cursor;
    if (this.cursor === UNKNOWN || skipped < 0 || skipped > column) {
      writeText(`${CSI}${(index - column) / this.columns + 1};${column + 1}H`);
    } else if (skipped === 1 && this.shown[index - 1] === SPACE) writeText(" ");
    else if (skipped > 0) writeText(`${CSI}${skipped}C`);

    const colour = cell >> COLOUR_SHIFT;
    if (cell !== SPACE && colour !== this.colour) {
      writeText(`${CSI}${COLOUR_CODES[colour]}m`);
      this.colour = colour;
    }
    writeText(String.fromCodePoint(cell & ((1 << COLOUR_SHIFT) - 1)));
    this.shown[index] = cell;
    this.cursor = column + 1 < this.columns ? index + 1 : UNKNOWN;
  }
}
