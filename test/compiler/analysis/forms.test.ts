// The forms that flow chooses. A wider one would still be right, so only these tests notice a loss of precision.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadProgram } from "../../../compiler/source/check/index.ts";
import { analyse } from "../../../compiler/analysis/flow/index.ts";
import { storedRep } from "../../../compiler/analysis/represent/reps.ts";

const SOURCE = `
const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));
class Player {
  column = 0;
  speed = 0;
  alive = true;
  setLate: number;
  readEarly: number;
  target: Player | null = null;
  constructor() { this.setLate = 1; console.log(this.describe()); this.readEarly = 2; }
  describe() { return this.readEarly ?? this.setLate; }
}
const player = new Player();
const scores = new Map<string, number>([["a", 1]]);
const weights = new Map<string, number>([["a", 0.5]]);
const grid = Array.from({ length: 8 }, () => new Array<number>(8).fill(0));
const found = { score: 0, weight: 0, cell: 0, hash: 0, second: 0, mapped: 0 };
for (let i = 0; i < 100; i++) {
  player.column = clamp(player.column + 1, 0, 7);
  player.speed = clamp(player.speed + 0.1, 0, 7);
  player.alive = i < 50;
  player.target = player;
  grid[i % 8][player.column] = i;
  found.cell = grid[1][i & 7];
  found.score = scores.get("a") ?? 0;
  found.weight = weights.get("a") ?? 0;
  found.hash = (found.hash * 31 + i) >>> 0;
  const pair: [string, number] = ["name", i];
  found.second = pair[1];
  found.mapped = grid[0].map((cell) => cell / 3).length + grid[0].map((cell) => cell & 1)[0];
}
const isInside = (x: number) => x >= 0 && x < 40;
const mover = { bounced: 0, top: 0, walked: 0, drifted: 0 };
const stack: number[] = [];
for (let i = 0; i < 100; i++) {
  mover.bounced += 3;
  if (mover.bounced > 50) mover.bounced = 0;
  stack[mover.top++] = i;
  const next = mover.walked + 1;
  if (isInside(next)) mover.walked = next;
  mover.drifted += 3;
}
console.log(found.cell + found.second + found.mapped);
`;

function formsOfFields(narrow: boolean) {
  const folder = mkdtempSync(join(tmpdir(), "drupe-forms-"));
  writeFileSync(join(folder, "main.ts"), SOURCE);
  try {
    const { shapes } = analyse(loadProgram(join(folder, "main.ts")), {
      narrow,
      collectAlways: false,
    }).analysis;
    const fields = shapes
      .filter((shape) => !shape.origin.instance.inRuntime)
      .flatMap((shape) => [...shape.fields.values()]);
    return Object.fromEntries(fields.map((field) => [field.key, storedRep(field.type)]));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

test("each field gets the narrowest form for what reaches it", () => {
  expect(formsOfFields(true)).toMatchObject({
    column: "int",
    speed: "double",
    alive: "boolean",
    setLate: "int",
    readEarly: "optionalInt",
    target: "tagged",
    score: "int",
    weight: "double",
    cell: "int",
    hash: "uint",
    second: "int",
    mapped: "int",
    bounced: "int",
    top: "int",
    walked: "int",
    drifted: "double",
  });
});

test("with narrowing off, they are all tagged", () => {
  expect(formsOfFields(false)).toMatchObject({ column: "tagged", speed: "tagged", alive: "tagged" });
});
