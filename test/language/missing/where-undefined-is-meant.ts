function swap<T>(items: T[], a: number, b: number): void {
  const held = items[a];
  items[a] = items[b];
  items[b] = held;
}
const slots: (number | undefined)[] = [1, undefined];
swap(slots, 0, 1);
console.log(slots);
const blanks = Array.from({ length: 2 });
swap(blanks, 0, 1);
const first = <T>(items: readonly T[]): T => items[0];
console.log(`${first(blanks)} ${first([undefined, 1])} ${first([null])}`);
const loose: any[] = [undefined, 2];
const copy: any[] = [];
for (const value of loose) copy.push(value);
console.log(copy.map((value) => `${value}`).join());
const describe = (label: string, count?: number) => `${label} ${count}`;
console.log(describe("absent", [1][3]), String([1][3]), Number([1][3]));
function* each<T>(items: T[]) {
  for (let i = 0; i < items.length; i++) yield items[i];
}
for (const value of each([undefined, "a"])) console.log(`${value}`);
const wrap = <T>(...values: T[]) => values.map((value) => `<${value}>`).join("");
console.log(wrap(undefined, 1), wrap(...new Map([[1, undefined]]).values()));
