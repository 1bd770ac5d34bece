// Freezing one object leaves others of its shape free to change.
const make = (x: number) => ({ x, list: [x] });
const [fixed, free] = [1, 2].map(make);
console.log(
  Object.freeze(fixed) === fixed,
  Object.isFrozen(fixed),
  Object.isFrozen(free),
  Object.isFrozen(3),
);
free.x = 5;
fixed.list.push(2);
Object.freeze(fixed.list);
free.list[1] = 7;
const copy = { ...fixed, list: fixed.list.concat(3) };
copy.x++;
console.log(
  fixed,
  free,
  copy,
  Object.isFrozen(fixed.list),
  Object.isFrozen(copy.list),
  fixed.list.toSorted(),
);
const table: Record<string, number> = Object.freeze({ a: 1 });
console.log(Object.keys(table).map((key) => table[key]));
export {};
