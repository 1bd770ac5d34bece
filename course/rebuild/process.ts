// The process that index.ts starts. Its argument is the most megabytes that it may have.

import { getEachMessage, sendMessage } from "execa";
import { writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { Worker } from "node:worker_threads";
import { KeptCode } from "../../compiler/arm/index.ts";
import { build } from "../../compiler/build.ts";
import { CompileError } from "../../compiler/diagnostics/index.ts";
import { LinkError, RUNTIME_PREFIX } from "../../linker/object.ts";
import { findEntry } from "../../project/entry.ts";
import { pathWithin } from "../../project/files.ts";
import { importNativeObjects } from "../../project/native.ts";
import { mayCallNative } from "../../project/build.ts";
import type { RebuildReply, RebuildRequest, Rebuilt } from "./index.ts";

const MB = 2 ** 20;
const LONGEST_ERROR = 10_000;

async function answer({ folder, cpu, objects, replacements }: RebuildRequest): Promise<Rebuilt> {
  let linkedObjects = false;
  // The build with the replacements has nearly all its code in common with the first.
  const kept = new KeptCode();
  const compile = (): ReturnType<typeof build> =>
    build(findEntry(folder), {
      cpu,
      kept,
      root: folder,
      async objects(files) {
        linkedObjects = objects.length > 0 && mayCallNative(files);
        return linkedObjects ? importNativeObjects(objects) : [];
      },
    });

  const built = await compile();
  const { image, files } = built;
  const imported = files.map((file) => pathWithin(folder, file)!);
  const replaced: string[] = [];
  for (const [name, bytes] of replacements) {
    const paths = imported.filter((path) => basename(path).toLowerCase() === name.normalize().toLowerCase());
    for (const path of paths) await writeFile(join(folder, path), bytes);
    if (paths.length > 0) replaced.push(name);
  }
  const final = replaced.length > 0 ? await compile() : built;
  return { image, imported, linkedObjects, replaced, finalImage: final.image, finalElf: final.elf };
}

function isRefusal(error: Error): boolean {
  if (error instanceof CompileError) return error.diagnostics.every(({ code }) => code !== "internal-error");
  // A fault in the runtime's own assembly is not the student's.
  return error instanceof LinkError && !error.message.startsWith(RUNTIME_PREFIX);
}

const workerData = { mostBytes: Number(process.argv[2]) * MB, parent: process.ppid };
new Worker(new URL("watchdog.js", import.meta.url), { workerData, execArgv: [] }).unref();

for await (const message of getEachMessage()) {
  const request = message as RebuildRequest;
  // Diagnostics then name files as the student knows them.
  process.chdir(request.folder);
  const rebuilt = await answer(request).catch((error: Error) => ({
    error: error.message.replaceAll(request.folder, ".").slice(0, LONGEST_ERROR),
    isDrupesFault: !isRefusal(error),
  }));
  process.chdir("/");
  await sendMessage({ rebuilt, megabytes: process.memoryUsage.rss() / MB } satisfies RebuildReply);
}
