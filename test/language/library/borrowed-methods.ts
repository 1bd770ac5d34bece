const kindOf = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1);
const values = [
  1,
  "a",
  true,
  null,
  undefined,
  [],
  {},
  () => 1,
  new Map(),
  new RangeError(),
  new Uint8Array(1),
];
console.log(values.map(kindOf).join(" "));

const hasOwn = Object.prototype.hasOwnProperty;
console.log(hasOwn.call({ a: 1 }, "a"), hasOwn.call({ hasOwnProperty: 1 }, "b"), hasOwn.call([1], 0));

const numbers = [1, 2];
Array.prototype.push.apply(numbers, [3, 4]);
console.log(
  Array.prototype.slice.call(numbers, 1),
  String.prototype.trim.call(" a "),
  Number.prototype.toFixed.call(1, 2),
);
