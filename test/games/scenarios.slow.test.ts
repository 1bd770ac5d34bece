import { describe, test } from "vitest";
import { BOARD_NAMES } from "../../qemu/index.ts";
import { expectScenariosToPass, GAMES } from "./project.ts";

describe.each(GAMES)("every scenario of %s passes", (game) => {
  test.each(BOARD_NAMES)("on %s", (board) => expectScenariosToPass(game, board));
  test("on raspi3b, built for ARMv7", () => expectScenariosToPass(game, "raspi3b", { cpu: "armv7" }));
});
