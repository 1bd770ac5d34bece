import { closeSync, fstatSync, openSync, readSync, unlinkSync } from "node:fs";
import type { BitmapFont } from "../../compiler/source/assets/fonts/bitmap-font.ts";
import { Picture } from "./picture.ts";

/** Most screens are as they were, and a new buffer for each would keep the garbage collector busy. */
let buffer = Buffer.alloc(0);

/** Reads a PPM file and removes it. Gives `last` if that is the same picture. */
export function takeScreendump(path: string, fonts: readonly BitmapFont[], last?: Picture): Picture {
  const file = openSync(path, "r");
  try {
    unlinkSync(path);
    const { size } = fstatSync(file);
    if (buffer.length < size) buffer = Buffer.allocUnsafe(size);
    const seen = Picture.fromPpm(buffer.subarray(0, readSync(file, buffer)));
    return last?.equals(seen) ? last : new Picture(seen.width, seen.height, Buffer.from(seen.rgb), fonts);
  } finally {
    closeSync(file);
  }
}
