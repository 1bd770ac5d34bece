// Makes a program from a seed. It always ends, never panics, and prints all that it computed.
import { Expressions, type Names } from "./expressions.ts";
import { Random } from "./random.ts";
import { Sweeps } from "./sweeps.ts";

const TYPED_ARRAYS = [
  "Int32Array",
  "Uint32Array",
  "Uint8Array",
  "Int8Array",
  "Uint8ClampedArray",
  "Int16Array",
  "Float64Array",
  "Float32Array",
];
const NO_NAMES: Names = {
  numbers: [],
  targets: [],
  arrays: [],
  typedArrays: [],
  objects: [],
  functions: [],
  predicates: [],
  unions: [],
  maps: [],
  holders: [],
  sparse: [],
};

const PRELUDE = `type Mixed = number | string | null | undefined;
interface Thing { x: number; y: number; z?: number; next: Thing | null; step(by: number): number; readonly ticket: number; hook?: (by: number) => number }
let effects = 0;
const pass = (value: number): number => value;
const short = (value: unknown) => (typeof value === "string" ? value.slice(-6) : value) as number;
const show = (value: unknown): void => console.log(typeof value === "object" && value !== null ? "object" : value);
function measure(value: Mixed): number {
  return typeof value === "string" ? value.length : value === null ? -1 : (value ?? -2);
}`;

function adding(names: Names, more: Partial<Names>): Names {
  const lists = Object.entries(more).map(([kind, list]) => [
    kind,
    [...(names[kind as keyof Names] as string[]), ...(list as string[])],
  ]);
  return { ...names, ...Object.fromEntries(lists) };
}

class Writer {
  private readonly expressions: Expressions;
  private count = 0;
  private readonly classes: string[] = [];

  constructor(private readonly random: Random) {
    this.expressions = new Expressions(random, random.pick([0, 0.05, 0.2, 0.5]), random.chance(0.3));
  }

  private fresh(stem: string): string {
    return `${stem}${this.count++}`;
  }

  private number(names: Names, depth = 2): string {
    return this.expressions.number(names, depth);
  }

  private thing(names: Names): string {
    const { random } = this;
    const value = () => this.number(names, 1);
    if (this.classes.length > 0 && random.chance(0.5)) return `new ${random.pick(this.classes)}(${value()})`;
    if (names.objects.length > 0 && random.chance(0.3)) return random.pick(names.objects);
    const next = names.objects.length > 0 && random.chance(0.5) ? random.pick(names.objects) : "null";
    const fields = [
      `x: ${value()}`,
      `y: ${value()}`,
      `next: ${next}`,
      `step(by) { return this.x ${this.expressions.operator()}= by; }`,
      "get ticket() { return ++effects; }",
    ];
    if (random.chance(0.3)) fields.push(`z: ${value()}`);
    if (random.chance(0.2)) fields.push(`hook: (by) => by - ${this.expressions.constant()}`);
    return `{ ${fields
      .map((field) => ({ field, order: random.next() }))
      .sort((a, b) => a.order - b.order)
      .map(({ field }) => field)
      .join(", ")} }`;
  }

  private declareClass(names: Names): string {
    const name = this.fresh("Class");
    const fields = ["this.x", "this.y"];
    const inside = adding(
      { ...names, functions: [], objects: [] },
      { numbers: [...fields, "by"], targets: fields },
    );
    const step = `step(by: number): number { ${this.change(inside)} return ${this.number(inside)}; }`;
    const parent = this.classes.at(-1);
    this.classes.push(name);
    const { random, expressions } = this;
    const ticket = `get ticket(): number { return this.y = ${parent ? "super.ticket" : "++effects"} & 7; }`;
    // A field is defined after its parent's constructor has run, which may have looked at it or set it.
    const field = random.pick([
      `z?: number = ${expressions.constant()};`,
      this.classes.length === 2 ? "z?: number;" : "",
      "z?: number = this.x;",
      "y = effects;",
      "",
    ]);
    if (parent) {
      const written = `constructor(x: number) { super(${this.number({ ...names, functions: [], objects: [] }, 1)}); this.x = x; }`;
      const members = [field, step, random.chance(0.5) ? ticket : "", random.chance(0.3) ? written : ""];
      return `class ${name} extends ${parent} { ${members.join(" ")} }`;
    }
    const early = random.pick([
      "",
      "",
      "show((this as Thing).z);",
      "(this as Thing).z = x;",
      'show("z" in this);',
    ]);
    return `class ${name} { y: number = ${expressions.constant()}; next: Thing | null = null; #uses = 0; constructor(public x: number) { ${early} } ${step} ${ticket.replace("this.y =", "this.#uses +=")} }`;
  }

  private declareFunction(names: Names, depth: number): [string, Partial<Names>] {
    const name = this.fresh("f");
    const [a, b] = [this.fresh("a"), this.fresh("b")];
    const inside = adding(names, { numbers: [a, b], targets: [a] });
    const body = `{ ${this.statements(inside, this.random.below(3), depth - 1, false).text} return ${this.number(inside)}; }`;
    const signature = `(${a}: number, ${b}: number): number`;
    return [
      this.random.chance(0.5)
        ? `function ${name}${signature} ${body}`
        : `const ${name} = ${signature} => ${body};`,
      { functions: [name] },
    ];
  }

  private declarePredicate(names: Names): [string, Partial<Names>] {
    const name = this.fresh("is");
    const test = () =>
      this.expressions.condition({ ...names, numbers: ["a", "b"], targets: ["a"] }, this.random.below(2));
    const body = this.random.oneOf(
      () => `${test()} && ${test()} && ${test()}`,
      () => `${test()} || ${test()}`,
      () => `{ if (${test()}) return false; return ${test()}; }`,
    );
    return [`const ${name} = (a: number, b: number): boolean => ${body};`, { predicates: [name] }];
  }

  private declaration(names: Names, depth: number): [string, Partial<Names>] {
    const { random } = this;
    const name = this.fresh("v");
    const list = (count: number) => Array.from({ length: count }, () => this.number(names, 1)).join(", ");
    const variable = (): [string, Partial<Names>] => [
      `let ${name}: number = ${this.number(names)};`,
      { numbers: [name], targets: [name] },
    ];
    const array = () =>
      names.arrays.length > 0 && random.chance(0.5)
        ? random.pick(names.arrays) +
          random.pick([
            "",
            ".slice(1)",
            `.map((item) => item ${this.expressions.operator()} ${this.expressions.constant()})`,
          ])
        : random.pick([
            `[${list(random.below(4))}]`,
            `new Array<number>(${random.below(20)}).fill(${list(1)})`,
          ]);
    return random.oneOf<[string, Partial<Names>]>(
      variable,
      variable,
      variable,
      () => [`const ${name}: number[] = ${array()};`, { arrays: [name] }],
      () => [`const ${name} = new ${random.pick(TYPED_ARRAYS)}(8);`, { typedArrays: [name] }],
      () => [
        `let ${name}: Thing = ${this.thing(names)};`,
        { objects: [name], targets: [`${name}.x`, `${name}.y`] },
      ],
      () => [`let ${name}: number = ${this.expressions.maybe(names, 1)};`, { holders: [name] }],
      () => [
        `const ${name} = { held: ${this.expressions.maybe(names, 1)} as number };`,
        { holders: [`${name}.held`] },
      ],
      () => [
        `const ${name}: number[] = ${random.pick([`[${list(random.below(4))}]`, `new Array(${random.below(12)})`])};`,
        { sparse: [name] },
      ],
      () => [`let ${name} = ${this.expressions.union(names)} as Mixed;`, { unions: [name] }],
      () =>
        random.chance(0.3) ? [`const ${name} = new Map<number, number>();`, { maps: [name] }] : variable(),
      () => (depth > 0 ? this.declareFunction(names, depth) : variable()),
    );
  }

  private loop(names: Names, depth: number): string {
    const { random } = this;
    const i = this.fresh("i");
    const body = () =>
      `{ ${this.statements(adding(names, { numbers: [i, i] }), 1 + random.below(3), depth - 1, true).text} }`;
    const start = random.pick([0, 0, 0, -2, 2 ** 31 - 3, -(2 ** 31) - 2, 2 ** 32 - 2]);
    return random.oneOf(
      () => `for (let ${i} = ${start}; ${i} ${random.pick(["<", "<="])} ${start + 4}; ${i}++) ${body()}`,
      () =>
        `for (let ${i} = ${this.expressions.index(names)}; ${i} >= 0; ${i} -= ${1 + random.below(2)}) ${body()}`,
      () => `for (let ${i} = 0; ${i} < 5 && ${this.expressions.condition(names, 0)}; ${i}++) ${body()}`,
      () =>
        `for (const ${i} of ${names.arrays.length > 0 ? `${random.pick(names.arrays)}.slice(0, 4)` : "[1, 2]"}) ${body()}`,
      () =>
        `for (const ${i} of (function* () { for (let k = 0; k < 3; k++) yield k * ${this.expressions.constant()}; })()) ${body()}`,
    );
  }

  private change(names: Names): string {
    const { random, expressions } = this;
    const value = () => this.number(names);
    const using = (list: readonly string[], make: (name: string) => string) => () =>
      list.length > 0 ? make(random.pick(list)) : `show(${value()});`;
    const assign = using(names.targets, (target) => {
      // Text that is added to itself in a loop would grow without bound.
      const cut = expressions.isUnchecked ? `${target} = short(${target});` : "";
      return `${target} ${random.chance(0.5) ? expressions.operator() : ""}= ${value()}; ${cut}`;
    });
    return random.oneOf(
      assign,
      assign,
      assign,
      using(names.targets, (target) => {
        const [limit, between] = [expressions.constant(), random.chance(0.5) ? this.change(names) : ""];
        const cut = expressions.isUnchecked ? `${target} = short(${target});` : "";
        const test = `(${target} as number) ${random.pick([">", "<", ">="])} ${limit}`;
        return `{ ${target} ${random.pick(["+", "-"])}= ${this.number(names, 0)}; ${between} if (${test}) ${target} = ${limit}; ${cut} }`;
      }),
      using(names.arrays, (array) =>
        random.pick([`${array}.push(${value()});`, `${array}.unshift(${value()});`, `${array}.shift();`]),
      ),
      using(
        names.arrays,
        (array) =>
          `{ const item: number = ${value()}; ${array}[Math.min(${array}.length, ${random.below(4)})] = item; }`,
      ),
      using(
        names.typedArrays,
        (array) => `${array}[${random.chance(0.7) ? expressions.index(names) : value()}] = ${value()};`,
      ),
      using(names.objects, (object) =>
        random.pick([
          `${object} = ${this.thing(names)};`,
          `${object}.z = ${value()};`,
          `${object}.next = ${this.thing(names)};`,
        ]),
      ),
      using(names.holders, (holder) => `${holder} = ${expressions.maybe(names, 1)};`),
      using(names.sparse, (array) =>
        random.pick([
          `${array}[${expressions.index(names)}] = ${expressions.maybe(names, 1)};`,
          `${array}.${random.pick(["push", "unshift"])}(${expressions.maybe(names, 1)});`,
          `[${array}[0], ${array}[${expressions.index(names)}]] = [${array}[2], ${array}[0]];`,
          ...names.targets.map((target) => `${target} &= 7; ${array}[${target}++] = ${value()};`).slice(-1),
          `delete ${array}[${expressions.index(names)}];`,
          `for (const item of ${array}) show(item);`,
        ]),
      ),
      using(names.unions, (union) => `${union} = ${expressions.union(names)} as Mixed;`),
      using(names.maps, (map) =>
        random.pick([`${map}.set(${value()}, ${value()});`, `${map}.delete(${value()});`]),
      ),
    );
  }

  private statement(names: Names, depth: number, inLoop: boolean): string {
    const { random } = this;
    const test = () => this.expressions.condition(names, 1);
    if (inLoop && random.chance(0.1)) return `if (${test()}) ${random.pick(["break", "continue"])};`;
    if (depth <= 0 || random.chance(0.5)) return this.change(names);
    const block = (isCaught = names.isCaught) =>
      this.statements({ ...names, isCaught }, 1 + random.below(2), depth - 1, inLoop).text;
    const caught = () =>
      `catch (error) { show(error instanceof TypeError ? error.name : error); ${block()} }`;
    return random.oneOf(
      () => `if (${test()}) { ${block()} } else { ${block()} }`,
      () => this.loop(names, depth),
      () => this.loop(names, depth),
      () =>
        `switch (${this.expressions.index(names)}) { case 0: { ${block()} } case 1: { ${block()} } break; case 3: default: { ${block()} } }`,
      () =>
        `try { ${block(true)} if (${test()}) throw ${this.number(names, 1)}; ${block(true)} } ${caught()} finally { ${block()} }`,
    );
  }

  statements(
    outer: Names,
    count: number,
    depth: number,
    inLoop: boolean,
    declaring = 0.25,
  ): { text: string; names: Names } {
    let names = outer;
    const lines = Array.from({ length: count }, () => {
      if (!this.random.chance(declaring)) return this.statement(names, depth, inLoop);
      const [text, more] = this.declaration(names, depth);
      names = adding(names, more);
      return text;
    });
    return { text: lines.join("\n"), names };
  }

  program(): string {
    const { random } = this;
    const [predicate, predicates] = this.declarePredicate(NO_NAMES);
    const globals = this.statements(adding(NO_NAMES, predicates), 1, 0, false, 1);
    const classes = Array.from({ length: random.below(3) }, () => this.declareClass(globals.names));
    const locals = this.statements(globals.names, 4, 2, false, 1);
    const { text, names } = this.statements(locals.names, 4, 2, false, 0.1);
    const shown = [
      ...names.numbers,
      ...names.unions,
      ...names.holders,
      ...names.sparse.flatMap((array) => [`${array}.length`, `${array}[0]`, `1 in ${array}`, `${array}[2]`]),
      "effects",
      ...names.objects.flatMap((object) => [`${object}.x`, `${object}.y`, `${object}.z`]),
      ...[...names.arrays, ...names.typedArrays].flatMap((array) => [
        `${array}.length`,
        `${array}[0] ?? 0`,
        `${array}[1] ?? 0`,
      ]),
    ];
    const sweep = random.chance(0.4) ? new Sweeps(random, this.expressions).block(names) : "";
    const body = [locals.text, text, sweep, ...shown.map((value) => `show(${value});`)].join("\n");
    // Code that runs once, code that runs again and a module's own code are all compiled differently.
    const run = random.pick([
      body,
      `function main(): void {\n${body}\n}\nmain();`,
      `function main(): void {\n${body}\n}\nmain();\nmain();`,
    ]);
    return [
      this.expressions.isUnchecked ? "// @ts-nocheck" : "",
      PRELUDE,
      predicate,
      globals.text,
      ...classes,
      run,
      "export {};\n",
    ].join("\n");
  }
}

export function programOf(seed: number): string {
  return new Writer(new Random(seed)).program();
}
