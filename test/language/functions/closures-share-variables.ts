function counter(start: number) {
  let count = start;
  return { up: () => ++count, add: (amount: number) => () => (count += amount), read: () => count };
}
const [a, b] = [counter(0), counter(100)];
a.up();
a.add(0.5)();
b.up();
console.log(a.read(), b.read());

function later(value: number): number {
  value += 1;
  const before = () => value;
  const read = () => declaredLater + before();
  const declaredLater = 10;
  value += 1;
  return read();
}
console.log(later(1));

function findFirst(values: number[]): number | null {
  let found: number | null = null;
  values.forEach((value) => (found ??= value));
  return found;
}
console.log(findFirst([4, 5]), findFirst([]));
