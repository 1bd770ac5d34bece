// Builds a project as it lies in its folder.

import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build, type BuildOptions, type Built } from "../compiler/build.ts";
import { importNativeObjects, makeNativeObjects, type NativeObject } from "./native.ts";
import { ProgressLine } from "./progress.ts";

export interface BuiltProject extends Built {
  readonly native: readonly NativeObject[];
  /** All the files that it was made from, with any assembly, C and objects. */
  readonly inputs: readonly string[];
}

export async function buildProject(
  entry: string,
  options: Omit<BuildOptions, "objects"> = {},
): Promise<BuiltProject> {
  const folder = dirname(entry);
  const native: NativeObject[] = [];
  const progress = new ProgressLine(process.stderr);
  const built = await build(entry, {
    onProgress: (stage) => progress.show(stage),
    ...options,
    // A program may be a lone file among unrelated ones, so these are looked for only if it could call them.
    async objects(files) {
      if (mayCallNative(files)) native.push(...(await makeNativeObjects(folder)));
      return importNativeObjects(native);
    },
  }).finally(() => progress.clear());
  const inputs = [...built.files, ...native.map(({ name }) => join(folder, name))];
  return Object.assign(built, { native, inputs });
}

export function mayCallNative(files: readonly string[]): boolean {
  const sources = files.filter((file) => /\.m?ts$/.test(file));
  return sources.some((file) => /\bdeclare\s+function\b/.test(legacyHookDecode(readFileSync(file))));
}
