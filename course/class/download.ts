// Finds the attempts in what `grade` is given: a site's download, a folder of archives, or one project.

import { readdirSync, statSync } from "node:fs";
import { cp, mkdir, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { ENTRY_FILES } from "../../project/entry.ts";
import { isClutter, isFolder } from "../../project/files.ts";
import { isKernelName } from "../../qemu/choose/file.ts";
import { ARCHIVE_EXTENSION, LARGEST_ARCHIVE, zipEntries } from "../archive.ts";
import { MANIFEST_FILE } from "../manifest.ts";
import { makeGuardedFolder } from "../scratch.ts";
import { readSiteName, type SiteName } from "./sites.ts";

export interface Attempt {
  /** Tells its sender from all others. */
  readonly student: string;
  /** An archive, an image or a folder. Undefined if only text was typed into the site. */
  readonly path?: string;
  readonly from?: SiteName;
  /** Whether it is more than a note or a report. */
  readonly hasProgram: boolean;
}

export interface Download {
  readonly attempts: readonly Attempt[];
  readonly warnings: readonly string[];
}

const LARGEST_DOWNLOAD = 16 * 2 ** 30;
const MOST_ENTRIES = 500_000;
const SOURCE = /\.[jt]s$/;
/** A class's folder may have one of these too. */
const TOOL_FILE = /^(package\.json|makefile)$/i;
const DOCUMENT = /\.(html?|csv|txt|md|pdf|docx?|odt|rtf|xlsx?|png|jpe?g|mp4|mov)$/i;
/** What lies beside a class's archives, and is nobody's work. */
const STAFF_FILE = /\.(html?|csv|txt|md|ya?ml)$/i;

const namesIn = (folder: string): string[] =>
  readdirSync(folder)
    .filter((name) => !isClutter(name))
    .sort();
const stemOf = (name: string): string =>
  name
    .replace(ARCHIVE_EXTENSION, "")
    .replace(/\.img$/i, "")
    .normalize();

const isProjectFile = (name: string): boolean =>
  isKernelName(name) || [...ENTRY_FILES, MANIFEST_FILE].includes(name.toLowerCase());

function isProject(names: readonly string[], isLikely: boolean): boolean {
  const submissions = names.filter((name) => ARCHIVE_EXTENSION.test(name) || readSiteName(name));
  return names.some(isProjectFile) || (isLikely && submissions.length < 2);
}

/** Whether it is one student's project or archive, and not a class's. */
export async function isOneSubmission(path: string): Promise<boolean> {
  if (!statSync(path, { throwIfNoEntry: false })) throw new Error(`${path}: there is no such file or folder`);
  if (isFolder(path))
    return isProject(
      namesIn(path),
      namesIn(path).some((name) => TOOL_FILE.test(name)),
    );
  if (!/\.zip$/i.test(path)) return true;
  const paths: string[][] = [];
  try {
    for await (const { name } of zipEntries(path)) if (paths.push(name.split(/[/\\]/)) > MOST_ENTRIES) break;
  } catch (cause) {
    throw new Error(`${path} is not a whole zip file (${(cause as Error).message})`, { cause });
  }
  const tidy = paths.filter((parts) => !parts.some(isClutter));
  if (tidy.some((parts) => parts.slice(0, 2).some(readSiteName))) return false;
  return isProject(
    tidy.map((parts) => parts.at(-1)!),
    true,
  );
}

export function oneSubmission(path: string): Download {
  return { attempts: [{ student: stemOf(basename(resolve(path))), path, hasProgram: true }], warnings: [] };
}

async function unzip(file: string, folder: string, warnings: string[]): Promise<string> {
  const total = { entries: 0, size: 0 };
  for await (const { name, isFile, size, read } of zipEntries(file)) {
    if ((total.size += size) > LARGEST_DOWNLOAD || ++total.entries > MOST_ENTRIES)
      throw new Error(`${file} is too large. Unzip it, and give the folder.`);
    const parts = name.normalize().split(/[/\\]/);
    if (!isFile) continue;
    // One student's bad file must not hold up the class.
    try {
      if (parts.includes("..")) throw new Error("it leads outside");
      if (size > LARGEST_ARCHIVE) throw new Error("it is too large");
      await mkdir(dirname(join(folder, ...parts)), { recursive: true });
      await writeFile(join(folder, ...parts), await read());
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOSPC") throw error;
      warnings.push(`${name} could not be unzipped, and is left out: ${(error as Error).message}.`);
    }
  }
  return folder;
}

/** A download that was unzipped and zipped again has a folder round it. */
function entriesOf(folder: string): string[] {
  const names = namesIn(folder);
  const only = join(folder, names[0] ?? "");
  if (names.length === 1 && !readSiteName(names[0]) && isFolder(only)) {
    const inner = namesIn(only);
    const isClass =
      inner.some(readSiteName) || (inner.length > 1 && inner.every((name) => ARCHIVE_EXTENSION.test(name)));
    if (isClass) return entriesOf(only);
  }
  return names.map((name) => join(folder, name));
}

/** `own` are paths that are not submissions, such as the output. */
export async function readDownload(inputs: readonly string[], own: readonly string[]): Promise<Download> {
  const warnings: string[] = [];
  const paths: string[] = [];
  let scratch: string | undefined;
  for (const input of inputs) {
    if (await isOneSubmission(input)) paths.push(input);
    else
      paths.push(...entriesOf(isFolder(input) ? input : await unzip(input, makeGuardedFolder(), warnings)));
  }

  const plain: string[] = [];
  const uploads = new Map<string, { from: SiteName; path: string }[]>();
  const theirs = paths.filter((each) => !own.some((other) => resolve(other) === resolve(each)));
  const nameOf = (path: string): string => basename(resolve(path)).normalize();
  // Staff's own names, such as lab_3_1001_x.zip, can look like Canvas's, and would then all be one student's.
  const likeCanvas = theirs
    .flatMap((path) => readSiteName(nameOf(path)) ?? [])
    .filter(({ site }) => site === "canvas");
  const isChance =
    likeCanvas.filter(({ file }) => file !== "" && !DOCUMENT.test(file) && !SOURCE.test(file)).length > 1 &&
    likeCanvas.every(({ id }) => id === likeCanvas[0].id);
  for (const path of theirs) {
    const name = nameOf(path);
    const from = isChance ? undefined : readSiteName(name);
    const key = JSON.stringify([from?.name, from?.id, from?.time, from?.isText]);
    if (from) uploads.set(key, [...(uploads.get(key) ?? []), { from, path }]);
    else if (isFolder(path) || !STAFF_FILE.test(name)) plain.push(path);
    else if (name !== "index.html") warnings.push(`${name} is not a submission, and is left out.`);
  }

  const attempts = namedByFile(plain);
  for (const files of uploads.values()) {
    const { from } = files[0];
    const names = files.flatMap(({ from, path }) => (isFolder(path) ? namesIn(path) : [from.file]));
    // Loose files get their own names back, in a folder.
    const path =
      files.length === 1 && !SOURCE.test(from.file)
        ? files[0].path
        : join((scratch ??= makeGuardedFolder()), `attempt-${attempts.length}`);
    if (path !== files[0].path)
      for (const each of files)
        await cp(each.path, join(path, each.from.file.replace(/^\.+$/, "_")), { recursive: true });
    attempts.push({
      student: `${from.name} (${from.id})`,
      path: from.isText ? undefined : path,
      from,
      hasProgram: !from.isText && names.some((name) => !DOCUMENT.test(name)),
    });
  }
  return { attempts, warnings };
}

/** A student is named by their file, and by the whole of its name where two would otherwise be the same. */
function namedByFile(paths: readonly string[]): Attempt[] {
  const names = paths.map((path) => basename(resolve(path)));
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice) throw new Error(`Two submissions are named ${twice}. Leave out the one that is not meant.`);
  const counts = new Map<string, number>();
  for (const name of names) counts.set(stemOf(name), (counts.get(stemOf(name)) ?? 0) + 1);
  return names.map((name, index) => ({
    student: counts.get(stemOf(name)) === 1 ? stemOf(name) : name,
    path: paths[index],
    hasProgram: true,
  }));
}
