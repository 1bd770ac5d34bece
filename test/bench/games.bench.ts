// Each game's frames on ARMv6, over its longest scenario. Arguments, if any, name the games to run.
import path from "node:path";
import { findScenarios, readWiring, runSuite, type ScenarioReport } from "../../qemu/index.ts";
import { buildGame, buildGameAfter, folderOf, GAMES } from "../games/project.ts";
import { printTable } from "./measure.ts";

const games = process.argv.length > 2 ? process.argv.slice(2) : GAMES;

const millions = (count: number) => (count / 1e6).toFixed(2);
const countsOf = ({ result }: ScenarioReport) => result?.instructions ?? [];
const worstOf = (report: ScenarioReport) => countsOf(report).reduce((a, b) => Math.max(a, b), 0);

const COLLECT_EVERY_FRAME = `
  import { onFrame } from "drupe";
  import { collectGarbage } from "drupe:core/heap.ts";
  onFrame(() => void collectGarbage());`;

const rows = [
  ["", "longest scenario", "frames", "mean", "worst", "with a collection", "worst of any scenario"],
];
for (const game of games) {
  const folder = folderOf(game);
  const options = { board: "raspi0", wiring: readWiring(folder), countInstructions: true } as const;

  const { reports } = await runSuite(findScenarios(folder), (await buildGame(game)).image, options);
  const failed = reports.find(({ outcome }) => outcome !== "passed");
  if (failed) throw new Error(failed.explanation);
  const longest = reports.reduce((a, b) => (countsOf(b).length > countsOf(a).length ? b : a));
  const counts = countsOf(longest);

  // The added callback keeps a game from halting when it quits, so a check may fail. The play must be as long.
  const { image } = await buildGameAfter(game, COLLECT_EVERY_FRAME);
  const [collecting] = (await runSuite([longest.file], image, { ...options, keepGoing: true })).reports;
  if (countsOf(collecting).length < counts.length) throw new Error(collecting.explanation);

  const mean = counts.reduce((a, b) => a + b) / counts.length;
  const figures = [mean, worstOf(longest), worstOf(collecting), Math.max(...reports.map(worstOf))];
  rows.push([game, path.parse(longest.file).name, String(counts.length), ...figures.map(millions)]);
}
printTable("Games, in millions of instructions a frame", rows);
