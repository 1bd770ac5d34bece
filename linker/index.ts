// Objects in; the flat image that a board boots, and an ELF file of the same bytes for debuggers, out.

import { describeInElf } from "./elf/describe.ts";
import { placedFunctions } from "./functions.ts";
import { alignUp, IMAGE_START, memoryMapSymbols, PAGE_SIZE } from "./memory-map.ts";
import type { ObjectFile } from "./object.ts";
import { placeAll, placeImage } from "./place.ts";
import { relocate } from "./relocate.ts";
import { resolve } from "./resolve.ts";
import { buildTraceTable } from "./trace-table.ts";

export { LinkError } from "./object.ts";

export interface Linked {
  readonly image: Uint8Array;
  /** Made when it is first read. */
  readonly elf: Uint8Array;
}

/** Start-up code copies the image and clears the zeroed data in blocks of up to this size. */
const BLOCK = 32;

const providedNames = new Set(
  memoryMapSymbols({ traceTable: 0, imageEnd: 0, zeroStart: 0, zeroEnd: 0 }).keys(),
);

/** The result depends only on the objects and their order. Throws a `LinkError` that lists every bad symbol. */
export function link(objects: readonly ObjectFile[]): Linked {
  const { pieces, definitions } = resolve(objects, providedNames);

  const traceTable = alignUp(placeImage(pieces), BLOCK);
  const functions = placedFunctions(pieces);
  const table = buildTraceTable(functions, traceTable);
  const imageEnd = alignUp(traceTable + table.length, BLOCK);
  const zeroStart = alignUp(imageEnd, PAGE_SIZE);
  const zeroEnd = alignUp(placeAll(pieces, "zero", zeroStart), BLOCK);
  const mapSymbols = memoryMapSymbols({ traceTable, imageEnd, zeroStart, zeroEnd });

  const image = new Uint8Array(imageEnd - IMAGE_START);
  for (const piece of pieces) {
    if (piece.section.kind === "zero" || piece.section.kind === "debug") continue;
    relocate(piece, image.subarray(piece.address! - IMAGE_START), mapSymbols);
  }
  image.set(table, traceTable - IMAGE_START);

  let elf: Uint8Array | undefined;
  return {
    image,
    get elf() {
      return (elf ??= describeInElf({ image, pieces, definitions, functions, mapSymbols }));
    },
  };
}
