// Objects and arrays of different layouts reach one access, and stay themselves.
function total(list: ArrayLike<number>) {
  let sum = 0;
  for (let i = 0; i < list.length; i++) sum += list[i];
  return sum;
}
const lists: ArrayLike<number>[] = [
  [1, 2],
  [0.5, 0.25],
  new Uint8Array([255, 1]),
  new Float32Array([1.5]),
  [2 ** 32 - 1],
  { length: 1, 0: 9 },
];
console.log(lists.map(total));
const ints = [1, 2, 3];
const flags = [true, false];
const words = ["a"];
for (const list of [ints, flags, words] as unknown[][]) list.push(list[0]);
const wider: (number | string)[] = ints;
wider.push(1.5);
console.log(ints, flags, words, wider === ints);
interface HasX {
  x: number | string | boolean | null;
}
const things: HasX[] = [
  { x: 1 },
  { y: 0, x: 2.5 } as HasX,
  { x: "s" },
  { x: true },
  new (class {
    w = 0.5;
    x = null;
  })(),
];
const kept = things.map((thing) => thing.x);
things.forEach((thing, i) => (thing.x = kept[(i + 1) % kept.length]));
console.log(
  kept,
  things.map((thing) => thing.x),
);
const pair: [number, string] = [1, "one"];
(pair as unknown[]).reverse();
console.log((pair as unknown[])[0], (pair as unknown[])[1]);
const queue = [1, 2.5, 3];
queue.shift();
console.log(queue[0], queue[1], queue[2] ?? "gone");
const zeros = [0, -0, NaN, 2 ** 30, -(2 ** 30) - 1, "0", null] as const;
console.log(
  zeros.map((a) => zeros.filter((b) => (a as unknown) === b).length),
  zeros.map((a) => !a),
);
const sized: { length: number }[] = [
  "abc",
  [1],
  new Int8Array(2),
  { length: 0.5 },
  (a: number, b: number) => a + b,
];
console.log(sized.map((each) => each.length));
export {};
