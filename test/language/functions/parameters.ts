function describe(a: number, b = a * 2, c?: string, ...rest: number[]): string {
  return `${a} ${b} ${c} [${rest}]`;
}
const triple: [number, number, string] = [7, 8, "t"];
console.log(
  describe(1),
  describe(1, undefined, "c"),
  describe(1, 0, "c", 4, 5),
  describe(...triple, ...[9], 10),
);
const add = (x: number, y: number) => x + y;
const pair: [number, number] = [1.5, 2];
console.log(add(...pair), Math.max(...pair, 0), Math.min(...new Set([3, 2])));
const fresh = (list: number[] = []) => list.push(1);
console.log(fresh(), fresh());
const fewer: (a: number, b: number) => number = () => 9;
const more: () => unknown = (extra?: number) => extra;
console.log(fewer(1, 2), more());
function overloaded(value: number): number;
function overloaded(value: string): string;
function overloaded(value: number | string): number | string {
  return typeof value === "number" ? value + 1 : value + "!";
}
console.log(overloaded(1), overloaded("a"));
