import { join } from "node:path";
import { writeFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { KeptCode } from "../../../compiler/arm/index.ts";
import { build } from "../../../compiler/build.ts";
import { folderWith } from "../../cli/drupe.ts";

const fibonacci = (base: string) =>
  `const fib = (n: number): number => (n < 2 ? ${base} : fib(n - 1) + fib(n - 2));`;
const edits = [
  `${fibonacci("1")}\nconsole.log([fib(9)][fib(1)] + 1);`,
  `${fibonacci("n")}\nconsole.log([fib(9)][fib(1)] + 1);`,
  `\n\n${fibonacci("n")}\nconsole.log([fib(9)][fib(1)] + 1);`,
  `${fibonacci("n / 3")}\nconsole.log("Term", Math.floor(fib(9)));`,
];

test("code that is kept from one build to the next changes no byte of the image or the ELF file", async () => {
  const entry = join(folderWith(), "main.ts");
  const kept = new KeptCode();
  const get = vi.spyOn(kept, "get");
  for (const source of edits) {
    writeFileSync(entry, source);
    const [warm, cold] = [await build(entry, { kept }), await build(entry)];
    expect(Buffer.compare(warm.image, cold.image)).toBe(0);
    expect(Buffer.compare(warm.elf, cold.elf)).toBe(0);
  }
  const served = get.mock.results.map(({ value }) => value);
  expect(new Set(served).size).toBeLessThan(served.length * 0.75);
});
