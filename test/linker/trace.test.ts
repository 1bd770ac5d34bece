// The trace table and the runtime's walker, together.
import { join } from "node:path";
import { expect, test } from "vitest";
import { build } from "../../compiler/build.ts";
import { boot } from "../../qemu/boot.ts";
import { folderWith } from "../cli/drupe.ts";

const folder = folderWith({
  "main.ts": `import { readRegister, terminal } from "drupe";
    import { visit } from "./lib/é.ts";
    const descend = (depth: number): number => descend(depth + 1) * depth + descend(depth + 2);
    terminal.onKey((key) => {
      if (key === "o") console.log(descend(0));
      if (key === "t") visit([1, 2, 3]);
      if (key === "r") console.log(readRegister(0x7fff_fff0));
    });`,
  "lib/é.ts": `function check(value: number): void {
      if (value === 2) throw new Error("two");
    }
    export function visit(values: number[]): void {
      values.forEach(function each(value) {
        check(value);
      });
    }`,
});
const { image } = await build(join(folder, "main.ts"));

async function traceFor(input: string) {
  const { serial } = await boot(image, { input });
  return [...serial.matchAll(/^ *at (.*)$/gm)].map(([, frame]) => frame);
}

test("inlined frames are shown, and the runtime's are not", async () => {
  expect(await traceFor("t")).toEqual([
    "check (lib/é.ts:2)",
    "each (lib/é.ts:6)",
    "visit (lib/é.ts:5)",
    "<anonymous> (main.ts:6)",
  ]);
});

test("an overflow shows 32 frames", async () => {
  expect(await traceFor("o")).toEqual(Array(32).fill("descend (main.ts:3)"));
});

test("an access that aborts has its own line", async () => {
  expect(await traceFor("r")).toEqual(["<anonymous> (main.ts:7)"]);
});
