import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { BOARD_NAMES, VirtualBoard, type BoardOptions } from "../../qemu/index.ts";
import { buildC, FIXTURES } from "./c-programs.ts";

const { image, elf } = buildC("bench");
const wiring = readFileSync(join(FIXTURES, "bench/wiring.txt"), "utf8");

async function start(options: BoardOptions = {}) {
  const board = await VirtualBoard.start(image, { wiring, elf, clock: "time", ...options });
  onTestFinished(() => board.close());
  await board.frames(1);
  /** Types a key, and gives the numbers that the program answers with. */
  const ask = async (key: string) => {
    const before = board.serial.length;
    board.type(key);
    await board.frames(1);
    return board.serial.slice(before).match(/\d+/g)?.map(Number);
  };
  return { board, ask };
}

describe.each(BOARD_NAMES)("a C program on %s", (name) => {
  test("is entered as the firmware would enter it, and drives the devices", async () => {
    const { board, ask } = await start({ board: name });
    expect(await ask("m")).toEqual([/2b|3b/.test(name) ? 0x1a : 0x13]);

    expect(await ask("r")).toEqual([0x0750f6eb]); // the first word of QEMU 7.2's own generator, under -seed 1

    expect(await ask("l")).toEqual([1]);
    board.hold("fire");
    expect(await ask("l")).toEqual([0]);
    board.release("fire");
    await board.press("stick.left");
    await board.press("up");
    expect(await ask("e")).toEqual([2, (1 << 5) | (1 << 13)]);

    board.turn("dial", 0.7);
    expect(await ask("kg")).toEqual([Math.floor(0.7 * 1024), 0]);
    await ask("dpa");
    expect(board.digits("score")).toBe("-12");
    expect(board.colour("status")).toBe("purple");
    expect((await board.terminal()).slice(0, 3)).toEqual(["", "", "    SAME OVER"]);
    expect(board.lamp("glow").duty).toBeCloseTo(0.3, 2);

    await ask("H");
    expect(board.halted).toBe(true);
  });
});

test("a flashing lamp's rate is measured", async () => {
  const { board } = await start();
  await board.wait(600);
  expect(board.lamp("blink").hertz).toBeCloseTo(4, 2);
  expect(board.lamp("status.red")).toEqual({ on: false, duty: 0, hertz: 0 });
});

test("a bouncing switch gives an interrupt for each edge", async () => {
  const { board, ask } = await start();
  board.hold("fire", { bounce: true });
  await board.frames(1);
  expect(await ask("el")).toEqual([3, 1 << 5, 0]);
});

test("a run repeats to the microsecond, and only the seed changes it", async () => {
  const play = async (seed: number) => {
    const { board, ask } = await start({ seed });
    await board.press("fire", { bounce: true });
    return ask("ktetr");
  };
  const [first, second, other] = await Promise.all([play(1), play(1), play(2)]);
  expect(second).toEqual(first);
  expect(other!.at(-1)).not.toBe(first!.at(-1));
});

test("RAM can start as rubbish", async () => {
  expect(await (await start()).ask("z")).toEqual([0]);
  const { ask } = await start({ board: "raspi0", rubbish: true });
  expect((await ask("z"))![0]).toBeGreaterThan(0);
});

test.each([
  ["U", "raspi3b", "fault", /undefined instruction at 0x\w+ in main/],
  ["P", "raspi0", "fault", /data abort at 0x\w+ in main.*touched 0xfe200004.\n.*raspi4b/],
  ["S", "raspi2b", "hang", /stuck at 0x\w+ in main[^]*bcm2835-i2s/],
] as const)("the failure that %s causes on %s is named", async (key, name, kind, message) => {
  const { ask } = await start({ board: name });
  await expect(ask(key)).rejects.toMatchObject({ kind, message: expect.stringMatching(message) });
});

test("a run that outlasts its time limit is a hang", async () => {
  const board = await VirtualBoard.start(image, { wiring, clock: "time", timeLimitMs: 200 });
  onTestFinished(() => board.close());
  await expect(board.frames(Infinity)).rejects.toMatchObject({ kind: "hang" });
});

test("what cannot be booted or wired is refused", async () => {
  await expect(VirtualBoard.start(elf)).rejects.toThrow(/ELF file/);
  await expect(VirtualBoard.start(new Uint8Array())).rejects.toThrow(/empty/);
  await expect(VirtualBoard.start(image, { wiring: "led a pin=4\nled b pin=4" })).rejects.toThrow(
    /wiring.txt:2: GPIO 4 is already used by "a"/,
  );
});
