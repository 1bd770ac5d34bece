// The collector's pauses: in a program that never waits, and in a game that has time to spare.
import { join } from "node:path";
import { VirtualBoard } from "../../qemu/index.ts";
import { HAS_CYCLE_MODEL } from "./cycles.ts";
import { buildCall, type FrameCost, modelFrames } from "./frames.ts";
import { printTable, rowsPrintedBy } from "./measure.ts";

const GAME = join(import.meta.dirname, "../runtime/core/fixtures/busy-frames.ts");
const FRAMES = 220;

async function overrunsOf(image: Uint8Array): Promise<number> {
  const board = await VirtualBoard.start(image, { board: "raspi0" });
  await board.frames(FRAMES).finally(() => board.close());
  return board.overruns;
}

/** How far the worst frame is above the median one, in millions. */
function excess(frames: readonly FrameCost[]): string {
  const cycles = frames.map(({ cyclesToShow }) => cyclesToShow).sort((a, b) => a - b);
  return ((cycles.at(-1)! - cycles[cycles.length >> 1]) / 1e6).toFixed(1);
}

printTable("The collector in a program that never waits, on ARMv6", [
  ["live data", "bytes", "longest pause, in instructions"],
  ...(await rowsPrintedBy(join(import.meta.dirname, "fixtures/library/pauses.ts"))),
]);

const rows = [
  ["objects changed in each frame", "frames missed, with half of each free", "M cycles added to the worst"],
];
for (const changes of [0, 100, 300, 2000]) {
  const missed = await overrunsOf((await buildCall(GAME, `play(${changes}, 8.3)`)).image);
  const { image } = await buildCall(GAME, `play(${changes}, 0)`);
  const added = HAS_CYCLE_MODEL
    ? excess(await modelFrames(image, { cpu: "armv6" }, () => overrunsOf(image)))
    : "";
  rows.push([String(changes), String(missed), added]);
}
printTable("A game with 14 MB live", rows);
