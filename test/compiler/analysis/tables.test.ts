// What flow makes of a table must not multiply with its entries. Counts stand in for time, which they decide.
import { join } from "node:path";
import { expect, test } from "vitest";
import { analyse } from "../../../compiler/analysis/flow/index.ts";
import { loadProgram } from "../../../compiler/source/check/index.ts";
import { writeProject } from "../project.ts";

const mixed = (i) => [`${i}`, `"s${i}"`, `[${i}, 2]`, `{ at: { x: ${i} }, tags: ["a"] }`][i % 4];

/** Each is given a function that repeats a piece of source, and says how many shapes an entry may add. */
const TABLES = [
  [
    "a dictionary",
    0,
    (each) => `const t: Record<string, unknown> = { ${each((i) => `k${i}: ${mixed(i)},`)} };`,
  ],
  ["a record", 0, (each) => `const t = { ${each((i) => `k${i}: ${mixed(i)},`)} };`],
  [
    "stores by key",
    0,
    (each) => `const t: Record<string, number[]> = {}; ${each((i) => `t[key(${i})] = [${i}];`)}`,
  ],
  ["a map of literals", 0, (each) => `const t = new Map(); ${each((i) => `t.set("k${i}", { id: ${i} });`)}`],
  [
    "stores by name",
    0,
    (each) => `const t: Record<string, unknown> = {}; ${each((i) => `t["k${i}"] = ${mixed(i)};`)}`,
  ],
  ["rows with sets", 0, (each) => `const t = [${each((i) => `{ tags: new Set(["a", "b${i}"]) },`)}];`],
  ["a map of closures", 1, (each) => `const t = new Map(); ${each((i) => `t.set("k${i}", () => ${i});`)}`],
  [
    "stores from many functions",
    2,
    (each) =>
      `const t: Record<string, number[]> = {}; ${each((i) => `(() => { t[key(${i})] = [${i}]; })();`)}`,
  ],
];

function analysisOf(table, count) {
  const each = (piece) => Array.from({ length: count }, (_, i) => piece(i)).join("\n");
  const source = `const key = (i: number) => "k" + i; ${table(each)} console.log((t as any)[key(7)]); export {};`;
  const program = loadProgram(join(writeProject(source), "main.ts"));
  return analyse(program, { narrow: true, collectAlways: false }).analysis;
}

test.each(TABLES)("%s adds no shapes but its entries' own", (_, shapesPerEntry, table) => {
  const [small, large] = [80, 160].map((count) => analysisOf(table, count));
  expect(large.shapes.length - small.shapes.length).toBeLessThanOrEqual(80 * shapesPerEntry);
});

test.each(TABLES.slice(0, -1))("%s needs no more of the library as it grows", (_, __, table) => {
  const [small, large] = [80, 160].map(
    (count) => analysisOf(table, count).instances.filter(({ inRuntime }) => inRuntime).length,
  );
  expect(large).toBeLessThanOrEqual(small);
});
