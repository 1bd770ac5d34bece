// A busy frame of games/caves, by the cycle model.
import { join } from "node:path";
import { build } from "../../compiler/build.ts";
import { VirtualBoard } from "../../qemu/index.ts";
import { HAS_CYCLE_MODEL } from "./cycles.ts";
import { MEGAHERTZ, modelFrames } from "./frames.ts";
import { type Cpu, CPUS, printTable } from "./measure.ts";

const percent = (share: number) => `${Math.round(100 * share)}%`;
const meanAndWorst = (values: number[]) =>
  [values.reduce((a, b) => a + b) / values.length, Math.max(...values)].map((count) =>
    (count / 1e6).toFixed(2),
  );

const rows = [["", "monsters cover", "instructions", "worst", "cycles", "worst", "ms", "estimated ms"]];
for (const cpu of HAS_CYCLE_MODEL ? (Object.keys(CPUS) as Cpu[]) : []) {
  const { image } = await build(join(import.meta.dirname, "fixtures/caves/crowd.ts"), { cpu });
  let board!: VirtualBoard;
  const all = await modelFrames(image, { cpu }, async () => {
    board = await VirtualBoard.start(image, { board: CPUS[cpu].board, countInstructions: true });
    await board.frames(Infinity).finally(() => board.close());
  });
  const covers = board.serial.trim().split("\n").map(Number);
  const isOfGame = (_: unknown, index: number) => index % 2 === 0 && index < 2 * covers.length;
  const [frames, estimates] = [all.filter(isOfGame), board.estimatedCycles.filter(isOfGame)];
  const cycles = frames.map((frame) => frame.cycles);
  rows.push([
    cpu,
    `${percent(Math.min(...covers))} to ${percent(Math.max(...covers))}`,
    ...meanAndWorst(frames.map((frame) => frame.instructions)),
    ...meanAndWorst(cycles),
    ...[cycles, estimates].map((counts) => (Math.max(...counts) / MEGAHERTZ[cpu] / 1000).toFixed(1)),
  ]);
}
printTable("Caves with eight monsters in view, in millions a frame: the mean and the worst", rows);
