import { parse } from "node:path";
import { expect, test } from "vitest";
import { BOARD_NAMES, findScenarios, readWiring, VirtualBoard } from "../../qemu/index.ts";
import { buildGame, expectScenariosToPass, folderOf, GAMES } from "./project.ts";

test.each(GAMES)("the first scenario of %s passes on raspi0 and raspi2b", async (game) => {
  const names = [parse(findScenarios(folderOf(game))[0]).name];
  await Promise.all([
    expectScenariosToPass(game, "raspi0", { names }),
    expectScenariosToPass(game, "raspi2b", { names }),
  ]);
});

test.each(GAMES)("%s boots to the same picture and terminal on every board", async (game) => {
  const { image } = await buildGame(game);
  const sights = new Set<string>();
  for (const name of BOARD_NAMES) {
    const board = await VirtualBoard.start(image, { board: name, wiring: readWiring(folderOf(game)) });
    try {
      await board.frames(5);
      const picture = await board.picture();
      expect(!picture.isBlank() || board.serial !== "").toBe(true);
      sights.add(picture.hash() + board.serial);
    } finally {
      await board.close();
    }
  }
  expect(sights.size).toBe(1);
});
