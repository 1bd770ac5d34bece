// What voices cost on a Pi 1, as the difference from the same program with none. Cycles are estimated by the QEMU
// plugin in DRUPE_SHARED's cycles/ folder, if there is one.
import { join } from "node:path";
import { VirtualBoard } from "../../qemu/index.ts";
import { countCycles, HAS_CYCLE_MODEL } from "./cycles.ts";
import { buildCall } from "./frames.ts";
import { printTable } from "./measure.ts";

const SECONDS = 3;
const CLOCK = 700e6;
const CASES = {
  "1 mono voice": "1, 1, false",
  "8 mono": "8, 1, false",
  "8 stereo": "8, 2, false",
  "8 stereo, each panned in every frame": "8, 2, true",
  "32 stereo": "32, 2, false",
};

async function measure(args: string) {
  const { image } = await buildCall(
    join(import.meta.dirname, "fixtures/sound/voices.ts"),
    `playVoices(${args})`,
  );
  const board = await VirtualBoard.start(image, { board: "raspi0", countInstructions: true });
  await board.frames(60 * SECONDS).finally(() => board.close());
  const instructions = board.instructions.reduce((sum, count) => sum + count);
  return { instructions, cycles: await countCycles(image, "armv6") };
}

const none = await measure("0, 1, false");
const rows = [["", "M instructions a second", "M cycles", "Of 700 MHz"]];
for (const [name, args] of Object.entries(CASES)) {
  const { instructions, cycles } = await measure(args);
  const [ownInstructions, ownCycles] = [instructions - none.instructions, cycles - none.cycles];
  const millions = (count: number) => (count / SECONDS / 1e6).toFixed(1);
  const share = `${((100 * ownCycles) / SECONDS / CLOCK).toFixed(1)}%`;
  rows.push([name, millions(ownInstructions), ...(HAS_CYCLE_MODEL ? [millions(ownCycles), share] : [])]);
}
printTable("Sound on ARMv6", rows);
