// The processor's seconds for each feature of the tool in dist/, at one size and at ten times it. Arguments choose
// features by a word of their names. It needs Linux, for the time that child processes took.
import { readFileSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { CLASS } from "./features/class.ts";
import { DEBUGGING } from "./features/debugging.ts";
import { drupe, type Feature } from "./features/feature.ts";
import { IMPORTS } from "./features/imports.ts";
import { inScratchFolder, printTable } from "./measure.ts";

/** Of those that have ended. */
function secondsOfChildren(): number {
  const [user, system] = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ").slice(13, 15);
  return (Number(user) + Number(system)) / 100;
}

function secondsAt({ files, steps }: Feature, size: number): Promise<number[]> {
  return inScratchFolder(async (folder) => {
    for (const [name, content] of Object.entries(files(size))) {
      await mkdir(dirname(join(folder, name)), { recursive: true });
      await writeFile(join(folder, name), content);
    }
    const times: number[] = [];
    for (const step of Object.values(steps)) {
      const before = secondsOfChildren();
      await (Array.isArray(step) ? drupe(folder, step) : step(folder));
      times.push(secondsOfChildren() - before);
    }
    return times;
  });
}

const words = process.argv.slice(2);
const rows = [["", "small", "ten times it", "growth"]];
for (const feature of [...IMPORTS, ...DEBUGGING, CLASS]) {
  if (words.length > 0 && !words.some((word) => feature.name.includes(word))) continue;
  const [small, large] = [await secondsAt(feature, 1), await secondsAt(feature, 10)];
  Object.keys(feature.steps).forEach((step, index) => {
    const figures = [small[index], large[index], large[index] / small[index]];
    rows.push([`${feature.name}: ${step}`, ...figures.map((figure) => figure.toFixed(1))]);
  });
}
printTable("Features, in CPU seconds", rows);
