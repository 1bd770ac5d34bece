// Collections that go on while the program runs.
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { build } from "../../../compiler/build.ts";
import { availableBoards, boot, VirtualBoard } from "../../../qemu/index.ts";
import { STATUS_COLLECTIONS } from "../../../runtime/board/status-layout.ts";
import { buildCall } from "../../bench/frames.ts";
import { digest, stir, tie } from "./fixtures/tangle.ts";

const fixture = (name: string) => join(import.meta.dirname, "fixtures", name);

test("nothing is lost, however the program changes the heap during marking", async () => {
  tie();
  const expected = Array.from({ length: 6 }, () => {
    stir(6000);
    return digest();
  });
  const { image } = await build(fixture("stirred.ts"), { trusted: true, verify: true });
  for (const board of availableBoards().filter((name) => name !== "raspi1ap")) {
    const { serial } = await boot(image, { board, entry: "firmware", countInstructions: true });
    expect(serial, board).toBe(`${expected.join("\n")}\ntrue true 1200 1200\n`);
  }
});

test("a snapshot's marking survives a full mark stack, and gives way when memory is short", async () => {
  const { image } = await build(fixture("combs.ts"), { trusted: true });
  const { serial } = await boot(image, { board: "raspi0", countInstructions: true });
  expect(serial).toMatch(/^true true 600000\n350 9000 7\npanic: out of memory\n/);
});

test("a game with over 10 MB live and half of each frame free misses none", async () => {
  const { image } = await buildCall(fixture("busy-frames.ts"), "play(2000, 8.3)");
  const board = await VirtualBoard.start(image, { board: "raspi0" });
  onTestFinished(() => board.close());
  const collections = async () =>
    (await board.player.machine.read(Buffer.from(image).readUInt32LE(12) + STATUS_COLLECTIONS))[0];
  const before = await collections();
  await board.frames(220);
  expect(Number(board.serial)).toBeGreaterThan(10e6);
  expect((await collections()) - before).toBeGreaterThanOrEqual(2);
  expect(board.overruns).toBe(0);
});
