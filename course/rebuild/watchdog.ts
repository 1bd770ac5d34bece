// A thread that ends the compiler's process, however busy that is, if it grows too large or is left an orphan.
// V8's own limit does not count what lies outside its heap, such as decoded pictures.

import { writeSync } from "node:fs";
import { workerData } from "node:worker_threads";

const { mostBytes, parent } = workerData as { mostBytes: number; parent: number };

setInterval(() => {
  const isTooLarge = process.memoryUsage.rss() > mostBytes;
  if (isTooLarge) writeSync(2, "out of memory");
  if (isTooLarge || process.ppid !== parent) process.kill(process.pid, "SIGKILL");
}, 100);
