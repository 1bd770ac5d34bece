// Rebuilds a submission in another process, which bounds the time and the memory that it can take.
// That process runs only drupe: the submission's files are data to it.

import { execaNode } from "execa";
import { rmSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import pLimit from "p-limit";
import { ArchiveError, type Files } from "../archive.ts";
import { PACKAGE_FOLDER } from "../../project/files.ts";
import type { Manifest } from "../manifest.ts";
import type { NativeObject } from "../../project/native.ts";
import { patience } from "../patience.ts";
import { makeGuardedFolder } from "../scratch.ts";
import type { Submission } from "../submission.ts";

const LIMITS = { seconds: 120, megabytes: 2560 };
const MOST_USES = 100;

export interface RebuildRequest {
  readonly folder: string;
  readonly cpu?: Manifest["cpu"];
  readonly objects: readonly NativeObject[];
  /** New contents for imported files, by their names. */
  readonly replacements: Files;
}

export type Rebuilt =
  | { readonly error: string; readonly isDrupesFault?: boolean }
  | {
      /** From the sources as they were handed in. */
      readonly image: Uint8Array;
      readonly imported: readonly string[];
      readonly linkedObjects: boolean;
      /** The names of the replacements that were made, and the image with them. */
      readonly replaced: readonly string[];
      readonly finalImage: Uint8Array;
      readonly finalElf: Uint8Array;
    };

export interface RebuildReply {
  readonly rebuilt: Rebuilt;
  /** The size of the process afterwards. */
  readonly megabytes: number;
}

function startCompiler(megabytes: number) {
  const subprocess = execaNode(join(PACKAGE_FOLDER, "dist", "rebuild.js"), [`${megabytes}`], {
    nodeOptions: [
      `--max-old-space-size=${megabytes}`,
      // Each full collection drops the machine code of the compiler's closures, which V8 must then make again.
      `--initial-old-space-size=${Math.floor(megabytes / 4)}`,
      "--no-memory-reducer",
      // A build makes much short-lived garbage, and the other cores have work of their own.
      "--max-semi-space-size=64",
      "--single-threaded-gc",
    ],
    ipc: true,
    buffer: { ipc: false },
    killSignal: "SIGKILL",
    reject: false,
  });
  return { subprocess, uses: 0 };
}

/** Keeps its processes from one submission to the next, since a warm compiler is four times as fast. */
export class Rebuilder {
  private readonly idle: ReturnType<typeof startCompiler>[] = [];
  private readonly limit = pLimit(availableParallelism());

  constructor(private readonly limits = LIMITS) {}

  async rebuild({ files, manifest, objects }: Submission, replacements: Files = new Map()): Promise<Rebuilt> {
    return this.limit(async () => {
      const folder = makeGuardedFolder();
      try {
        await unpack(files, folder);
        return await this.ask({ folder, cpu: manifest?.cpu, objects, replacements });
      } finally {
        rmSync(folder, { recursive: true, force: true });
      }
    });
  }

  close(): void {
    for (const { subprocess } of this.idle.splice(0)) subprocess.kill();
  }

  private async ask(request: RebuildRequest): Promise<Rebuilt> {
    const { seconds, megabytes } = this.limits;
    const compiler = this.idle.pop() ?? startCompiler(megabytes);
    const { subprocess } = compiler;
    const timer = setTimeout(() => subprocess.kill(), seconds * 1000 * patience());
    const exchange = Promise.all([subprocess.getOneMessage(), subprocess.sendMessage(request)]);
    const [reply] = await exchange.catch(() => []).finally(() => clearTimeout(timer));
    if (reply) {
      const { rebuilt, megabytes: used } = reply as RebuildReply;
      // The next student must meet neither what a failed build has left behind, nor a lack of room.
      if (++compiler.uses < MOST_USES && !("error" in rebuilt) && used < megabytes / 2)
        this.idle.push(compiler);
      else subprocess.kill();
      return rebuilt;
    }

    const { stderr, shortMessage } = await subprocess;
    if (subprocess.killed) return { error: `The build was stopped after ${seconds} seconds or more.` };
    if (stderr.includes("out of memory")) return { error: `The build needs over ${megabytes} MB of memory.` };
    // Anything else, such as an interruption, is not the student's doing and must not cost marks.
    throw new Error(`The compiler's process failed: ${stderr || shortMessage}`);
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
