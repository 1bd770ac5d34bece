function add(a: number, b: number): number {
  return a + b;
}
function* count() {}
const bound = add.bind(null, 1);
console.log(bound.name, bound.bind(null).name, bound.length, bound, count);
console.log(add.constructor.name, count.constructor.name, add.constructor === bound.constructor);

const SETTLED = "settled";
const keys = ["a", "b"];
const actions = { [SETTLED]: () => 1, [keys[0]]: () => 2, [keys[1]]() {}, [keys[1] + 1]: add };
console.log(actions, Object.keys(actions[keys[0]]));

// The library's functions have the standard's names and lengths.
const library = [
  Math.pow,
  Math.max,
  Math.abs,
  parseInt,
  Object.keys,
  Object.assign,
  Number.isInteger,
  String,
];
for (const fn of [...library, [1].slice, [1].map, "".padStart, new Map().set, Map, RangeError])
  console.log(fn.name, fn.length);
