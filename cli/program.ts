// What `run`, `test` and `sdcard` are given: a project to build, or an image that is ready.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, format, join, parse, relative, sep } from "node:path";
import type { Cpu } from "../compiler/arm/index.ts";
import { entryIn, findEntry } from "../project/entry.ts";
import { isFolder, writeWhole } from "../project/files.ts";
import type { BoardName } from "../qemu/boards.ts";
import { chooseKernel, CONFIG_FILE, type KernelChoice } from "../qemu/choose/file.ts";
import { LARGEST_IMAGE } from "../qemu/image.ts";
import { printable } from "./report.ts";

export interface Program {
  readonly image: Uint8Array;
  readonly elf?: Uint8Array;
  /** The files that it was made from. */
  readonly inputs: readonly string[];
}

/** The project's folder, for a folder or a file in it. An image in build/ belongs to the folder above. */
export function projectFolder(path: string): string {
  if (!existsSync(path)) throw new Error(`${path}: there is no such file or folder`);
  if (isFolder(path)) return path;
  return /(^|[\\/])build$/.test(dirname(path)) ? dirname(dirname(path)) : dirname(path);
}

export const isSource = (path: string): boolean => /\.[cm]?[jt]s$/i.test(path);

/** In a folder with no entry file, the image that another toolchain left there and that the firmware would start. */
function kernelIn(folder: string, board?: BoardName): KernelChoice | undefined {
  if (!isFolder(folder) || entryIn(folder)) return undefined;
  const names = readdirSync(folder);
  const config = names.find((name) => name.toLowerCase() === CONFIG_FILE);
  return chooseKernel(names, config === undefined ? undefined : readFileSync(join(folder, config)), board);
}

/** A folder means its entry file, or else its image. If it has several, this says which is taken. */
export function findProgram(path: string, board?: BoardName): string {
  const kernel = kernelIn(path, board);
  if (kernel?.reason) console.error(printable(kernel.reason));
  return findEntry(path, kernel && [kernel.name]);
}

/** How a scenario in `folder` names the program `file`. It need not if the folder stands for it. */
export function nameInScenario(file: string, folder: string): string | undefined {
  const name = relative(folder, file).replaceAll(sep, "/");
  const entry = entryIn(folder);
  // An image beside the source was built from it, and would go stale.
  return name === (entry ?? kernelIn(folder)?.name) || (entry && !isSource(file)) ? undefined : name;
}

export const elfBeside = (image: string): string => format({ ...parse(image), base: undefined, ext: ".elf" });

export async function loadProgram(path: string, cpu?: Cpu): Promise<Program> {
  const entry = findProgram(path);
  if (!isSource(entry)) return readImage(entry);
  return (await import("../project/build.ts")).buildProject(entry, { cpu });
}

function readImage(path: string): Program {
  const status = statSync(path);
  if (!status.isFile()) throw new Error(`${path} is not an ordinary file`);
  if (status.size > LARGEST_IMAGE) throw new Error(`${path} is over ${LARGEST_IMAGE >> 20} MB`);
  const elf = elfBeside(path);
  return { image: readFileSync(path), elf: existsSync(elf) ? readFileSync(elf) : undefined, inputs: [path] };
}

/** Writes the image and the ELF file beside it, and returns the latter's path. */
export async function writeImage(
  output: string,
  { image, elf }: Pick<{ image: Uint8Array; elf: Uint8Array }, "image" | "elf">,
): Promise<string> {
  const elfFile = elfBeside(output);
  await writeWhole(output, image);
  await writeWhole(elfFile, elf);
  return elfFile;
}
