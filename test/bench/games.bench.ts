// Each game's frames on ARMv6, over its longest scenario. Arguments, if any, name the games to run.
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build } from "../../compiler/build.ts";
import { findScenarios, readWiring, runSuite, type ScenarioReport } from "../../qemu/index.ts";
import { inScratchFolder, printTable } from "./measure.ts";

const root = path.join(import.meta.dirname, "../..");
const wanted = process.argv.slice(2);
const games = readdirSync(path.join(root, "games"))
  .filter((game) => existsSync(path.join(root, "games", game, "main.ts")))
  .filter((game) => wanted.length === 0 || wanted.includes(game));

const millions = (count: number) => (count / 1e6).toFixed(2);
const countsOf = ({ result }: ScenarioReport) => result?.instructions ?? [];
const worstOf = (report: ScenarioReport) => countsOf(report).reduce((a, b) => Math.max(a, b), 0);

/** The game, with a full collection at the start of every frame. */
function buildCollecting(entry: string) {
  return inScratchFolder((folder) => {
    const specifier = (file: string) => JSON.stringify(path.relative(folder, file));
    writeFileSync(
      path.join(folder, "collect.ts"),
      `import { onFrame } from "drupe";
      import { collectGarbage } from ${specifier(path.join(root, "runtime/core/heap.ts"))};
      onFrame(() => void collectGarbage());\n`,
    );
    writeFileSync(path.join(folder, "main.ts"), `import "./collect.ts";\nimport ${specifier(entry)};\n`);
    return build(path.join(folder, "main.ts"), { trusted: true });
  });
}

const rows = [
  ["", "longest scenario", "frames", "mean", "worst", "with a collection", "worst of any scenario"],
];
for (const game of games) {
  const folder = path.join(root, "games", game);
  const entry = path.join(folder, "main.ts");
  const options = { board: "raspi0", wiring: readWiring(folder), countInstructions: true } as const;

  const { reports } = await runSuite(findScenarios(folder), (await build(entry)).image, options);
  const failed = reports.find(({ outcome }) => outcome !== "passed");
  if (failed) throw new Error(failed.explanation);
  const longest = reports.reduce((a, b) => (countsOf(b).length > countsOf(a).length ? b : a));
  const counts = countsOf(longest);

  // The added callback keeps a game from halting when it quits, so a check may fail. The play must be as long.
  const { image } = await buildCollecting(entry);
  const [collecting] = (await runSuite([longest.file], image, { ...options, keepGoing: true })).reports;
  if (countsOf(collecting).length < counts.length) throw new Error(collecting.explanation);

  const mean = counts.reduce((a, b) => a + b) / counts.length;
  const figures = [mean, worstOf(longest), worstOf(collecting), Math.max(...reports.map(worstOf))];
  rows.push([game, path.parse(longest.file).name, String(counts.length), ...figures.map(millions)]);
}
printTable("Games, in millions of instructions a frame", rows);
