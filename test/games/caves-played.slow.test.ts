import { expect, test } from "vitest";
import { Game } from "../../games/caves/game.ts";
import { hasText, VirtualBoard } from "../../qemu/index.ts";
import { chooseControls } from "./caves-player.ts";
import { buildGame } from "./project.ts";

const SEED = 14;

test("the presses that win under Node win on the board, with the same score, which is kept", async () => {
  const { image, elf } = await buildGame("caves");
  const board = await VirtualBoard.start(image, { elf });
  const playFrame = async (buttons: Record<string, boolean>) => {
    for (const [button, down] of Object.entries(buttons)) board[down ? "hold" : "release"](button);
    await board.frames(1);
  };
  try {
    // The number of the frame in which the game starts is its seed.
    await board.frames(SEED);
    await playFrame({ A: true });
    const game = new Game(SEED);
    while (game.outcome === undefined) {
      const controls = chooseControls(game);
      const { forward, turnLeft, fire } = controls;
      game.step(controls);
      await playFrame({
        Up: forward > 0,
        Down: forward < 0,
        Left: turnLeft > 0,
        Right: turnLeft < 0,
        A: fire,
      });
    }
    await board.frames(1);
    const picture = await board.picture();
    expect(hasText(picture, "Game Won")).toBe(true);
    expect(hasText(picture, `Final score ${game.score}`)).toBe(true);
    await board.powerCycle();
    await board.frames(1);
    expect(hasText(await board.picture(), `Best ${game.score}`)).toBe(true);
  } finally {
    await board.close();
  }
});
