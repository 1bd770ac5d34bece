import { FSWatcher } from "chokidar";
import { dirname, resolve } from "node:path";
import { reportFailure } from "./report.ts";

/**
 * Calls `build` now, and again whenever one of the files that it gives has changed. While it fails, any
 * change beside those files will do, because the cure may be a file that is not there yet.
 */
export async function buildOnChange(entry: string, build: () => Promise<readonly string[]>): Promise<void> {
  const watcher = new FSWatcher({ ignoreInitial: true, depth: 0 });
  let read = new Set([resolve(entry)]);
  let hasFailed = false;
  let builds = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;

  const rebuild = async (): Promise<void> => {
    try {
      read = new Set((await build()).map((file) => resolve(file)));
      hasFailed = false;
    } catch (error) {
      reportFailure(error);
      // A compile error knows the files that were read up to it.
      read = new Set([...read, ...((error as { files?: string[] }).files ?? [])]);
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
  watcher.add([...read].map(dirname));
  await (builds = rebuild());
}
