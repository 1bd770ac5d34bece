// Currying, composition, options and linked lists, with no classes and no loops.
type Fn<A, B> = (a: A) => B;
const pipe =
  <T>(...fns: Fn<T, T>[]): Fn<T, T> =>
  (x) =>
    fns.reduce((value, fn) => fn(value), x);
const compose =
  <A, B, C>(g: Fn<B, C>, f: Fn<A, B>) =>
  (a: A) =>
    g(f(a));
const curry =
  <A, B, C>(fn: (a: A, b: B) => C) =>
  (a: A) =>
  (b: B) =>
    fn(a, b);
const range = (from: number, to: number) => Array.from({ length: to - from }, (_, i) => from + i);
const zip = <A, B>(as: A[], bs: B[]) => as.slice(0, bs.length).map((a, i): [A, B] => [a, bs[i]]);
const chunk = <T>(items: T[], size: number): T[][] =>
  items.length ? [items.slice(0, size), ...chunk(items.slice(size), size)] : [];
const groupBy = <T>(items: T[], key: Fn<T, string>) =>
  items.reduce<Record<string, T[]>>(
    (groups, item) => ({ ...groups, [key(item)]: [...(groups[key(item)] ?? []), item] }),
    {},
  );
function memoise<A, B>(fn: Fn<A, B>): Fn<A, B> {
  const seen = new Map<A, B>();
  return (a) => (seen.has(a) ? seen.get(a)! : seen.set(a, fn(a)).get(a)!);
}
type Option<T> = { some: true; value: T } | { some: false };
const some = <T>(value: T): Option<T> => ({ some: true, value });
const none: Option<never> = { some: false };
const flatMap = <A, B>(option: Option<A>, fn: Fn<A, Option<B>>): Option<B> =>
  option.some ? fn(option.value) : none;
const orElse = <T>(option: Option<T>, fallback: T) => (option.some ? option.value : fallback);
type List<T> = null | readonly [T, List<T>];
const listOf = <T>(...items: T[]): List<T> => items.reduceRight<List<T>>((tail, head) => [head, tail], null);
const fold = <T, R>(list: List<T>, start: R, fn: (sum: R, item: T) => R): R =>
  list ? fold(list[1], fn(start, list[0]), fn) : start;
const mapList = <A, B>(list: List<A>, fn: Fn<A, B>): List<B> => list && [fn(list[0]), mapList(list[1], fn)];
const quicksort = ([pivot, ...rest]: number[]): number[] =>
  pivot === undefined
    ? []
    : [...quicksort(rest.filter((x) => x < pivot)), pivot, ...quicksort(rest.filter((x) => x >= pivot))];
const permutations = <T>(items: T[]): T[][] =>
  items.length <= 1
    ? [items]
    : items.flatMap((item, i) => permutations(items.toSpliced(i, 1)).map((rest) => [item, ...rest]));

const add = curry((a: number, b: number) => a + b);
const collatz: Fn<number, number> = memoise((n: number) =>
  n === 1 ? 0 : 1 + collatz(n % 2 ? 3 * n + 1 : n / 2),
);
const parse = (text: string): Option<number> =>
  Number.isNaN(parseFloat(text)) ? none : some(parseFloat(text));
const root = (x: number): Option<number> => (x < 0 ? none : some(Math.sqrt(x)));
console.log(pipe(add(1), (x) => x * x, add(-0.5))(4));
console.log(
  compose(
    (text: string) => text.length,
    (n: number) => n.toString(2),
  )(1000),
);
console.log(zip(range(1, 5), ["a", "b", "c"]), chunk(range(0, 7), 3));
console.log(groupBy(["pear", "fig", "plum", "apple", "date"], (fruit) => String(fruit.length)));
console.log(Math.max(...range(1, 500).map(collatz)));
console.log(["2.25", "-4", "x"].map((text) => orElse(flatMap(parse(text), root), -1)));
console.log(
  fold(
    mapList(listOf(1, 2, 3), (n) => "*".repeat(n)),
    "",
    (all, stars) => `${all}[${stars}]`,
  ),
);
console.log(
  quicksort([5, 3, 9, -1, 3, 0.5]),
  permutations([..."abc"]).map((letters) => letters.join("")),
);
export {};
