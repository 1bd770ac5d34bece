// Builds a project as it lies in its folder.

import { readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { build } from "../compiler/build.ts";
import { importNativeObjects, makeNativeObjects, type NativeObject } from "./native.ts";

export type BuildOptions = Omit<NonNullable<Parameters<typeof build>[1]>, "objects">;
export type BuiltProject = Awaited<ReturnType<typeof build>> & { readonly native: readonly NativeObject[] };

/** The file that `path` means: itself, or a folder's `main.ts`. */
export function findEntry(path = "."): string {
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const entry = isFolder ? join(path, "main.ts") : path;
  if (!statSync(entry, { throwIfNoEntry: false })?.isFile()) {
    throw new Error(
      `${entry}: there is no such file${isFolder ? "\n  hint: `drupe init` starts a project" : ""}`,
    );
  }
  return resolve(entry);
}

export async function buildProject(entry: string, options: BuildOptions = {}): Promise<BuiltProject> {
  const native: NativeObject[] = [];
  const built = await build(entry, {
    ...options,
    // A program may be a lone file among unrelated ones, so these are looked for only if it could call them.
    async objects(files) {
      if (mayCallNative(files)) native.push(...(await makeNativeObjects(dirname(entry))));
      return importNativeObjects(native);
    },
  });
  return Object.assign(built, { native });
}

export function mayCallNative(files: readonly string[]): boolean {
  const sources = files.filter((file) => file.endsWith(".ts"));
  return sources.some((file) => /\bdeclare\s+function\b/.test(readFileSync(file, "utf8")));
}
