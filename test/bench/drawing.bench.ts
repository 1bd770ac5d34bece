// What drawing costs on ARMv6, beside plain C that is linked into the same image and draws the same pixels.
import { execa } from "execa";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { build } from "../../compiler/build.ts";
import { GCC_TARGET, importElfObject } from "../../linker/elf/import.ts";
import { boot } from "../../qemu/boot.ts";
import { inScratchFolder, printTable } from "./measure.ts";

const source = (name: string) => path.join(import.meta.dirname, "drawing", name);

const baseline = await inScratchFolder(async (folder) => {
  const object = path.join(folder, "baseline.o");
  await execa("arm-none-eabi-gcc", ["-O2", ...GCC_TARGET, "-c", source("baseline.c"), "-o", object]);
  return importElfObject(await readFile(object), "baseline.o");
});
const { image } = await build(source("main.ts"), { trusted: true, objects: async () => [baseline] });
const { outcome, serial } = await boot(image, {
  board: "raspi0",
  countInstructions: true,
  timeoutMs: 600_000,
});
if (outcome !== "halted") throw new Error(`The program ${outcome}:\n${serial}`);

const rows = serial
  .trimEnd()
  .split("\n")
  .map((line) => {
    const [name, ours, plain, pixels, bytes, same] = line.split("|");
    if (same !== "true") throw new Error(`drupe and C drew different pictures: ${name}`);
    const figures = [+ours / +pixels, +plain / +pixels, +ours / +plain].map((figure) => figure.toFixed(2));
    return [name, ...figures, Math.round(+bytes / 1024).toString()];
  });
printTable("Drawing, in instructions for each pixel", [["", "drupe", "gcc", "ratio", "KB a frame"], ...rows]);
