import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { isFolder } from "./files.ts";

/** In order of preference. */
export const ENTRY_FILES: readonly string[] = ["main.ts", "main.js"];
export const IMAGE_FILE = "kernel.img";

/** The name of a folder's entry file, if it has one. */
export const entryIn = (folder: string): string | undefined =>
  ENTRY_FILES.find((name) => existsSync(join(folder, name)));

/** The file that `path` means: itself, or the first of `names` that a folder has. */
export function findEntry(path: string, names: readonly string[] = ENTRY_FILES): string {
  const choices = isFolder(path) ? names.map((name) => join(path, name)) : [path];
  const file = choices.find((choice) => existsSync(choice) && !isFolder(choice));
  if (file) return resolve(file);
  const hint = isFolder(path) ? "\n  hint: `drupe init` starts a project" : "";
  throw new Error(`${choices[0]}: there is no such file${hint}`);
}
