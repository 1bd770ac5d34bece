// Finds the project, the image and the manifest in whatever a student handed in.

import { posix } from "node:path";
import { ArchiveError, readArchive, type Files } from "./archive.ts";
import { ENTRY_FILE, IMAGE_FILE, MANIFEST_FILE, manifestSchema, type Manifest } from "./manifest.ts";
import type { NativeObject } from "./native.ts";

export interface Submission {
  /** By their paths from the project's folder. */
  readonly files: Files;
  readonly hasSources: boolean;
  readonly image?: Uint8Array;
  readonly manifest?: Manifest;
  readonly objects: readonly NativeObject[];
}

/** The path of the least deeply nested file whose name passes the test. */
function shallowest(files: Files, test: (name: string) => boolean): string | undefined {
  const depth = (path: string): number => path.split("/").length;
  const paths = [...files.keys()].filter((path) => test(posix.basename(path)));
  return paths.sort().sort((a, b) => depth(a) - depth(b))[0];
}

export async function readSubmission(path: string): Promise<Submission> {
  const all = await readArchive(path);
  const imagePath = shallowest(all, (name) => /^kernel7?\.img$/i.test(name));
  const anchor =
    shallowest(all, (name) => name === MANIFEST_FILE) ??
    shallowest(all, (name) => name === ENTRY_FILE) ??
    imagePath;
  if (anchor === undefined)
    throw new ArchiveError(`the archive holds neither a ${ENTRY_FILE} nor a ${IMAGE_FILE}`);

  const prefix = anchor.slice(0, anchor.lastIndexOf("/") + 1);
  const inside = [...all].filter(([file]) => file.startsWith(prefix));
  const files = new Map(inside.map(([file, bytes]) => [file.slice(prefix.length), bytes]));
  const manifest = readManifest(files.get(MANIFEST_FILE));
  const listed =
    manifest?.objects ??
    [...files.keys()]
      .filter((file) => file.endsWith(".o"))
      .sort()
      .map((file) => ({ name: file, path: file }));
  return {
    files,
    manifest,
    hasSources: files.has(ENTRY_FILE),
    image: files.get(IMAGE_FILE) ?? (imagePath === undefined ? undefined : all.get(imagePath)),
    objects: listed.flatMap(({ name, path }) => (files.has(path) ? [{ name, bytes: files.get(path)! }] : [])),
  };
}

function readManifest(bytes: Uint8Array | undefined): Manifest | undefined {
  if (!bytes) return undefined;
  let written: { version?: unknown } | null;
  try {
    written = JSON.parse(new TextDecoder().decode(bytes));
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
