// `make repeat`: plays scenarios 100 times while busy processes fight for every core. Each run must be the
// same as the first, to the instruction. The argument, if any, is another number of runs.
import { execa } from "execa";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import pLimit from "p-limit";
import { BOARD_NAMES, Goldens, parseScenario, readWiring, runScenario } from "../../qemu/index.ts";
import { buildGame, folderOf } from "../games/project.ts";
import { buildC, FIXTURES } from "../qemu/c-programs.ts";

const runs = Number(process.argv[2] ?? 100);

// Between them: the pad, bouncing switches, the knob, PWM, the serial line, and another toolchain's driver.
const cases = [
  { folder: folderOf("maze"), name: "2a-counters", ...(await buildGame("maze")) },
  { folder: folderOf("ledges"), name: "bouncing-switches", ...(await buildGame("ledges")) },
  { folder: folderOf("invaders"), name: "pause", ...(await buildGame("invaders")) },
  { folder: join(FIXTURES, "catch"), name: "quit", ...buildC("catch") },
];

const stop = new AbortController();
for (let core = 0; core < availableParallelism(); core++) {
  void execa("node", ["-e", "for (;;);"], { cancelSignal: stop.signal, reject: false });
}

const limit = pLimit(availableParallelism());
for (const [index, { folder, name, image }] of cases.entries()) {
  const file = join(folder, "scenarios", `${name}.yaml`);
  const scenario = parseScenario(readFileSync(file, "utf8"), file);
  const board = BOARD_NAMES[index % BOARD_NAMES.length];
  const goldens = new Goldens(join(dirname(file), "goldens"));
  const play = async () => {
    const options = { board, goldens, wiring: readWiring(folder), countInstructions: true };
    const { outcome, message, lastHash, serial, instructions } = await runScenario(scenario, image, options);
    if (outcome !== "passed") return `${outcome}: ${message}`;
    return `passed ${createHash("sha256").update(`${lastHash} ${serial} ${instructions}`).digest("hex")}`;
  };
  const results = await Promise.all(Array.from({ length: runs }, () => limit(play)));
  const alike = results.filter((result) => result === results[0] && result.startsWith("passed")).length;
  console.log(`${file} on ${board}: ${alike} of ${runs} runs passed and were alike`);
  if (alike === runs) continue;
  console.log(new Set(results));
  process.exitCode = 1;
}
stop.abort();
