// Cold builds of two generated games at two sizes, beside `tsc --noEmit`. It times the tool in dist/, and any other
// builds of it that are named: `large-builds.bench.ts ../older/dist/drupe.js`.
import { execaNode } from "execa";
import { stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { compilerOptions } from "../../compiler/source/check/options.ts";
import { inScratchFolder, printTable } from "./measure.ts";
import { writeRepeatedGame } from "./repeated-game.ts";
import { writeVariedGame } from "./varied-game.ts";

const SIZES = [
  { lines: 1000, runs: 5 },
  { lines: 20_000, runs: 1 },
];
const GAMES = [
  { game: "varied", write: writeVariedGame },
  { game: "repeated", write: writeRepeatedGame },
];
const REPORT = 'process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())));';
const root = path.join(import.meta.dirname, "../..");

async function costOf(tool: string, args: string[]) {
  const nodeOptions = [`--import=data:text/javascript,${encodeURIComponent(REPORT)}`];
  const { stdout, durationMs } = await execaNode(tool, args, { nodeOptions });
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stdout.split("\n").at(-1)!);
  return { seconds: durationMs / 1000, cpu: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS >> 10 };
}

for (const { game, write, lines, runs } of SIZES.flatMap((size) =>
  GAMES.map((game) => ({ ...size, ...game })),
)) {
  await inScratchFolder(async (folder) => {
    write(folder, lines);
    await writeFile(path.join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
    await writeFile(path.join(folder, "console.d.ts"), "declare const console: { log(text: string): void };");
    const tsc = path.join(root, "node_modules/typescript/bin/tsc");
    const jobs = [
      { name: "tsc --noEmit", tool: tsc, args: ["-p", folder], image: "" },
      ...[path.join(root, "dist/drupe.js"), ...process.argv.slice(2)].map((tool, index) => {
        const image = path.join(folder, `${index}.img`);
        return { name: index === 0 ? "drupe" : tool, tool, args: ["build", folder, "-o", image], image };
      }),
    ];
    const costs = jobs.map(() => [] as Awaited<ReturnType<typeof costOf>>[]);
    for (let round = 0; round < runs; round++)
      for (const [index, { tool, args }] of jobs.entries()) costs[index].push(await costOf(tool, args));

    const medians = costs.map((all) => all.sort((a, b) => a.seconds - b.seconds)[runs >> 1]);
    const rows = jobs.map(async ({ name, image }, index) => {
      const { seconds, cpu, megabytes } = medians[index];
      const figures = [seconds, seconds / medians[0].seconds, cpu, cpu / medians[0].cpu];
      const kilobytes = image && `${(await stat(image)).size >> 10}`;
      return [name, ...figures.map((each) => each.toFixed(1)), `${megabytes}`, kilobytes];
    });
    printTable(`Building ${lines} lines of the ${game} game (the median of ${runs})`, [
      ["", "seconds", "ratio", "CPU seconds", "ratio", "MB", "image, KB"],
      ...(await Promise.all(rows)),
    ]);
  });
}
