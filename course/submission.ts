// Finds the project, the image and the manifest in whatever a student handed in.

import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { posix } from "node:path";
import { PACKAGE_PREFIX } from "../linker/object.ts";
import { isKernelName } from "../qemu/choose/file.ts";
import { ARCHIVE_EXTENSION, ArchiveError, readArchive, type Files } from "./archive.ts";
import { ENTRY_FILES, IMAGE_FILE } from "../project/entry.ts";
import { MANIFEST_FILE, manifestSchema, type Manifest } from "./manifest.ts";
import { describeOtherProgram, pathsByDepth } from "./prebuilt.ts";
import type { NativeObject } from "../project/native.ts";

export interface Submission {
  /** By their paths from the project's folder. */
  readonly files: Files;
  readonly hasSources: boolean;
  /** The one beside the sources. Without those, `findPrebuilt` chooses. */
  readonly image?: Uint8Array;
  readonly manifest?: Manifest;
  readonly objects: readonly NativeObject[];
}

/** The path of the least deeply nested file whose name passes the test. */
function shallowest(files: Files, test: (name: string) => boolean): string | undefined {
  return pathsByDepth(files).find((path) => test(posix.basename(path)));
}

/** Course sites put a student's archive in a folder or in a zip of their own, perhaps beside a note. */
async function unwrap(path: string): Promise<{ source: string | Uint8Array; files: Files }> {
  const files = await readArchive(path);
  const archives = [...files.keys()].filter((path) => ARCHIVE_EXTENSION.test(path));
  if (archives.length === 0 || shallowest(files, (name) => name === "main.ts" || isKernelName(name)))
    return { source: path, files };
  const source = files.get(archives[0])!;
  if (archives.length === 1) return { source, files: await readArchive(source) };
  throw new ArchiveError(
    `the archive holds ${archives.length} other archives, and it is not clear which is meant`,
  );
}

export async function readSubmission(path: string): Promise<Submission> {
  const { source, files: all } = await unwrap(path);
  const imagePath = shallowest(all, isKernelName);
  // Another toolchain's work may have a main.js of some other use, so beside an image it takes a manifest to count.
  const anchor =
    shallowest(all, (name) => name === MANIFEST_FILE) ??
    shallowest(all, (name) => name === "main.ts") ??
    ((imagePath ?? describeOtherProgram(all))
      ? undefined
      : shallowest(all, (name) => ENTRY_FILES.includes(name)));
  if (anchor === undefined) {
    // Another toolchain's work has no one folder that is the project.
    if (imagePath ?? describeOtherProgram(all))
      return { files: withoutWrapper(all), hasSources: false, objects: [] };
    const some = [...all.keys()].slice(0, 5).map((file) => JSON.stringify(file.slice(-80)));
    const instead =
      all.size === 0 ? "it is empty" : `it has ${some.join(", ")}${all.size > 5 ? " and more" : ""}`;
    throw new ArchiveError(`the archive holds neither a main.ts nor a ${IMAGE_FILE}: ${instead}`);
  }

  const prefix = anchor.slice(0, anchor.lastIndexOf("/") + 1);
  const inside = [...all].filter(([file]) => file.startsWith(prefix));
  const files = new Map(inside.map(([file, bytes]) => [file.slice(prefix.length), bytes]));
  const manifest = readManifest(files.get(MANIFEST_FILE));
  // Of node_modules, which may have been handed in whole, only what the manifest lists is read.
  const packaged = Object.keys(manifest?.files ?? {}).filter((file) => file.startsWith(PACKAGE_PREFIX));
  if (packaged.length > 0) {
    const more = await readArchive(source, new Set(packaged.map((file) => prefix + file)));
    for (const file of packaged) if (more.has(prefix + file)) files.set(file, more.get(prefix + file)!);
  }
  const listed =
    manifest?.objects ??
    [...files.keys()]
      .filter((file) => file.endsWith(".o"))
      .sort()
      .map((file) => ({ name: file, path: file }));
  return {
    files,
    manifest,
    hasSources: ENTRY_FILES.some((name) => files.has(name)),
    image: files.get(IMAGE_FILE) ?? (imagePath === undefined ? undefined : all.get(imagePath)),
    objects: listed.flatMap(({ name, path }) => (files.has(path) ? [{ name, bytes: files.get(path)! }] : [])),
  };
}

/** Drops the folders that every file is inside. */
function withoutWrapper(files: Files): Files {
  const paths = [...files.keys()];
  const prefix = paths[0].slice(0, paths[0].indexOf("/") + 1);
  if (prefix === "" || !paths.every((path) => path.startsWith(prefix))) return files;
  return withoutWrapper(new Map([...files].map(([path, bytes]) => [path.slice(prefix.length), bytes])));
}

function readManifest(bytes: Uint8Array | undefined): Manifest | undefined {
  if (!bytes) return undefined;
  let written: { version?: unknown } | null;
  try {
    written = JSON.parse(legacyHookDecode(bytes).normalize());
  } catch {
    throw new ArchiveError(`the archive is corrupt: ${MANIFEST_FILE} is not JSON`);
  }
  if (typeof written?.version === "number" && written.version > 1) {
    throw new ArchiveError(`the archive was made by a later drupe: its format is version ${written.version}`);
  }
  const { data, error } = manifestSchema.safeParse(written);
  if (error)
    throw new ArchiveError(
      `the archive is corrupt: ${MANIFEST_FILE} has a bad "${error.issues[0].path.join(".")}"`,
    );
  return data;
}
