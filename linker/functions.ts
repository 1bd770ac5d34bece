// The placed functions, as the stack-trace table and the debugging information describe them.

import { viewOf } from "./byte-writer.ts";
import { inferFrames } from "./frames.ts";
import type { FrameRow, FunctionRecord } from "./object.ts";
import type { Piece } from "./resolve.ts";

export interface PlacedFunction extends FunctionRecord {
  readonly address: number;
  /** Its instructions before relocation, and undefined in place of its data. */
  readonly words: readonly (number | undefined)[];
  readonly frames: readonly FrameRow[];
}

const BRANCH_OFFSET = 0x00ffffff;
const FARTHEST_BRANCH = 0x007fffff;

/** In order of address. */
export function placedFunctions(pieces: readonly Piece[]): PlacedFunction[] {
  const functions: PlacedFunction[] = [];
  for (const { section, address } of pieces) {
    if (section.kind !== "code" || address === undefined) continue;
    const view = viewOf(section.bytes);
    const leaving = new Set(section.relocations.filter(({ kind }) => kind === "branch").map((r) => r.offset));
    for (const record of section.functions ?? []) {
      const words = new Array<number | undefined>(record.size >> 2);
      for (let index = 0; index < words.length; index++) {
        const offset = record.offset + 4 * index;
        const word = view.getInt32(offset, true);
        words[index] = leaving.has(offset) ? (word & ~BRANCH_OFFSET) | FARTHEST_BRANCH : word;
      }
      for (const { offset, size } of record.data ?? [])
        words.fill(undefined, offset >> 2, (offset + size + 3) >> 2);
      if (words.length === 0) continue;
      const frames = record.frames ?? inferFrames(words);
      functions.push({ ...record, address: address + record.offset, words, frames });
    }
  }
  return functions.sort((a, b) => a.address - b.address);
}
