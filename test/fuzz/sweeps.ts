// Random loops like a game's: long enough to be unrolled, over positions that are moved, rounded and tested.
import type { Expressions, Names } from "./expressions.ts";
import type { Random } from "./random.ts";

const STARTS = [
  "0",
  "-0",
  "0.5",
  "7.25",
  "19.999999999999996",
  "20",
  "-0.25",
  "-40",
  "319.5",
  "320",
  "131072",
  "6e5",
];
const ODD_STARTS = ["0 / 0", "Infinity", "-Infinity", "1e-9", "-1e-9", "2 ** 31", "-(2 ** 19) - 1", "1e200"];
const LIMITS = ["0", "0", "1", "5", "20", "320", "0.5", "131072"];
const ORDERS = ["<", "<=", ">", ">="];

export class Sweeps {
  constructor(
    private readonly random: Random,
    private readonly expressions: Expressions,
  ) {}

  private start(isWhole: boolean): string {
    const value = this.random.pick(this.random.chance(0.1) ? ODD_STARTS : STARTS);
    return isWhole ? `Math.trunc(${value})` : value;
  }

  private value(places: readonly string[], depth: number): string {
    const { random } = this;
    if (depth === 0) return random.chance(0.8) ? random.pick(places) : random.pick(LIMITS);
    const sub = () => this.value(places, random.below(depth));
    const rounded = () => `Math.${random.pick(["floor", "floor", "trunc", "ceil", "round"])}`;
    return random.oneOf(
      () => `(${sub()} ${random.pick(["+", "-", "*"])} ${sub()})`,
      () => `(${sub()} ${random.pick(["+", "-", "*"])} ${sub()})`,
      () => `${rounded()}(${sub()}${random.pick(["", " / 16", " / 20", " * 0.25", " / 3"])})`,
      () => `(${sub()} % ${random.pick([3, 8, 20])})`,
      () => `(grid[${rounded()}(${sub()} / 20) * 4 + ${rounded()}(${sub()})] ?? -1)`,
    );
  }

  private test(places: readonly string[]): string {
    const { random } = this;
    const [a, b] = [this.value(places, random.below(3)), this.value(places, random.below(2))];
    const [low, high] = [random.pick(["0", "0", "1", "5"]), random.pick(["20", "320", "131072"])];
    const first = random.below(4);
    const cases = [0, 1, 2, 3].map((step) => first + step * (1 + (first & 1)));
    return random.oneOf(
      () => `(${a} as number) ${random.pick([...ORDERS, "===", "!=="])} ${random.pick(LIMITS)}`,
      () => `${a} ${random.pick(["<", "<="])} ${low} || ${a} ${random.pick([">", ">="])} ${high}`,
      () => `${a} ${random.pick(["<", "<="])} ${high} && ${a} ${random.pick([">", ">="])} ${low}`,
      () => `Math.sqrt(${a} * ${a} + ${b} * ${b}) ${random.pick(ORDERS)} ${this.value(places, 0)}`,
      () => cases.map((each) => `(${a} | 0) === ${each}`).join(" || "),
    );
  }

  private statement(places: readonly string[], targets: readonly string[]): string {
    const { random } = this;
    const change = () =>
      `${random.pick(targets)} ${random.pick(["=", "+=", "-="])} ${this.value(places, 2)};`;
    return random.oneOf(
      change,
      change,
      () => `if (${this.test(places)}) { ${change()} }`,
      () => `if (${this.test(places)}) { ${change()} } else if (${this.test(places)}) { ${change()} }`,
      () => `if (${this.test(places)}) ${random.pick(["continue", "continue", "break"])};`,
      () => {
        const centre = `Math.floor(${random.pick(places)}) % 8`;
        return `for (let c = ${centre}, k = c - 1; k <= c + 1; k++) total += grid[k] ?? 0.5;`;
      },
      () => {
        const count = `row.length - ${random.pick([4, 8, 11, 12])}`;
        const [first, test, next] = random.pick([
          ["0", `k < ${count}`, "k++"],
          [count, "k >= 1", "k--"],
        ]);
        const stride = random.pick(["1", "-1", "2", "-3", "2 ** 30", "grid[1] & 7"]);
        const index = random.pick(["at", "at + 1", "at * 2", "9 - at"]);
        return `for (let k = ${first}, at = ${random.pick(places)} & 15; ${test}; ${next}, at = (at + (${stride})) | 0)
          total += grid[${index}] ?? 0.5;`;
      },
    );
  }

  /** A block of its own, which prints all that it made. An object may stand twice in a row in its list. */
  block(names: Names): string {
    const { random } = this;
    const isWhole = random.chance(0.3);
    const starts = Array.from({ length: 12 }, () => this.start(isWhole)).join(", ");
    const [loop, own] = random.pick<[string, string[]]>([
      ["for (const p of list)", ["p.x", "p.y"]],
      ["for (let i = list.length - 1; i > 0; i--)", ["list[i].x", "list[i].y", "list[i - 1].x"]],
      ["for (let i = 0; i < row.length - 1; i++)", ["row[i]", "row[i + 1]"]],
    ]);
    const targets = [...own, ...own, "total", "other.x"];
    const places = [...targets, "step"];
    const body = Array.from({ length: 1 + random.below(3) }, () => this.statement(places, targets));
    return `{
      const step: number = +${isWhole ? this.start(true) : this.expressions.number(names, 0)};
      const row: number[] = [${starts}];
      const grid = Array.from({ length: 16 }, (_, i) => i * 3);
      const other = { x: step, y: row[0] };
      const list = [other];
      row.forEach((x, i) => {
        const p = { x, y: x + i };
        list.push(p);
        if (i % ${2 + random.below(3)} === 1) list.push(${random.pick(["p", "p", "other"])});
      });
      let total = ${this.start(isWhole)};
      ${loop} { ${body.join(" ")} }
      show(total);
      for (const { x, y } of list) { show(x); show(y); }
      for (const each of row) show(each);
    }`;
  }
}
