// Generated code beside `arm-none-eabi-gcc -O2`. Arguments, if any, name the pairs to run.
import { readdirSync } from "node:fs";
import path from "node:path";
import { CPUS, geometricMean, printTable, runC, runTypeScript, type Cpu } from "./measure.ts";

const cpus = Object.keys(CPUS) as Cpu[];
const wanted = process.argv.slice(2);
const millions = (count: number) => (count / 1e6).toFixed(2);

async function compare(title: string, folderName: string) {
  const folder = path.join(import.meta.dirname, "fixtures", folderName);
  const names = readdirSync(folder)
    .filter((file) => file.endsWith(".c"))
    .map((file) => path.basename(file, ".c"))
    .filter((name) => wanted.length === 0 || wanted.includes(name));
  if (names.length === 0) return;
  const rows = [["", ...cpus.flatMap((cpu) => [`${cpu} drupe`, "gcc", "ratio"])]];
  const ratios = cpus.map((): number[] => []);
  for (const name of names) {
    const row = [name];
    for (const [index, cpu] of cpus.entries()) {
      const stem = path.join(folder, name);
      const [ours, theirs] = await Promise.all([runTypeScript(`${stem}.ts`, cpu), runC(`${stem}.c`, cpu)]);
      if (ours.lines.join() !== theirs.lines.join()) {
        throw new Error(`${name} on ${cpu} printed ${ours.lines} in TypeScript, and ${theirs.lines} in C`);
      }
      const ratio = ours.instructions / theirs.instructions;
      ratios[index].push(ratio);
      row.push(millions(ours.instructions), millions(theirs.instructions), ratio.toFixed(2));
    }
    rows.push(row);
  }
  rows.push(["geometric mean", ...ratios.flatMap((column) => ["", "", geometricMean(column).toFixed(2)])]);
  printTable(title, rows);
}

await compare("Generated code, in millions of instructions", "pairs");
await compare("Programs that the compiler has not been tuned on", "fresh");
