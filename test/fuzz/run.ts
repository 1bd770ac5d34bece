// The long run of random programs, `make fuzz`:  run.ts [FIRST_SEED] [COUNT]
// A program that differs from Node is written to build/fuzz/, where test/language/run.ts can run it again.
import { mkdirSync, writeFileSync } from "node:fs";
import type { Variant } from "../language/harness.ts";
import { compareBatch } from "./compare.ts";
import { programOf } from "./program.ts";

const BATCH = 125;
const VARIANTS: Variant[] = [
  { cpu: "armv6" },
  { cpu: "armv7" },
  { cpu: "armv6", compact: true },
  { cpu: "armv6" },
  { cpu: "armv7" },
];
const [first = 1, count = 20_000] = process.argv.slice(2).map(Number);
let [passed, failed] = [0, 0];

function report(seed: number, why: string): void {
  mkdirSync("build/fuzz", { recursive: true });
  writeFileSync(`build/fuzz/seed-${seed}.ts`, programOf(seed));
  console.log(`build/fuzz/seed-${seed}.ts: ${why}`);
  failed++;
}

async function run(seeds: number[], variant: Variant): Promise<void> {
  if (seeds.length === 0) return;
  const outcomes = await compareBatch(seeds, variant).catch((error: Error) => error);
  if (outcomes instanceof Error) {
    if (seeds.length === 1)
      return report(seeds[0], `${JSON.stringify(variant)} ${outcomes.message.slice(0, 300)}`);
    const named = seeds.filter((seed) => outcomes.message.includes(`seed-${seed}.ts`));
    const suspects =
      named.length > 0 && named.length < seeds.length ? named : seeds.slice(0, seeds.length >> 1);
    await run(suspects, variant);
    return run(
      seeds.filter((seed) => !suspects.includes(seed)),
      variant,
    );
  }
  for (const { seed, expected, actual } of outcomes) {
    if (actual === expected) passed++;
    else if (actual !== undefined) {
      const [wanted, got] = [expected.split("\n"), actual.split("\n")];
      const line = wanted.findIndex((text, index) => text !== got[index]);
      report(seed, `${JSON.stringify(variant)} printed ${got[line]} for ${wanted[line]} on line ${line + 1}`);
    }
  }
  return run(
    outcomes.filter(({ actual }) => actual === undefined).map(({ seed }) => seed),
    variant,
  );
}

for (let start = first; start < first + count; start += BATCH) {
  const seeds = Array.from({ length: Math.min(BATCH, first + count - start) }, (_, index) => start + index);
  await run(seeds, VARIANTS[Math.floor(start / BATCH) % VARIANTS.length]);
  console.log(`${passed} passed, ${failed} failed`);
}
process.exitCode = failed > 0 ? 1 : 0;
