import { expect, test } from "vitest";
import { compareBatch } from "./compare.ts";

test.each([
  ["armv6", 1],
  ["armv7", 51],
] as const)("random programs print what Node prints, on %s", async (cpu, first) => {
  const seeds = Array.from({ length: 30 }, (_, index) => first + index);
  for (const { seed, expected, actual } of await compareBatch(seeds, { cpu })) {
    expect(actual, `seed ${seed}`).toBe(expected);
  }
});
