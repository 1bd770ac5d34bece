import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { buildGame } from "../../games/project.ts";

/** What ARMv7 and VFPv3 and 4 added, as GNU objdump spells it. */
const NEWER =
  /\t(movw|movt|[su]bfx|bf[ic]|[su]div|mls|rbit|[di]sb|dmb|pli|vfn?m[as])\w*[.\t]|\tvmov\w*\.f\d+\t.*#|\b(d1[6-9]|d[23]\d|q\d+)\b[,}\n]|undefined/i;

async function newerInstructions(game: string, cpu: "armv6" | "armv7") {
  const folder = mkdtempSync(join(tmpdir(), "drupe-"));
  try {
    const file = join(folder, "kernel.elf");
    writeFileSync(file, (await buildGame(game, cpu)).elf);
    const listing = execFileSync("arm-none-eabi-objdump", ["-d", "--no-show-raw-insn", file], {
      maxBuffer: 1e8,
    });
    const instructions = listing.toString().match(/(?<=^ +[\da-f]+:)\t[^@<\n]*(<UNDEFINED>)?/gm)!;
    return instructions.filter((line) => NEWER.test(line + "\n"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

test.each(["maze", "invaders"])("%s has no instruction that an ARM1176 lacks", async (game) => {
  // The interrupt entry has these two, and skips them on an ARM1176.
  expect(await newerInstructions(game, "armv6")).toEqual(["\tvpushne\t{d16-d31}", "\tvpopne\t{d16-d31}"]);
});

test("the search does find them in an ARMv7 image", async () => {
  expect((await newerInstructions("maze", "armv7")).length).toBeGreaterThan(10);
});
