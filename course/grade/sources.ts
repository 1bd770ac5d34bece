// Keeps a student's own text files beside their result, for the person who marks and for finding copies.

import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { join } from "node:path";
import { z } from "zod";
import { ENTRY_FILES } from "../../project/entry.ts";
import type { Files } from "../archive.ts";
import type { Sources } from "../class/same-code.ts";
import { readStored } from "./results.ts";

export const SOURCES_FILE = "sources.json";
/** The image of the sources as they were handed in, to be played by a person. */
export const PLAYED_IMAGE = "played.img";

const CODE = /\.([cm]?[jt]s|c|h|cpp|s)$/i;
const NOTES = /\.(txt|md|ld)$|(^|\/)(makefile|readme)$/i;
const NOT_THEIRS = /(^|\/)node_modules\/|^(build|dist)\//;
const MOST_BYTES = { file: 1 << 20, all: 4 << 20 };

const sourcesSchema = z.object({ version: z.literal(1), files: z.record(z.string(), z.string()) });

/** The code first, with the entry file at its head. */
export function packSources(files: Files): Uint8Array {
  const rank = (path: string): number => (ENTRY_FILES.includes(path) ? 0 : CODE.test(path) ? 1 : 2);
  const paths = [...files.keys()].filter(
    (path) => (CODE.test(path) || NOTES.test(path)) && !NOT_THEIRS.test(path),
  );
  let total = 0;
  const texts = paths
    .sort()
    .sort((a, b) => rank(a) - rank(b))
    .map((path) => {
      const bytes = files.get(path)!;
      const fits = bytes.length <= MOST_BYTES.file && (total += bytes.length) <= MOST_BYTES.all;
      return [
        path,
        fits ? legacyHookDecode(bytes).replace(/\r\n?/g, "\n") : "// This file is too large to show.",
      ];
    });
  return Buffer.from(JSON.stringify({ version: 1, files: Object.fromEntries(texts) }));
}

/** From a student's folder. There are none if the archive could not be read, or if drupe 0.1.0 graded it. */
export async function readSources(folder: string): Promise<Sources> {
  return (await readStored(join(folder, SOURCES_FILE), sourcesSchema))?.files ?? {};
}
