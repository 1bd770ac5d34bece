// Endless sequences, and tasks that take turns.
function* naturals(from = 1) {
  while (true) yield from++;
}
class Stream<T> implements Iterable<T> {
  constructor(private source: () => Iterator<T>) {}
  static of<T>(items: Iterable<T>) {
    return new Stream(() => items[Symbol.iterator]());
  }
  [Symbol.iterator]() {
    return this.source();
  }
  map<U>(fn: (item: T) => U): Stream<U> {
    const self = this;
    return new Stream(function* () {
      for (const item of self) yield fn(item);
    });
  }
  filter(keep: (item: T) => boolean): Stream<T> {
    const self = this;
    return new Stream(function* () {
      for (const item of self) if (keep(item)) yield item;
    });
  }
  take(count: number): T[] {
    const taken: T[] = [];
    for (const item of this) if (taken.push(item) === count) break;
    return taken;
  }
}
function* primes(): Generator<number> {
  const multiples = new Map<number, number[]>();
  try {
    for (const n of naturals(2)) {
      const factors = multiples.get(n);
      if (!factors) {
        yield n;
        multiples.set(n * n, [n]);
        continue;
      }
      for (const p of factors) multiples.set(n + p, (multiples.get(n + p) ?? []).concat(p));
      multiples.delete(n);
    }
  } finally {
    console.log("sieve closed with", multiples.size);
  }
}
const countdown = (from: number): Iterable<number> => ({
  [Symbol.iterator]: () => ({
    next: () => (from > 0 ? { value: from--, done: false } : { value: undefined, done: true }),
  }),
});
type Task = Generator<number, string, number>;
function* blink(name: string, period: number, times: number): Task {
  let now = 0;
  for (let i = 0; i < times; i++) {
    now = yield period;
    console.log(`${now}: ${name}`);
  }
  return `${name} ended at ${now}`;
}
function runAll(tasks: Task[]) {
  const waiting = tasks.map((task) => ({ task, wake: 0 }));
  while (waiting.length) {
    const next = waiting.sort((a, b) => a.wake - b.wake)[0];
    const { done, value } = next.task.next(next.wake);
    if (done) {
      console.log(value);
      waiting.shift();
    } else next.wake += value;
  }
}
console.log(
  new Stream(primes)
    .filter((p) => p % 4 === 3)
    .map((p) => `p${p}`)
    .take(6),
);
console.log(
  Stream.of(countdown(4))
    .map((n) => n / 2)
    .take(10),
);
const [first, , third] = naturals(10);
console.log(first, third);
runAll([blink("red", 3, 3), blink("green", 4.5, 2)]);
export {};
