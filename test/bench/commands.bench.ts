// Seconds for every command of the tool in dist/, on a small project and on one ten times its size.
import { execaNode } from "execa";
import { cp, mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { inScratchFolder, printTable } from "./measure.ts";

const tool = path.join(import.meta.dirname, "../../dist/drupe.js");
const series = (count: number) => Array.from({ length: count }, (_, index) => index);

const STEPS = "steps: [wait: 3 frames, expect: { text: Score }]";
const COMMANDS = [
  "--help",
  "doctor",
  "init fresh",
  "build game -o kernel.img",
  "build game -o kernel.img --emit asm",
  "run kernel.img --headless",
  "test game --image kernel.img",
  "debug game --batch -x backtrace",
  "sdcard kernel.img -o card",
  "submit game -o game.tar.gz",
  "verify game.tar.gz",
  "grade rubric.yaml class --shard 1/2 -o part-1",
  "grade rubric.yaml class --shard 2/2 -o part-2",
  "merge part-1 part-2 -o grades",
];

const ruleNumbered = (rule: number) => `
  export function rule${rule}(cells: number[]): number {
    const sums = cells.filter((cell) => cell % ${rule + 2} > 0).map((cell, index) => ({ sum: cell + index }));
    let best = 0;
    for (const { sum } of sums) if (sum > best) best = sum;
    console.log(\`rule ${rule} gives \${best}\`);
    return best;
  }`;

/** For each unit of size: ten modules, a scenario, and two students who handed in an image. */
async function writeProject(folder: string, size: number) {
  const rules = series(10 * size);
  const files = {
    "rubric.yaml": `version: 1\nname: Score\nlines:\n  - { name: Shows the score, points: 1, ${STEPS} }\n`,
    "game/main.ts": `
      import { halt, onFrame, screen } from "drupe";
      ${rules.map((rule) => `import { rule${rule} } from "./rule${rule}.ts";`).join("\n")}
      const score = ${rules.map((rule) => `rule${rule}([3, 5, 8])`).join(" + ")};
      onFrame(({ number }) => (number < 10 ? screen.drawText(\`Score \${score}\`, 8, 8, 0xffffff) : halt()));`,
    ...Object.fromEntries(rules.map((rule) => [`game/rule${rule}.ts`, ruleNumbered(rule)])),
    ...Object.fromEntries(series(size).map((n) => [`game/scenarios/${n}.yaml`, `version: 1\n${STEPS}\n`])),
  };
  await mkdir(path.join(folder, "game/scenarios"), { recursive: true });
  for (const [name, text] of Object.entries(files)) await writeFile(path.join(folder, name), text);
}

async function secondsAt(size: number, folder: string) {
  await writeProject(folder, size);
  const times: number[] = [];
  for (const command of COMMANDS) {
    for (const student of command.startsWith("grade") ? series(2 * size) : []) {
      await cp(path.join(folder, "kernel.img"), path.join(folder, `class/student-${student + 101}.img`));
    }
    const start = performance.now();
    await execaNode(tool, command.split(" "), { cwd: folder, nodeOptions: [], stdin: "ignore" });
    times.push((performance.now() - start) / 1000);
  }
  return times;
}

const small = await inScratchFolder((folder) => secondsAt(1, folder));
const large = await inScratchFolder((folder) => secondsAt(10, folder));
printTable("Commands, in seconds", [
  ["", "small", "ten times it", "growth"],
  ...COMMANDS.map((command, index) => [
    command,
    ...[small[index], large[index], large[index] / small[index]].map((figure) => figure.toFixed(2)),
  ]),
]);
