import { expect, test } from "vitest";
import { winOnSerialLine } from "./maze-serial.ts";
import { buildGame, expectScenariosToPass } from "./project.ts";

test("the maze's image is at most 96 KB", async () => {
  expect((await buildGame("maze")).image.length).toBeLessThanOrEqual(96 * 1024);
});

test("the maze draws the same when built for ARMv7", () =>
  expectScenariosToPass("maze", "raspi2b", { cpu: "armv7", names: ["1a-title", "2a-game-won"] }));

test.concurrent.each([
  ["raspi0", "-kernel"],
  ["raspi0", "-bios"],
  ["raspi1ap", "-kernel"],
  ["raspi1ap", "-bios"],
  ["raspi2b", "-bios"],
] as const)("the maze is won from the keyboard in plain QEMU, on %s with %s", winOnSerialLine);
