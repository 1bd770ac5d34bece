// Each game's frames over all its scenarios, by the cycle model. Arguments name the games, and --armv7 takes a Pi 2.
import { readFunctions } from "../../linker/elf/read.ts";
import { findScenarios, readWiring, runSuite, type ScenarioResult } from "../../qemu/index.ts";
import { buildGame, folderOf, GAMES } from "../games/project.ts";
import { HAS_CYCLE_MODEL } from "./cycles.ts";
import { type FrameCost, MEGAHERTZ, modelFrames } from "./frames.ts";
import { CPUS, printTable } from "./measure.ts";

const named = process.argv.slice(2).filter((word) => word !== "--armv7");
const cpu = process.argv.includes("--armv7") ? "armv7" : "armv6";
const FRAME_RATES: Record<string, number> = { caves: 30 };
/** A frame in which this function runs loads a level, and is counted apart. */
const LOADERS: Record<string, string> = { caves: "new_Terrain" };

const meanOf = (values: readonly number[]) => values.reduce((a, b) => a + b, 0) / values.length;
const worstOf = (values: readonly number[]) => values.reduce((a, b) => Math.max(a, b), 0);
const millions = (count: number) => (count / 1e6).toFixed(2);
const kilobytes = (bytes: number) => (bytes / 1024).toFixed(0);

async function play(game: string) {
  const folder = folderOf(game);
  const { image, elf } = await buildGame(game, cpu);
  const loader = readFunctions(elf, "kernel.elf").find(({ name }) => name === LOADERS[game]);
  const options = { board: CPUS[cpu].board, wiring: readWiring(folder), countInstructions: true };
  const frames: (FrameCost & { estimate: number })[] = [];
  for (const file of findScenarios(folder)) {
    let result: ScenarioResult | undefined;
    const costs = await modelFrames(image, { cpu, watch: loader?.address }, async () => {
      const [report] = (await runSuite([file], image, options)).reports;
      if (report.outcome !== "passed") throw new Error(report.explanation);
      result = report.result;
    });
    frames.push(...costs.map((cost, index) => ({ ...cost, estimate: result!.estimatedCycles[index] })));
  }
  return frames;
}

const time = [["", "frames", "instructions", "worst", "cycles", "worst", "of its time", "loading a level"]];
const video = [["", "written", "worst", "frames that read", "most read"]];
const meter = [["", "mean frame", "worst frame"]];
for (const game of HAS_CYCLE_MODEL ? (named.length > 0 ? named : GAMES) : []) {
  const all = await play(game);
  const frames = all.filter(({ ranWatched }) => !ranWatched);
  const column = (key: Exclude<keyof (typeof all)[0], "ranWatched">) => frames.map((frame) => frame[key]);
  const [instructions, cycles, written, read, estimates] = (
    ["instructions", "cycles", "videoWritten", "videoRead", "estimate"] as const
  ).map(column);
  const share = (worstOf(cycles) * (FRAME_RATES[game] ?? 60)) / (MEGAHERTZ[cpu] * 1e6);
  const loading = all.flatMap((frame) => (frame.ranWatched ? [frame.cycles] : []));
  time.push([
    game,
    String(frames.length),
    ...[instructions, cycles].flatMap((counts) => [meanOf(counts), worstOf(counts)].map(millions)),
    `${Math.ceil(100 * share)}%`,
    loading.length > 0 ? millions(worstOf(loading)) : "",
  ]);
  const readers = String(read.filter((bytes) => bytes > 0).length);
  video.push([
    game,
    ...[meanOf(written), worstOf(written)].map(kilobytes),
    readers,
    kilobytes(worstOf(read)),
  ]);
  meter.push([game, ...[meanOf, worstOf].map((figure) => (figure(estimates) / figure(cycles)).toFixed(2))]);
}
printTable(`Games at ${MEGAHERTZ[cpu]} MHz, in millions a frame: the mean and the worst`, time);
printTable("Video memory, in KB a frame", video);
printTable("The panel's estimate, over the model's cycles", meter);
