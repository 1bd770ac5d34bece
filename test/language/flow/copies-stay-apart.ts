// One function serves calls of many types, some of which grow after they have begun to share a copy.
const identity = <T>(value: T): T => value;
const half = (n: number) => n / 2;
const twice = (n: number) => n * 2;
let growing = 1;
let steady = 1;
for (let i = 0; i < 40; i++) {
  growing = twice(identity(growing));
  steady = twice(identity(steady)) % 7;
}
console.log(growing, steady, half(steady), identity("s"), identity(null));
function wrap<T>(value: T, depth: number): unknown {
  return depth === 0 ? value : wrap({ inner: [value] }, depth - 1);
}
console.log(wrap(1, 1), wrap("x", 0));
const tasks: (() => void)[] = [];
function later<T>(value: T, turns: number): void {
  if (turns > 0) tasks.push(() => later([value], turns - 1));
  else console.log(value);
}
later(0.5, 2);
while (tasks.length > 0) tasks.shift()!();
function counter(start: number) {
  return { next: () => start++ };
}
const counters = [counter(0), counter(2 ** 31 - 1), counter(0.5)];
console.log([0, 1].flatMap(() => counters.map((each) => each.next())));
function once() {
  const box = { n: 0 };
  return box;
}
const first = once();
const again = () => once();
first.n++;
console.log(first.n, again().n, again() === again());
function collect(...items: number[]) {
  return items;
}
const kept = collect(1, 2);
collect(3).push(4);
console.log(kept, collect(), collect(...kept, 0.5));
const fresh = () => () => 1;
console.log(fresh() === fresh());
export {};
