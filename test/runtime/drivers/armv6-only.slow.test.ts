// GNU as, set to an ARM1176, judges every instruction that GNU objdump finds in an image.
import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inScratchFolder } from "../../bench/measure.ts";
import { buildGame, GAMES } from "../../games/project.ts";

const ARM1176 = ["-mcpu=arm1176jzf-s", "-mfpu=vfp"];

/** objdump's spelling, as GNU as takes it: no addresses, no comments, and no braces round a number but a hint's. */
function asSource(text: string) {
  if (text.includes("UNDEFINED")) return "undefined";
  return text
    .replace(/[\da-f]+ <.*/, ".")
    .replace(/\s*[@;].*/, "")
    .replace(/(?<!^nop\t)\{(\d)\}$/, "$1");
}

function newerInstructions(game: string, cpu: "armv6" | "armv7") {
  return inScratchFolder(async (cwd) => {
    writeFileSync(join(cwd, "kernel.elf"), (await buildGame(game, cpu)).elf);
    const listing = execFileSync("arm-none-eabi-objdump", ["-d", "-marmv8-a", "kernel.elf"], {
      cwd,
      maxBuffer: 1e8,
    });
    const found = [...listing.toString().matchAll(/^ +[\da-f]+:\t[\da-f]{8} \t(.*)/gm)].map(([, text]) =>
      asSource(text),
    );
    const lines = [".syntax unified", ...new Set(found)];
    expect(lines.length).toBeGreaterThan(1000);
    const { stderr } = spawnSync("arm-none-eabi-as", ARM1176, { cwd, input: lines.join("\n") + "\n" });
    return [...stderr.toString().matchAll(/:(\d+): Error/g)].map(([, line]) => lines[Number(line) - 1]);
  });
}

test.each(GAMES)("%s has no instruction that an ARM1176 lacks", async (game) => {
  // Start-up and the interrupt entry have these, and skip them on an ARM1176.
  const skipped = ["msr\tELR_hyp, lr", "eret", "vpushne\t{d16-d31}", "vpopne\t{d16-d31}"];
  expect(await newerInstructions(game, "armv6")).toEqual(skipped);
});

test("the search does find them in an ARMv7 image", async () => {
  expect((await newerInstructions("maze", "armv7")).length).toBeGreaterThan(10);
});
