// The wait for a build, beside AssemblyScript's `asc -O3` on a like program. It times the tool in dist/.
import { execaNode } from "execa";
import { cp, readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { inScratchFolder, printTable } from "./measure.ts";

const RUNS = 5;
const root = path.join(import.meta.dirname, "../..");
const [drupe, asc] = ["dist/drupe.js", "node_modules/assemblyscript/bin/asc.js"].map((file) =>
  path.join(root, file),
);
const fixtures = path.join(import.meta.dirname, "fixtures/like-programs");

async function secondsFor(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

await inScratchFolder(async (folder) => {
  const image = path.join(folder, "kernel.img");
  const run = (tool: string, ...args: string[]) => execaNode(tool, args, { nodeOptions: [] });
  const games = await readdir(path.join(root, "games"), { withFileTypes: true });

  await cp(path.join(root, "games/maze"), path.join(folder, "maze"), { recursive: true });
  const watcher = run(
    drupe,
    "build",
    path.join(folder, "maze"),
    "--watch",
    "-o",
    path.join(folder, "watched.img"),
  );
  const builds = watcher.iterable();
  await builds.next();

  async function rebuildAfter(name: string, edit: (text: string) => string) {
    const file = path.join(folder, "maze", name);
    await Promise.all([builds.next(), writeFile(file, edit(await readFile(file, "utf8")))]);
  }

  const jobs: Record<string, () => Promise<unknown>> = {
    "asc -O3, to Wasm": () =>
      run(asc, "-O3", path.join(fixtures, "assemblyscript.ts"), "-o", `${image}.wasm`),
    "one file, to the image": () => run(drupe, "build", path.join(fixtures, "drupe.ts"), "-o", image),
    "maze again, with --watch, after a number has changed": () =>
      rebuildAfter("board.ts", (text) =>
        text.replace(/(?<=FEW_ACTIONS = )\d+/, (count) => `${Number(count) + 1}`),
      ),
    "the same, after a line with a new string is added": () =>
      rebuildAfter("main.ts", (text) => `${text}console.log("Line ${text.length}");\n`),
  };
  for (const { name } of games.filter((entry) => entry.isDirectory())) {
    jobs[name] = () => run(drupe, "build", path.join(root, "games", name), "-o", image);
  }

  // Taking the jobs in turn gives each the same share of whatever else the machine is doing.
  const times = new Map(Object.keys(jobs).map((name) => [name, [] as number[]]));
  for (let round = 0; round < RUNS; round++) {
    for (const [name, job] of Object.entries(jobs)) times.get(name)!.push(await secondsFor(job));
  }
  watcher.catch(() => {});
  watcher.kill();

  const medians = [...times].map(([name, all]) => [name, all.sort((a, b) => a - b)[RUNS >> 1]] as const);
  printTable(`Building, in seconds (the median of ${RUNS})`, [
    ["", "time", "ratio"],
    ...medians.map(([name, time]) => [name, time.toFixed(2), (time / medians[0][1]).toFixed(2)]),
  ]);
});
