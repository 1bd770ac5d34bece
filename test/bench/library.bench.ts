// The collector's pauses, and what each family of the standard library costs at two sizes.
import { join } from "node:path";
import { build } from "../../compiler/build.ts";
import { boot } from "../../qemu/boot.ts";
import { printTable } from "./measure.ts";

async function rowsOf(name: string): Promise<string[][]> {
  const { image } = await build(join(import.meta.dirname, "fixtures", "library", name), { trusted: true });
  const { outcome, serial } = await boot(image, {
    board: "raspi0",
    countInstructions: true,
    timeoutMs: 300_000,
  });
  if (outcome !== "halted") throw new Error(`${name} ${outcome}:\n${serial}`);
  return serial
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));
}

printTable("The collector, on ARMv6", [
  ["live data", "bytes", "longest pause, in instructions"],
  ...(await rowsOf("pauses.ts")),
]);
printTable("The standard library, on ARMv6: instructions for each item", [
  ["family", "of 1,000", "of 10,000"],
  ...(await rowsOf("families.ts")),
]);
