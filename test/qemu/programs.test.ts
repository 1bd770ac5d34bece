// drupe's own images on the virtual board, through the commands.
import { execa } from "execa";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { build } from "../../compiler/build.ts";
import { readText, VirtualBoard } from "../../qemu/index.ts";
import { DRUPE, drupe, folderWith } from "../cli/drupe.ts";

const wiring = "knob dial select=4 clock=17 mosi=27 miso=22\n";
const folder = folderWith({
  "wiring.txt": wiring,
  "main.ts": `import { Bench, halt, onFrame, pad, readRegister, screen, type PadButton } from "drupe";
import wiring from "./wiring.txt";
const dial = new Bench(wiring).knob("dial");
const buttons: PadButton[] = ["B", "Y", "Select", "Start", "Up", "Down", "Left", "Right", "A", "X", "L", "R"];
let [sum, panicFrame, hangFrame] = [1, -1, -1];
function churn(turns: number): void {
  for (let turn = 0; turn < turns; turn++) sum = (Math.imul(sum, 31) + turn) | 0;
}
onFrame((frame) => {
  const held = buttons.filter((button) => pad.held(button)).join("+");
  screen.clear();
  screen.drawText("frame " + frame.number + " held " + held, 8, 8, 0xffffff);
  screen.drawText("dial " + Math.round(dial.read() * 1023), 8, 40, 0xff8000, { scale: 3 });
  if (held === "B") throw new Error("not B");
  if (held === "Y") readRegister(0x70000001);
  if (held === "X") for (;;) churn(1000);
  if (held === "L") churn(5_000_000);
  if (held === "Select") {
    console.log("bye", sum);
    halt();
  }
  if (held === "Left") panicFrame = frame.number + 7;
  if (held === "Right") hangFrame = frame.number + 7;
  if (frame.number === panicFrame) throw new Error("too late");
  while (frame.number === hangFrame) churn(1000);
});
`,
  ...Object.fromEntries(
    Object.entries({ panic: "B", fault: "Y", hang: "X", slow: "L", typo: "Strat" }).map(([name, button]) => [
      `scenarios/${name}.yaml`,
      `version: 1\nsteps:\n  - press: ${button}\n`,
    ]),
  ),
});
const { image, elf } = await build(join(folder, "main.ts"));
const built = folderWith({ "kernel.img": image, "kernel.elf": elf, "wiring.txt": wiring });

test("input lands on its frame, through the pins", async () => {
  const board = await VirtualBoard.start(image, { wiring, board: "raspi0", countInstructions: true });
  onTestFinished(() => board.close());
  const chords = ["R", "B+R", "Up+Down", "B+Y+Select+Start+Up+Down+Left+Right+A+X+L+R", "Y+Start+Down", "A"];
  const readings = [0, 1023, 341, 682, 1, 512];
  for (const [frame, chord] of chords.entries()) {
    board.release();
    board.hold(chord);
    board.turn("dial", (readings[frame] + 0.5) / 1024);
    await board.frames(1);
    expect(readText(await board.picture())).toEqual([
      `frame ${frame} held ${chord}`,
      `dial ${readings[frame]}`,
    ]);
  }

  // The loop has a multiplication and an addition at least, and little else.
  board.release();
  board.hold("L");
  await board.frames(1);
  const [usual, slow] = board.instructions.slice(-2);
  expect((slow - usual) / 5e6).toBeGreaterThan(1.9);
  expect((slow - usual) / 5e6).toBeLessThan(12);
});

test("frames that go by with no stop are all counted, up to a panic or a hang", async () => {
  const start = async () => {
    const board = await VirtualBoard.start(image, { skipFrames: true });
    onTestFinished(() => board.close());
    return board;
  };
  const board = await start();
  const { runs } = board.player.machine;
  await board.frames(40);
  expect(board.player.machine.runs - runs).toBeLessThan(10);
  expect(readText(await board.picture())[0]).toBe("frame 39 held");
  await board.press("Left");
  await expect(board.frames(20)).rejects.toThrow("too late");
  expect(board.frame).toBe(42 + 7);

  const hung = await start();
  await hung.press("Right");
  await expect(hung.frames(20)).rejects.toThrow("has not waited or returned");
  expect(hung.frame).toBe(2 + 7);
});

test("drupe test tells the ways of going wrong apart", async () => {
  const { stdout, exitCode } = await drupe(folder, [
    "test",
    "--image",
    join(built, "kernel.img"),
    "--junit",
    "out/a.xml",
  ]);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/PANIC +panic.*\n.*panic.yaml:3: press: B.*\n.*not B\n.*main.ts:14/);
  expect(stdout).toMatch(/FAULT +fault.*\n.*\n.*0x70000001/);
  expect(stdout).toMatch(
    /HANG +hang.*\n.*\n.*has not waited or returned for 3 s.\n( +at churn \(main.ts:\d+\)\n)? +at <anonymous> \(main.ts:16\)/,
  );
  expect(stdout).toMatch(/pass +slow.*\n.*Frames that overran: 3/);
  expect(stdout).toMatch(/BROKEN typo\n.*typo.yaml:3.*\n.*Did you mean "Start"/);
  expect(stdout).toContain("1 of 5 scenarios passed");
  expect(readdirSync(join(folder, "build/failures"))).toContain("panic.actual.png");
  expect(readdirSync(join(folder, "out"))).toEqual(["a.xml"]);
});

test("drupe run --headless is the serial line, and ends with the program", async () => {
  const run = (input: string, ...options: string[]) =>
    execa("node", [DRUPE, "run", "--headless", ...options], { cwd: built, input, reject: false });
  expect(await run("e")).toMatchObject({ exitCode: 0, stdout: "bye 1", stderr: "" });
  expect(await run("b")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/^panic: .*not B/),
    stderr: "",
  });
});
