// What a scenario cannot say about ledges and invaders.

import { expect, test } from "vitest";
import { readWiring, VirtualBoard } from "../../qemu/index.ts";
import { buildGame, folderOf } from "./project.ts";

async function start(game: string, seed: number) {
  return VirtualBoard.start((await buildGame(game)).image, { wiring: readWiring(folderOf(game)), seed });
}

test("ledges lays its blocks out by the seed", async () => {
  const hashes: string[] = [];
  for (const seed of [1, 2, 3, 1]) {
    const board = await start("ledges", seed);
    try {
      await board.press("sw2");
      hashes.push((await board.picture()).hash());
    } finally {
      await board.close();
    }
  }
  expect(new Set(hashes).size).toBe(3);
  expect(hashes[3]).toBe(hashes[0]);
});

test("invaders' busiest step fits 115200 baud, even at the fastest level's pace", async () => {
  const board = await start("invaders", 1);
  try {
    await board.press("pause");
    let most = 0;
    for (let step = 0; step < 40; step++) {
      const before = board.serial.length;
      board.type(step % 2 ? "a " : "d ");
      await board.wait(500);
      most = Math.max(most, board.serial.length - before);
    }
    // From level 5 on a step takes 0.1 s, in which the line carries 1,152 bytes.
    expect(most).toBeGreaterThan(0);
    expect(most).toBeLessThan(1152);
  } finally {
    await board.close();
  }
});
