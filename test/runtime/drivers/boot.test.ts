// Start-up, interrupts and faults, with compiled programs in QEMU.

import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { build } from "../../../compiler/build.ts";
import { boot, type BootOptions } from "../../../qemu/boot.ts";

const compile = async (name: string) => (await build(join(import.meta.dirname, "programs", name))).image;

const ROUTES: BootOptions[] = [
  { board: "raspi0", entry: "kernel" },
  { board: "raspi2b", entry: "kernel" },
  { board: "raspi1ap", entry: "bios" },
  { board: "raspi2b", entry: "bios" },
  { board: "raspi0", entry: "firmware", rubbish: true },
  { board: "raspi2b", entry: "firmware", rubbish: true },
  { board: "raspi3b", entry: "firmware", rubbish: true },
];

describe("one image", () => {
  let image: Uint8Array;
  beforeAll(async () => {
    image = await compile("probe.ts");
    expect(image.length).toBeGreaterThan(0x8000); // so that -kernel's copy overlaps itself
  });

  test.each(ROUTES)("boots on $board by $entry, hears a key and runs a timer", async (route) => {
    const runFast = route.board === "raspi0" || route.board === "raspi1ap";
    expect(await boot(image, { ...route, input: "t" })).toEqual({
      outcome: "halted",
      serial: `subnormals ${runFast ? "flushed" : "kept"}\n`,
    });
  });

  describe.each(["raspi0", "raspi2b"] as const)("on %s", (board) => {
    test("a 10 kHz interrupt that uses floating point changes no result", async () => {
      // The same sum, worked out by Node.
      let [a, b] = [0.5, 0.25];
      for (let step = 0; step < 400_000; step++) [a, b] = [a * 0.999 + b, (b + step) / 3];
      const { serial } = await boot(image, { board, input: "i", countInstructions: true });
      expect(serial).toBe(`${a} ${b}\ninterrupted: true\n`);
    });

    test.each([
      ["s", /^panic: stack overflow\n( {4}at recurse \(probe.ts:\d+\)\n){32}$/],
      ["u", /^panic: CPU fault: unaligned access to 0x00009001\n {4}at .*probe.ts/],
      ["m", /^panic: CPU fault: no memory or device at 0x70000000\n {4}at .*probe.ts/],
    ])("fault %s is a panic with a trace", async (input, report) => {
      expect((await boot(image, { board, input })).serial).toMatch(report);
    });
  });
});
