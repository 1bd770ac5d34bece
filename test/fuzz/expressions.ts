// Random expressions. None can panic: a read that may be missing is always one that is ready for it.
import type { Random } from "./random.ts";

/** The names in scope, by what they hold. */
export interface Names {
  readonly numbers: readonly string[];
  /** Places that a number can be assigned to: variables and fields. */
  readonly targets: readonly string[];
  readonly arrays: readonly string[];
  readonly typedArrays: readonly string[];
  readonly objects: readonly string[];
  readonly functions: readonly string[];
  /** Of type `number | string | null | undefined`. */
  readonly unions: readonly string[];
  readonly maps: readonly string[];
}

const EDGES = [
  2 ** 31 - 1,
  -(2 ** 31),
  2 ** 31,
  2 ** 32 - 1,
  2 ** 32,
  2 ** 30,
  -(2 ** 30) - 1,
  2 ** 53 - 1,
  65536,
  46341,
  255,
  1e9,
];
const ODDITIES = [
  "-0",
  "0 / 0",
  "Infinity",
  "-Infinity",
  "0.5",
  "-0.5",
  "-2.5",
  "1.5",
  "0.1",
  "1e21",
  "2147483647.5",
];
const OPERATORS = ["+", "+", "+", "-", "-", "*", "*", "%", "/", "&", "|", "^", "<<", ">>", ">>>"];
const COMPARISONS = ["<", "<=", ">", ">=", "===", "!=="];
const ROUNDINGS = ["floor", "floor", "ceil", "trunc", "round", "abs", "sign", "clz32", "fround"];

export class Expressions {
  constructor(
    private readonly random: Random,
    /** How often a constant is other than a small integer. With few, most values can be narrowed. */
    private readonly wildness: number,
  ) {}

  constant(): string {
    const { random } = this;
    if (!random.chance(this.wildness)) return `(${random.below(14) - 3})`;
    return `(${random.chance(0.7) ? random.pick(EDGES) - random.below(2) : random.pick(ODDITIES)})`;
  }

  operator(): string {
    return this.random.pick(OPERATORS);
  }

  /** A small whole number that is not negative, whatever it is made from. */
  index(names: Names): string {
    return `(${this.number(names, 1)} & ${this.random.pick([1, 3, 7])})`;
  }

  number(names: Names, depth: number): string {
    const { random } = this;
    if (depth <= 0 || random.chance(0.15)) {
      return names.numbers.length > 0 && random.chance(0.7) ? random.pick(names.numbers) : this.constant();
    }
    const sub = () => this.number(names, depth - 1);
    const using = (list: readonly string[], make: (name: string) => string) => () =>
      list.length > 0 ? make(random.pick(list)) : sub();
    const binary = () => `(${sub()} ${this.operator()} ${sub()})`;
    return random.oneOf(
      binary,
      binary,
      binary,
      () => `(${sub()} ${this.operator()} ${this.constant()})`,
      () =>
        `((${sub()} ${random.pick(["+", "-", "*", "/", "%"])} ${sub()}) ${random.pick(["| 0", ">>> 0", "& 1023"])})`,
      () => `(${random.pick(["-", "~"])}${sub()})`,
      () => `Math.${random.pick(ROUNDINGS)}(${sub()})`,
      () => `Math.floor(${sub()} / ${this.constant()})`,
      () => `Math.${random.pick(["min", "max", "imul"])}(${sub()}, ${sub()})`,
      () => `(${this.condition(names, depth - 1)} ? ${sub()} : ${sub()})`,
      using(
        names.targets,
        (target) =>
          `(${random.pick([`${target}++`, `--${target}`, `${target} ${this.operator()}= ${sub()}`])})`,
      ),
      using([...names.arrays, ...names.typedArrays], (array) => `(${array}[${sub()}] ?? ${sub()})`),
      using(names.arrays, (array) =>
        random.pick([`${array}.length`, `(${array}.pop() ?? 1)`, `${array}.indexOf(${sub()})`]),
      ),
      using(names.typedArrays, (array) => `${array}[${this.index(names)}]`),
      using(names.objects, (object) =>
        random.pick([
          `${object}.x`,
          `${object}.y`,
          `(${object}.z ?? ${sub()})`,
          `(${object}.next?.x ?? 2)`,
          `${object}.step(${sub()})`,
        ]),
      ),
      using(names.functions, (fn) => `${fn}(${sub()}, ${sub()})`),
      using(names.unions, (union) => `measure(${union})`),
      using(names.maps, (map) => `(${map}.get(${sub()}) ?? ${map}.size)`),
    );
  }

  condition(names: Names, depth: number): string {
    const { random } = this;
    // The cast keeps the checker from refusing a comparison that it can decide.
    const comparison = () =>
      `(${this.number(names, depth)} as number) ${random.pick(COMPARISONS)} ${this.number(names, depth - 1)}`;
    if (depth <= 0) return comparison();
    const sub = () => this.condition(names, depth - 1);
    return random.oneOf(
      comparison,
      comparison,
      () => `(${sub()} ${random.pick(["&&", "||"])} ${sub()})`,
      () => `!(${sub()})`,
      () => `!(${this.number(names, depth)} * 1)`,
      () =>
        names.objects.length > 0
          ? `(${random.pick(names.objects)} as Thing) === ${random.pick(names.objects)}`
          : sub(),
      () =>
        names.unions.length > 0
          ? `(${random.pick(names.unions)} as Mixed) === (${this.union(names)} as Mixed)`
          : sub(),
    );
  }

  union(names: Names): string {
    const number = () => this.number(names, 1);
    return this.random.oneOf(
      number,
      number,
      () => "null",
      () => "undefined",
      () => `"s" + ${this.index(names)}`,
      () => '"s1"',
    );
  }
}
