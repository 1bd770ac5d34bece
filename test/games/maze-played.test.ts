import { test } from "vitest";
import { winOnSerialLine } from "./maze-serial.ts";
import { expectScenariosToPass } from "./project.ts";

test.each(["raspi0", "raspi2b"] as const)("the maze is won through the pad's pins on %s", (board) =>
  expectScenariosToPass("maze", board, { names: ["1a-title", "2a-game-won"] }),
);

test("the maze is won from the keyboard in plain QEMU", () => winOnSerialLine("raspi2b", "-kernel"));
