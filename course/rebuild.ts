// Rebuilds a submission in a process of its own, which bounds the time and the memory that it can take.
// That process runs only drupe: the submission's files are data to it.

import { execaNode } from "execa";
import { mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ArchiveError, type Files } from "./archive.ts";
import { PACKAGE_FOLDER } from "./files.ts";
import type { Manifest } from "./manifest.ts";
import type { NativeObject } from "./native.ts";
import type { Submission } from "./submission.ts";

const SECONDS = 120;
const MEGABYTES = 1536;

export interface RebuildRequest {
  readonly folder: string;
  readonly cpu?: Manifest["cpu"];
  readonly objects: readonly NativeObject[];
  /** New contents for imported files, by their names. */
  readonly replacements: Files;
}

export type Rebuilt =
  | { readonly error: string }
  | {
      /** From the sources as they were handed in. */
      readonly image: Uint8Array;
      readonly imported: readonly string[];
      readonly linkedObjects: boolean;
      /** The names of the replacements that were made, and the image with them. */
      readonly replaced: readonly string[];
      readonly finalImage: Uint8Array;
    };

export async function rebuild(submission: Submission, replacements: Files = new Map()): Promise<Rebuilt> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), "drupe-")));
  try {
    await unpack(submission.files, folder);
    const request: RebuildRequest = {
      folder,
      cpu: submission.manifest?.cpu,
      objects: submission.objects,
      replacements,
    };
    const result = await execaNode(join(PACKAGE_FOLDER, "dist", "rebuild.js"), {
      nodeOptions: [`--max-old-space-size=${MEGABYTES}`],
      ipcInput: request,
      timeout: SECONDS * 1000,
      killSignal: "SIGKILL",
      reject: false,
    });
    if (result.ipcOutput.length > 0) return result.ipcOutput[0] as Rebuilt;
    if (result.timedOut) return { error: `the build was stopped after ${SECONDS} seconds` };
    if (result.stderr.includes("out of memory"))
      return { error: `the build needs over ${MEGABYTES} MB of memory` };
    // Anything else, such as an interruption, is not the student's doing and must not cost marks.
    throw new Error(`The compiler's process failed: ${result.stderr || result.shortMessage}`);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function unpack(files: Files, folder: string): Promise<void> {
  for (const [path, bytes] of files) {
    try {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), bytes);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOSPC") throw error;
      throw new ArchiveError(
        `the archive is corrupt: no file can have the path ${JSON.stringify(path.slice(0, 200))}`,
      );
    }
  }
}
