// A busy frame of games/caves against its budget.
import path from "node:path";
import { type Cpu, printTable, runTypeScript } from "./measure.ts";

const BUDGETS = { armv6: 10, armv7: 8 };

const mean = (values: number[]) => values.reduce((a, b) => a + b) / values.length;
const percent = (share: number) => `${Math.round(100 * share)}%`;

const rows = [["", "frames", "monsters cover", "mean", "worst", "budget"]];
for (const cpu of Object.keys(BUDGETS) as Cpu[]) {
  const { lines } = await runTypeScript(path.join(import.meta.dirname, "fixtures/caves/crowd.ts"), cpu);
  const frames = lines.map((line) => line.split(" ").map(Number));
  const millions = frames.map(([microseconds]) => microseconds / 1000);
  const covers = frames.map(([, cover]) => cover);
  rows.push([
    cpu,
    String(frames.length),
    `${percent(Math.min(...covers))} to ${percent(Math.max(...covers))}`,
    ...[mean(millions), Math.max(...millions), BUDGETS[cpu]].map((count) => count.toFixed(2)),
  ]);
}
printTable("Caves with eight monsters in view, in millions of instructions a frame", rows);
