// Random expressions. In a checked program none can panic, as a value that may be missing goes only where Node's
// result is promised. In an unchecked one, a `number` may be missing or of any type.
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
  /** Functions that test two numbers. */
  readonly predicates: readonly string[];
  /** Of type `number | string | null | undefined`. */
  readonly unions: readonly string[];
  readonly maps: readonly string[];
  /** Places that are typed as numbers, and may hold a missing value. */
  readonly holders: readonly string[];
  /** Arrays that may hold one. */
  readonly sparse: readonly string[];
  /** Whether a `catch` is around, so that a check may fail. */
  readonly isCaught?: boolean;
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
const LIES = [
  '"3"',
  '""',
  '"a"',
  "true",
  "false",
  "null",
  "undefined",
  "[2]",
  "{ valueOf: () => ++effects }",
];
const BIT_OPERATORS = ["&", "|", "^", "<<", ">>", ">>>"];
const OPERATORS = ["+", "+", "+", "-", "-", "*", "*", "%", "/", "&", "|", "^", "<<", ">>", ">>>"];
const COMPARISONS = ["<", "<=", ">", ">=", "===", "!==", "==", "!="];
const ROUNDINGS = ["floor", "floor", "ceil", "trunc", "round", "abs", "sign", "clz32", "fround"];

export class Expressions {
  constructor(
    private readonly random: Random,
    /** How often a constant is other than a small integer. With few, most values can be narrowed. */
    private readonly wildness: number,
    readonly isUnchecked: boolean,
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

  /** A value that is typed as a number, and may be missing. */
  maybe(names: Names, depth: number): string {
    const { random } = this;
    const arrays = [...names.arrays, ...names.typedArrays, ...names.sparse, ...names.sparse];
    const index = () =>
      depth > 0 && random.chance(0.2) ? this.maybe(names, depth - 1) : this.number(names, depth);
    return random.oneOf(
      () => (arrays.length > 0 ? `${random.pick(arrays)}[${index()}]` : `[1, 2][${index()}]`),
      () =>
        arrays.length > 0 ? `${random.pick(arrays)}[${this.index(names)}]` : `[0.5][${this.index(names)}]`,
      () => (names.holders.length > 0 ? random.pick(names.holders) : `pass(${this.number(names, depth)})`),
      () => (names.objects.length > 0 ? `${random.pick(names.objects)}.z!` : `pass(${this.maybe(names, 0)})`),
      () =>
        names.maps.length > 0
          ? `${random.pick(names.maps)}.get(${this.number(names, 0)})!`
          : `pass(${this.constant()})`,
    );
  }

  /** Arithmetic on such values, for a test, a comparison or a bit operator to take. */
  tested(names: Names, depth: number): string {
    const { random } = this;
    if (depth <= 0 || random.chance(0.3))
      return random.chance(0.7) ? this.maybe(names, 0) : this.number(names, 0);
    const sub = () => this.tested(names, depth - 1);
    return random.oneOf(
      () => `(${sub()} ${this.operator()} ${sub()})`,
      () => `(${sub()} ${random.pick(["+", "-", "*"])} ${sub()})`,
      () => `(-${sub()})`,
      () => `Math.${random.pick(ROUNDINGS)}(${sub()})`,
      () => `Math.${random.pick(["min", "max"])}(${sub()}, ${sub()})`,
    );
  }

  number(names: Names, depth: number): string {
    const { random } = this;
    if (this.isUnchecked && random.chance(0.08))
      return random.chance(0.3)
        ? `(${random.pick(LIES)} as unknown as number)`
        : this.maybe(names, Math.max(depth - 1, 0));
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
          `${object}.ticket`,
        ]),
      ),
      () => `(${this.tested(names, depth)} ${random.pick(BIT_OPERATORS)} ${this.tested(names, depth - 1)})`,
      () =>
        random.pick([
          `(${this.tested(names, depth)} * ${this.constant()} || ${sub()})`,
          `(${this.maybe(names, depth - 1)} ?? ${sub()})`,
        ]),
      using(names.isCaught ? names.objects : [], (object) =>
        random.pick([
          `${object}.next!.x`,
          `[${object}][${this.index(names)}].y`,
          `${object}.hook!(${sub()})`,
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
      () =>
        `(${this.tested(names, depth)} as number) ${random.pick(COMPARISONS)} ${this.tested(names, depth - 1)}`,
      () => `(${sub()} ${random.pick(["&&", "||"])} ${sub()})`,
      () => `!(${sub()})`,
      () =>
        names.predicates.length > 0
          ? `${random.pick(names.predicates)}(${this.number(names, 0)}, ${this.number(names, 0)})`
          : sub(),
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
