import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { remainder, toInt32 } from "../../../runtime/std/arithmetic.ts";
import { MathObject as ours } from "../../../runtime/std/math/index.ts";

vi.mock("../../../runtime/core/intrinsics.ts", async () => (await import("./machine.ts")).intrinsics);
vi.mock("../../../runtime/drivers/random.ts", () => ({ hardwareRandom: () => 12345 }));

const settings = { seed: 1, numRuns: Number(process.env.DRUPE_RUNS ?? 1500) };
const EDGES = [0, 0.5, 1, 2, 3, 10, 1e-320, 1e300, 710, 2 ** 53, Infinity, NaN].flatMap((x) => [x, -x]);

const within = (size: number) => fc.noBias(fc.maxSafeInteger()).map((n) => (n / 2 ** 53) * size);
const doubles = fc.oneof(
  fc.double(),
  within(1),
  within(4),
  within(50),
  within(750),
  within(2e6),
  fc.constantFrom(...EDGES),
);

/** How many doubles apart two results are. */
function stepsApart(a: number, b: number) {
  if (Object.is(a, b)) return 0;
  if (a === b || Number.isNaN(a) || Number.isNaN(b)) return Infinity;
  const [first, second] = new BigInt64Array(Float64Array.of(a, b).buffer);
  return Math.abs(Number(first - second));
}

test.each([
  ...(["round", "sign"] as const).map((name) => [name, 0] as const),
  ...(
    ["sin", "cos", "tan", "asin", "acos", "atan", "exp", "expm1", "log", "log1p", "log2", "cbrt"] as const
  ).map((name) => [name, 1] as const),
  // Node's own results for these are up to two steps from the true value.
  ...(["log10", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh"] as const).map(
    (name) => [name, 2] as const,
  ),
])("%s is within %i of Node's last bit", (name, steps) => {
  fc.assert(
    fc.property(doubles, (x) => stepsApart(ours[name](x), Math[name](x)) <= steps),
    settings,
  );
});

test.each([
  ["pow", ours.pow, Math.pow, 1],
  ["atan2", ours.atan2, Math.atan2, 1],
  ["hypot", ours.hypot$2, Math.hypot, 0],
  [
    "hypot of three",
    (x: number, y: number) => ours.hypot(x, y, 3),
    (x: number, y: number) => Math.hypot(x, y, 3),
    0,
  ],
  ["%", remainder, (x: number, y: number) => x % y, 0],
  ["ToInt32", toInt32, (x: number) => x | 0, 0],
])("%s agrees with Node", (_, mine, nodes, steps) => {
  const operands = fc.oneof(doubles, fc.integer(), fc.maxSafeInteger(), within(1e22));
  const examples = EDGES.flatMap((x) => EDGES.map((y): [number, number] => [x, y]));
  fc.assert(
    fc.property(operands, operands, (x, y) => stepsApart(mine(x, y), nodes(x, y)) <= steps),
    { ...settings, examples },
  );
});

test("round is right on both sides of a tie, at every size", () => {
  const ties = Array.from({ length: 56 }, (_, bits) => [
    2 ** bits - 0.5,
    2 ** bits + 0.5,
    2 ** bits + 1,
  ]).flat();
  const values = ties.flatMap((x) => [x, x * (1 - 2 ** -53), x * (1 + 2 ** -52)]).flatMap((x) => [x, -x]);
  expect(values.map(ours.round)).toEqual(values.map(Math.round));
});

test("small whole powers are within 1 of Node's last bit", () => {
  const exponents = fc.integer({ min: 2, max: 17 });
  fc.assert(
    fc.property(doubles, exponents, (x, n) => stepsApart(ours.pow(x, n), Math.pow(x, n)) <= 1),
    settings,
  );
});

test("results that a double can hold are exact", () => {
  for (let n = 1; n <= 22; n++) {
    expect(ours.pow(10, n)).toBe(Number(`1e${n}`));
    expect(ours.pow(0.5, n)).toBe(1 / (1 << n));
    expect(ours.log10(Number(`1e${n}`))).toBe(n);
    expect(ours.log2(1 << n)).toBe(n);
    expect(ours.cbrt(n * n * n)).toBe(n);
    expect(ours.pow(n * n, 1.5)).toBe(n * n * n);
  }
});

test("everyday values are Node's to the last bit", () => {
  const angles = [1, 2, 3, 4, 6, 0.5].map((part) => Math.PI / part);
  const sample = (math: typeof Math | typeof ours) => [
    ...angles.flatMap((angle) => [math.sin(angle), math.cos(angle), math.tan(angle)]),
    ...[1, 2].flatMap((x) => [math.exp(x), math.log(x), math.atan(x), math.atan2(x, -1)]),
    ...[1, -1, 0].flatMap((x) => [math.asin(x), math.acos(x)]),
  ];
  expect(sample(ours)).toEqual(sample(Math));
});

test("random numbers spread evenly over 0 to 1", () => {
  const counts = new Array<number>(10).fill(0);
  for (let i = 0; i < 20_000; i++) counts[Math.floor(ours.random() * 10)]++;
  expect(counts).toHaveLength(10);
  for (const count of counts) expect(Math.abs(count - 2000)).toBeLessThan(200);
});
