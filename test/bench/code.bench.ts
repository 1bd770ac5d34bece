// Generated code beside `arm-none-eabi-gcc -O2`, in modelled cycles and in instructions. Arguments, if any, name the
// pairs to run, or their folder.
import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { countCycles, HAS_CYCLE_MODEL } from "./cycles.ts";
import { buildC, buildTypeScript, CPUS, geometricMean, printTable, runImage, type Cpu } from "./measure.ts";

const FIXTURES = path.join(import.meta.dirname, "fixtures");
const MEASURES = HAS_CYCLE_MODEL ? (["cycles", "instructions"] as const) : (["instructions"] as const);
const cpus = Object.keys(CPUS) as Cpu[];
const wanted = process.argv.slice(2);

async function measurePair(stem: string, cpu: Cpu) {
  const measure = async (image: Uint8Array) => ({
    ...(await runImage(image, cpu)),
    cycles: await countCycles(image, cpu),
  });
  const [script, peer] = existsSync(`${stem}.js`) ? ["js", "cpp"] : ["ts", "c"];
  const [ours, theirs] = await Promise.all([
    buildTypeScript(`${stem}.${script}`, cpu).then(measure),
    buildC(`${stem}.${peer}`, cpu).then(measure),
  ]);
  if (ours.lines.join() !== theirs.lines.join()) {
    throw new Error(`${stem} on ${cpu} printed ${ours.lines} in TypeScript, and ${theirs.lines} in C`);
  }
  return { ours, theirs };
}

// The model counts from reset, so what a program takes to start and stop is taken away.
const overheads = new Map<Cpu, Awaited<ReturnType<typeof measurePair>>>();
for (const cpu of cpus) overheads.set(cpu, await measurePair(path.join(FIXTURES, "empty/empty"), cpu));

async function ratiosOf(stem: string, cpu: Cpu): Promise<number[]> {
  const [{ ours, theirs }, empty] = [await measurePair(stem, cpu), overheads.get(cpu)!];
  return MEASURES.map((each) => (ours[each] - empty.ours[each]) / (theirs[each] - empty.theirs[each]));
}

async function compare(title: string, folder: string) {
  const names = readdirSync(path.join(FIXTURES, folder))
    .filter((file) => /\.c(pp)?$/.test(file))
    .map((file) => path.parse(file).name)
    .filter((name) => wanted.length === 0 || wanted.includes(name) || wanted.includes(folder));
  if (names.length === 0) return;
  const rows: number[][] = [];
  for (const name of names) {
    const row: number[] = [];
    for (const cpu of cpus) row.push(...(await ratiosOf(path.join(FIXTURES, folder, name), cpu)));
    rows.push(row);
  }
  const means = rows[0].map((_, column) => geometricMean(rows.map((row) => row[column])));
  const labelled = (label: string, ratios: number[]) => [label, ...ratios.map((ratio) => ratio.toFixed(2))];
  printTable(title, [
    ["", ...cpus.flatMap((cpu) => MEASURES.map((each) => `${CPUS[cpu].core} ${each}`))],
    ...names.map((name, index) => labelled(name, rows[index])),
    labelled("geometric mean", means),
  ]);
}

if (!HAS_CYCLE_MODEL) console.log("DRUPE_SHARED is not set, so there is no cycle model: instructions only.");
await compare("Generated code, as a ratio to gcc's", "pairs");
await compare("Programs that the compiler has not been tuned on", "fresh");
await compare("Untyped JavaScript with classes, as a ratio to C++", "untyped");
