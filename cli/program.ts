// What `run` and `test` are given: a project to build, or an image that is ready.

import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, format, join, parse, resolve } from "node:path";
import type { BuildOptions } from "../course/project.ts";
import { LARGEST_IMAGE } from "../qemu/image.ts";

export interface Program {
  readonly image: Uint8Array;
  readonly elf?: Uint8Array;
  /** The files that it was made from. */
  readonly files: readonly string[];
}

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** The project's folder, for a folder or a file in it. An image in build/ belongs to the folder above. */
export function projectFolder(path: string): string {
  if (!existsSync(path)) throw new Error(`${path}: there is no such file or folder`);
  if (isFolder(path)) return path;
  return /(^|[\\/])build$/.test(dirname(path)) ? dirname(dirname(path)) : dirname(path);
}

const isSource = (path: string): boolean => /\.[cm]?ts$/i.test(path);

/** A folder means its main.ts, or else the kernel.img that another toolchain left there. */
export function findProgram(path: string): string {
  const choices = isFolder(path) ? [join(path, "main.ts"), join(path, "kernel.img")] : [path];
  const file = choices.find(existsSync);
  if (file) return file;
  const hint = isFolder(path) ? "\n  hint: `drupe init` starts a project" : "";
  throw new Error(`${choices[0]}: there is no such file${hint}`);
}

export async function loadProgram(path: string, cpu?: BuildOptions["cpu"]): Promise<Program> {
  const entry = resolve(findProgram(path));
  if (!isSource(entry)) return readImage(entry);
  const { buildProject } = await import("../course/project.ts");
  const built = await buildProject(entry, { cpu });
  const native = built.native.map(({ name }) => join(dirname(entry), name));
  return { image: built.image, elf: built.elf, files: [...built.files, ...native] };
}

function readImage(path: string): Program {
  if (statSync(path).size > LARGEST_IMAGE) throw new Error(`${path} is over ${LARGEST_IMAGE >> 20} MB`);
  const elf = format({ ...parse(path), base: undefined, ext: ".elf" });
  return { image: readFileSync(path), elf: existsSync(elf) ? readFileSync(elf) : undefined, files: [path] };
}
