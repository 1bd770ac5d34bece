import { dirname, format, join, parse } from "node:path";
import { CompileError } from "../compiler/diagnostics/index.ts";
import { writeWhole } from "../course/files.ts";
import { warnOfOtherPin } from "../course/pin.ts";
import { buildProject, findEntry, type BuildOptions } from "../course/project.ts";
import { reportFailure } from "./report.ts";

interface Options {
  readonly output: string;
  readonly cpu: BuildOptions["cpu"];
  readonly emit?: "wat" | "asm";
  readonly watch?: boolean;
}

const LISTING = /\.(wat|s|asm|lst|txt)$/i;

export async function buildCommand(path: string, options: Options): Promise<void> {
  const entry = findEntry(path);
  if (/\.([cm]?ts|elf)$/i.test(options.output)) {
    throw new Error(`${options.output} is no name for an image. Give -o a name such as build/kernel.img.`);
  }
  warnOfOtherPin(dirname(entry));
  await (options.watch ? watch(entry, options) : buildOnce(entry, options));
}

/** Returns the files that it read. */
async function buildOnce(entry: string, { output, cpu, emit }: Options): Promise<string[]> {
  const built = await buildProject(entry, { cpu });
  if (emit && LISTING.test(output)) {
    await writeWhole(output, built[emit]());
  } else {
    await writeWhole(format({ ...parse(output), base: undefined, ext: ".elf" }), built.elf);
    await writeWhole(output, built.image);
    if (emit) process.stdout.write(built[emit]());
    else console.log(`${output}: ${built.image.length} bytes`);
  }
  return [...built.files, ...built.native.map(({ name }) => join(dirname(entry), name))];
}

async function watch(entry: string, options: Options): Promise<void> {
  const { FSWatcher } = await import("chokidar");
  // Whole folders are watched, because the cure for a failed build may be a file that is not there yet.
  const watcher = new FSWatcher({ ignoreInitial: true, depth: 0 });
  let read = new Set([entry]);
  let hasFailed = false;
  let builds = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;

  const rebuild = async (): Promise<void> => {
    try {
      read = new Set(await buildOnce(entry, options));
      hasFailed = false;
    } catch (error) {
      reportFailure(error);
      if (error instanceof CompileError) read = new Set([...read, ...error.files]);
      hasFailed = true;
    }
    watcher.add([...read].map(dirname));
  };

  watcher.on("error", reportFailure).on("all", (_event, file) => {
    if (!hasFailed && !read.has(file) && !file.endsWith(".h")) return;
    // An editor may save in several steps.
    clearTimeout(timer);
    timer = setTimeout(() => (builds = builds.then(rebuild)), 30);
  });
  watcher.add(dirname(entry));
  await (builds = rebuild());
  console.error("Watching for changes. Press Ctrl+C to stop.");
}
