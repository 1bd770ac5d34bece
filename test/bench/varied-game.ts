// Writes a game of any size from a seed, for timing builds. No two functions are alike, so merging cannot shrink it.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { MersenneTwister19937, Random } from "random-js";

const LINES_IN_A_MODULE = 100;
const WORDS = `ant bat bolt cave coin door ember fang fog gate gem ghost hill ice ivy key lamp lava moss moth
  orb pit rat reef rope rune sand slime spark star thorn tide torch vine wall wasp well wolf`.split(/\s+/);

/** What all modules share, so that their classes and closures meet as they do in a real game. */
const ENGINE = `export class Entity {
  alive = true;
  constructor(public x: number) {}
  update(frame: number): number {
    return this.x + frame;
  }
}
export const world: Entity[] = [];
export function spawn<T extends Entity>(entity: T): T {
  if (world.length < 1000) world.push(entity);
  return entity;
}
const handlers = new Map<string, ((value: number) => number)[]>();
export function on(event: string, handler: (value: number) => number): void {
  handlers.set(event, [...(handlers.get(event) ?? []), handler]);
}
export const emit = (event: string, value: number): number =>
  (handlers.get(event) ?? []).reduce((sum, handler) => sum + handler(value), 0);
`;

type Type = "number" | "string" | "boolean" | "number[]" | "Map<string, number>" | "Set<number>" | Class;
interface Class {
  readonly name: string;
  readonly fields: readonly Variable[];
  readonly methods: string[];
}
interface Variable {
  readonly name: string;
  readonly type: Type;
  readonly many?: "array" | "map";
  readonly constant?: boolean;
}
type Choices<T> = readonly (false | undefined | (() => T))[];

const ENTITY: Class = { name: "Entity", fields: [{ name: "x", type: "number" }], methods: ["update"] };

class Writer {
  private readonly random: Random;
  private names = 0;
  private scope: Variable[] = [];
  /** Functions from a number to a number. */
  private functions: string[] = [];

  constructor(seed: number) {
    this.random = new Random(MersenneTwister19937.seed(seed));
  }

  private int = (low: number, high: number) => this.random.integer(low, high);
  private word = () => this.random.pick(WORDS);
  private name = () => `${this.word()}${this.names++}`;
  private oneOf = <T>(choices: Choices<T>) => (this.random.pick(choices.filter(Boolean)) as () => T)();
  private some = <T>(low: number, high: number, make: () => T) =>
    Array.from({ length: this.int(low, high) }, make);

  private find(test: (variable: Variable) => unknown) {
    const found = this.scope.filter(test);
    return found.length > 0 ? this.random.pick(found) : undefined;
  }

  private named = (type: Type) => this.find((each) => each.type === type && !each.many)?.name;

  private within<T>(variables: readonly Variable[], write: () => T): T {
    const outer = this.scope;
    const fieldsOf = ({ name, type, many }: Variable) =>
      typeof type === "string" || many
        ? []
        : type.fields.map((each) => ({ ...each, name: `${name}.${each.name}` }));
    this.scope = [...outer, ...variables, ...variables.flatMap(fieldsOf)];
    const written = write();
    this.scope = outer;
    return written;
  }

  private number(depth = 2): string {
    const leaf = () => (this.random.bool(0.75) && this.named("number")) || `${this.int(1, 99)}`;
    if (depth === 0) return leaf();
    const inner = () => this.number(depth - 1);
    const [list, map, text] = (["number[]", "Map<string, number>", "string"] as const).map(this.named);
    return this.oneOf([
      leaf,
      () => `${inner()} ${this.random.pick(["+", "-"])} ${inner()}`,
      () => `(${inner()}) * ${this.random.pick(["0.5", "0.25", "2", "0.75"])}`,
      () => `Math.${this.random.pick(["min", "max"])}(${inner()}, ${inner()})`,
      () => `Math.${this.random.pick(["abs", "floor", "round"])}(${inner()}) % ${this.int(3, 60)}`,
      this.functions.length > 0 && (() => `${this.random.pick(this.functions)}(${inner()})`),
      !!list && (() => (this.random.bool() ? `${list}.length` : `(${list}[${this.int(0, 3)}] ?? 0)`)),
      !!map && (() => `(${map}.get(${this.key()}) ?? ${this.int(0, 9)})`),
      !!text && (() => `${text}.length`),
    ]);
  }

  private key = () => (this.random.bool() && this.named("string")) || `"${this.word()}"`;

  private text(): string {
    return this.oneOf([
      () => `\`${this.word()} \${${this.number(1)}}\``,
      () => `\`\${${this.key()}.slice(0, ${this.int(2, 6)})}:${this.word()} \${${this.number(0)}}\``,
      () =>
        `\`\${${this.key()}.padEnd(${this.int(4, 9)})} \${(${this.number(1)}).toFixed(${this.int(0, 2)})}\``,
      () => `${this.test()} ? "${this.word()}" : "${this.word()}"`,
    ]);
  }

  private test(): string {
    const [flag, set, map] = (["boolean", "Set<number>", "Map<string, number>"] as const).map(this.named);
    const compare = () => `${this.number(1)} ${this.random.pick(["<", ">", "<=", ">="])} ${this.number(0)}`;
    return this.oneOf([
      compare,
      compare,
      !!flag && (() => `${flag} || ${compare()}`),
      !!set && (() => `${set}.has(${this.number(0)})`),
      !!map && (() => `${map}.has(${this.key()})`),
    ]);
  }

  private initial(type: Type): string {
    if (typeof type !== "string") return `new ${type.name}(${this.number(1)})`;
    if (type === "number") return this.number(1);
    if (type === "string") return `"${this.word()}"`;
    if (type === "boolean") return `${this.random.bool()}`;
    return type === "number[]" ? `[${this.some(1, 4, () => this.int(0, 50)).join(", ")}]` : `new ${type}()`;
  }

  private block(head: string, variables: readonly Variable[], depth: number): string[] {
    const body = this.within(variables, () => {
      const [statements, sum] = this.statementsAndSum(this.int(1, 3), depth - 1);
      return sum ? [...statements, `tally = (tally + ${sum}) % 1000;`] : statements;
    });
    return [`${head} {`, ...body.map((line) => `  ${line}`), "}"];
  }

  private declare(type: Type, value: string): string[] {
    const name = this.name();
    this.scope.push({ name, type, constant: true });
    return [`const ${name}: ${type as string} = ${value};`];
  }

  private onCollection({ name, type, many }: Variable, depth: number): string[] {
    const [item, other] = [this.name(), this.name()];
    const each: Variable = { name: item, type, constant: true };
    const arrow = (body: () => string) => `(${item}) => ${this.within([each], body)}`;
    const all = many === "map" ? `${name}.values()` : name;
    const loop = depth > 0 && (() => this.block(`for (const ${item} of ${all})`, [each], depth));
    const field = (type as Class).fields[0].name;
    if (many === "map")
      return this.oneOf([
        loop,
        () => [`${name}.set("${this.word()}", ${this.initial(type)});`],
        () => this.declare("number", `${name}.get(${this.key()})?.${field} ?? ${this.number(1)}`),
        () => this.declare("number", `[...${all}].filter(${arrow(() => this.test())}).length`),
      ]);
    return this.oneOf([
      loop,
      loop,
      () => [`if (${name}.length < ${this.int(3, 8)}) ${name}.push(${this.initial(type)});`],
      () => [`${name} = ${name}.filter(${arrow(() => this.test())});`],
      () => [`${name}.sort((${item}, ${other}) => ${item}.${field} - ${other}.${field});`],
      () => this.declare("number[]", `${name}.map(${arrow(() => this.number(1))})`),
      () => this.declare("boolean", `${name}.some(${arrow(() => this.test())})`),
      () => this.declare("number", `${name}.find(${arrow(() => this.test())})?.${field} ?? 0`),
      () => this.declare("string", `${name}.map(${arrow(() => this.text())}).join(", ")`),
      () => [`${name} = [...${name}.slice(-3), ${this.initial(type)}];`],
      () => [`${name}.splice(${name}.findIndex(${arrow(() => this.test())}), 1, ${this.initial(type)});`],
    ]);
  }

  private summary(list?: string, map?: string, set?: string): string[] {
    const [key, value] = [this.name(), this.name()];
    const over = (body: () => string) => this.within([{ name: value, type: "number" }], body);
    const numbers = this.random.pick(
      [list, map && `[...${map}.values()]`, set && `[...${set}]`].filter(Boolean),
    );
    const ranked = `[...${map}].sort((a, b) => b[1] - a[1]).slice(0, ${this.int(1, 5)})`;
    return this.oneOf([
      () => this.declare("number", `Math.max(${this.number(0)}, ...${numbers})`),
      () => this.declare("number[]", `${numbers}.map((${value}) => ${over(() => this.number())})`),
      () => this.declare("string", `${numbers}.filter((${value}) => ${over(() => this.test())}).join("/")`),
      () =>
        this.declare("number", `${numbers}.reduce((sum, ${value}) => sum + ${over(() => this.number())}, 0)`),
      !!map &&
        (() =>
          this.declare(
            "string",
            `${ranked}.map(([${key}, ${value}]) => \`\${${key}}=\${${value}}\`).join()`,
          )),
      !!map &&
        (() => [
          `for (const [${key}, ${value}] of ${map}) if (${over(() => this.test())}) ${map}.delete(${key});`,
        ]),
    ]);
  }

  private record(): string[] {
    const [name, copy, amount, label] = this.some(4, 4, this.name);
    const lines = [
      `const ${name} = { ${amount}: ${this.number()}, ${label}: ${this.text()} };`,
      `const ${copy} = { ...${name}, ${amount}: ${name}.${amount} + ${this.number(1)} };`,
    ];
    this.scope.push(
      { name: `${copy}.${amount}`, type: "number" },
      { name: `${copy}.${label}`, type: "string" },
    );
    return lines;
  }

  private statement(depth: number): string[] {
    const changeable = (type: Type) => this.find((each) => each.type === type && !each.constant)?.name;
    const [count, label, flag] = (["number", "string", "boolean"] as const).map(changeable);
    const [list, map, set] = (["number[]", "Map<string, number>", "Set<number>"] as const).map(this.named);
    const object = this.find(({ type, many }) => typeof type !== "string" && !many && type.methods.length);
    const collection = this.find(({ many }) => many);
    const index: Variable = { name: this.name(), type: "number", constant: true };
    const counting = `for (let ${index.name} = 0; ${index.name} < ${this.int(2, 5)}; ${index.name}++)`;
    return this.oneOf([
      () => this.declare("number", this.number()),
      () => this.declare("string", this.text()),
      !!count && (() => [`${count} = (${this.number()}) % ${this.int(50, 999)};`]),
      !!count && (() => [`${count} ${this.random.pick(["+=", "-="])} ${this.int(1, 9)};`]),
      !!label && (() => [`${label} = ${this.text()};`]),
      !!flag && (() => [`${flag} = ${this.test()};`]),
      !!list && (() => [`if (${list}.push(${this.number(1)}) > ${this.int(4, 9)}) ${list}.shift();`]),
      !!list &&
        (() => this.declare("number", `${list}.reduce((sum, each) => sum + each, ${this.number(0)})`)),
      !!map && (() => [`${map}.set("${this.word()}", ${this.number(1)});`]),
      !!(list || map || set) && (() => this.summary(list, map, set)),
      !!(list || map || set) && (() => this.summary(list, map, set)),
      () => this.record(),
      !!set && (() => [`${set}.${this.random.pick(["add", "delete"])}(${this.number(0)} & 15);`]),
      object &&
        (() => {
          const method = this.random.pick((object.type as Class).methods);
          return this.declare("number", `${object.name}.${method}(${this.number(1)})`);
        }),
      collection && (() => this.onCollection(collection, depth)),
      collection && (() => this.onCollection(collection, depth)),
      depth > 0 && (() => this.block(`if (${this.test()})`, [], depth)),
      depth > 0 && (() => this.block(`if (${this.test()})`, [], depth)),
      depth > 1 && (() => this.block(counting, [index], depth)),
    ]);
  }

  /** The sum uses all that they declare, so that none of them is dead. */
  private statementsAndSum(count: number, depth: number): [string[], string] {
    const outer = this.scope.length;
    const statements = this.some(count, count, () => this.statement(depth)).flat();
    const measure = ({ name, type }: Variable) =>
      type === "number" ? name : type === "boolean" ? `Number(${name})` : `${name}.length`;
    return [statements, this.scope.slice(outer).map(measure).join(" + ")];
  }

  /** What follows a name, in a function from a number to a number. */
  private signatureAndBody(variables: readonly Variable[], arrow = ""): string[] {
    const parameter: Variable = { name: this.name(), type: "number" };
    const body = this.within([...variables, parameter], () => {
      const [statements, sum] = this.statementsAndSum(this.int(2, 4), 2);
      return [...statements, `return (${this.number(1)} + ${sum || "tally"}) % 1000;`];
    });
    return [`(${parameter.name}: number): number ${arrow}{`, ...body.map((line) => `  ${line}`), "}"];
  }

  private callable(head: string, variables: readonly Variable[] = [], arrow = ""): string[] {
    const [first, ...rest] = this.signatureAndBody(variables, arrow);
    return [head + first, ...rest];
  }

  private class(parent: Class | undefined): [Class, string[]] {
    const types = ["number", "number", "string", "boolean", "number[]", "Map<string, number>", "Set<number>"];
    const own = this.some(1, 4, () => ({ name: this.name(), type: this.random.pick(types) as Type }));
    const inherited = parent?.fields ?? [{ name: this.name(), type: "number" }];
    const name = this.name().replace(/^./, (letter) => letter.toUpperCase());
    const made: Class = { name, fields: [...inherited, ...own], methods: [] };
    const lines = own.map(({ name, type }) => `${name}: ${type as string} = ${this.initial(type)};`);
    if (!parent) lines.push(`constructor(public ${inherited[0].name}: number) {}`);
    for (const method of [parent?.methods[0] ?? this.name(), ...this.some(0, 1, this.name)]) {
      lines.push(...this.callable(method, [{ name: "this", type: made }]));
      made.methods.push(method);
    }
    const heading = `class ${name}${parent ? ` extends ${parent.name}` : ""} {`;
    return [made, [heading, ...lines.map((line) => `  ${line}`), "}"]];
  }

  private closure(): string[] {
    const [maker, made, state] = [this.name(), this.name(), this.name()];
    const inner = this.callable("return ", [{ name: state, type: "number" }], "=> ");
    this.functions.push(made);
    return [
      `function ${maker}(${state}: number) {`,
      ...inner.map((line) => `  ${line}`),
      "}",
      `const ${made} = ${maker}(${this.int(1, 20)});`,
    ];
  }

  /** It exports `step`, which uses all that it declares, and `rule`, for later modules. */
  module(index: number): string {
    const rule = `rule${index}`;
    [this.scope, this.functions] = [[], []];
    const lines = [
      'import { emit, Entity, on, spawn, world } from "./engine.ts";',
      "let tally = 0;",
      ...this.callable(`export function ${rule}`),
    ];
    if (index > 0) {
      const other = this.int(0, index - 1);
      lines.unshift(`import { rule${other} } from "./module${other}.ts";`);
      this.functions.push(`rule${other}`);
    }
    const calls = [`total += ${rule}(frame);`];
    const collections: Variable[] = [];
    while (lines.length + calls.length < LINES_IN_A_MODULE - 49) {
      const isEntity = this.random.bool();
      const [base, text] = this.class(isEntity ? ENTITY : undefined);
      const classes = [base];
      lines.push("", ...text);
      if (this.random.bool(0.4)) {
        const [derived, text] = this.class(base);
        classes.push(derived);
        lines.push("", ...text);
      }
      const [name, many] = [this.name(), this.random.pick(["array", "array", "map"] as const)];
      const members = classes.map((each) => (isEntity ? `spawn(${this.initial(each)})` : this.initial(each)));
      if (isEntity)
        calls.push(`total += world.filter((each) => each.alive && each instanceof ${base.name}).length;`);
      lines.push(
        many === "array"
          ? `let ${name}: ${base.name}[] = [${members.join(", ")}];`
          : `const ${name} = new Map<string, ${base.name}>([${members.map((each) => `["${this.name()}", ${each}]`).join(", ")}]);`,
      );
      collections.push({ name, type: base, many });
      const uses = base.methods.map((method) => `each.${method}(frame)`).join(" + ");
      calls.push(`${name}.forEach((each) => (total += ${uses}));`);
      lines.push("", ...this.within(collections, () => this.closure()));
      const [handler, event] = [this.functions.pop(), this.word()];
      lines.push(`on("${event}", ${handler});`);
      calls.push(`total += emit("${event}", frame);`);
    }
    const update = this.name();
    lines.push("", ...this.callable(`function ${update}`, collections));
    const body = ["let total = 0;", ...calls, `return total + ${update}(frame) + tally;`].map(
      (line) => `  ${line}`,
    );
    return [...lines, "", "export function step(frame: number): number {", ...body, "}", ""].join("\n");
  }
}

/** Writes about this many lines, in modules of a hundred. The game prints a sum, which Node can check. */
export function writeVariedGame(folder: string, lines: number, seed = 1): void {
  mkdirSync(folder, { recursive: true });
  const writer = new Writer(seed);
  const indices = Array.from({ length: lines / LINES_IN_A_MODULE }, (_, index) => index);
  for (const index of indices) writeFileSync(path.join(folder, `module${index}.ts`), writer.module(index));
  writeFileSync(path.join(folder, "engine.ts"), ENGINE);
  const main = [
    ...indices.map((index) => `import { step as step${index} } from "./module${index}.ts";`),
    'import { world } from "./engine.ts";',
    "let score = 0;",
    "for (let frame = 0; frame < 20; frame++) {",
    ...indices.map((index) => `  score += step${index}(frame);`),
    "  for (const entity of world) score += entity.update(frame);",
    "}",
    "console.log(`score ${score}`);\n",
  ];
  writeFileSync(path.join(folder, "main.ts"), main.join("\n"));
}
