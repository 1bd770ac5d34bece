import { expect, it } from "vitest";
import { findDifferences, prepare } from "./differential.ts";
import { CPUS } from "./harness.ts";

const BATCHES = [
  { first: 1000, count: 300, statements: 12, locals: 30 },
  { first: 2000, count: 300, statements: 4, locals: 8 },
  { first: 3000, count: 20, statements: 60, locals: 120 },
];

it.each(BATCHES)(
  "$count random modules with up to $locals locals agree with Node",
  ({ first, count, ...size }) => {
    const modules = Array.from({ length: count }, (_, index) => prepare(first + index, size));
    for (const cpu of CPUS) expect(findDifferences(modules, cpu)).toEqual([]);
  },
);
