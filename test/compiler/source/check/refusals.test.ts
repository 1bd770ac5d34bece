import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { HINTS } from "../../../../compiler/source/check/dialect/refusals.ts";
import { codesIn, refusalsIn, writeProject } from "../../project.ts";

const refusalsOf = (source: string) => refusalsIn(writeProject(source));

const examples: Record<keyof typeof HINTS, string[]> = {
  "bad-regexp": ['// @ts-nocheck\n/(a/.test("a");'],
  "no-ambient": ["declare const lives: number;\nconsole.log(lives);"],
  "no-bigint": ["console.log(1n);", "BigInt(1);", "new DataView(new ArrayBuffer(8)).getBigInt64(0);"],
  "no-commonjs": ["export = 1;"],
  "no-computed-member": ['let name = "a";\nclass A {\n  accessor [name] = 1;\n}'],
  "no-decorators": ["const mark = (..._: unknown[]) => {};\n@mark\nclass A {}"],
  "no-dynamic-import": ['import("./main.ts");', "console.log(import.meta);"],
  "no-eval": ['eval("1");', 'new Function("return 1");'],
  "no-function-text": ['const score = () => 1;\nconsole.log("score: " + score);', "String(Math.abs);"],
  "no-library-member": ["new SharedArrayBuffer(8);"],
  "no-locale": ["new Intl.Collator();"],
  "no-native-type": [
    'declare function puts(text: string): void;\nputs("a");',
    "/** @native */\nexport function f(a: number[]) {}",
  ],
  "no-prototypes": ["console.log({ a: 1, __proto__: null });", "Math.floor = (x) => x;"],
  "no-reflection": ["new Proxy({}, {});", "Reflect.ownKeys({});"],
  "no-shadowed-parameter": ["function f(x: number, g = () => x) {\n  var x = 2;\n  return g();\n}\nf(1);"],
  "no-using": ["using nothing = null;"],
  "no-weak-references": ["new WeakRef({});"],
};

describe.each(Object.entries(examples))("%s", (code, sources) => {
  test.each(sources)("%j", (source) => {
    const rendered = refusalsOf(source);
    expect(codesIn(rendered).filter((each) => !each.startsWith("TS"))).toEqual([code]);
    expect(rendered).toMatchSnapshot();
  });
});

test("the manual explains each code", () => {
  const manual = readFileSync(new URL("../../../../docs/diagnostics.md", import.meta.url), "utf8");
  expect(Object.keys(HINTS).filter((code) => !manual.includes(`\`${code}\``))).toEqual([]);
});

test("all faults come in one run, in order, type errors among them", () => {
  const rendered = refusalsOf('import "fs";\neval("1");\nconst n: number = "a";\nprocess.exit(1n);');
  expect(codesIn(rendered)).toEqual(["no-packages", "no-eval", "TS2322", "TS2591", "no-bigint"]);
  expect(rendered).toMatchSnapshot();
});

test("TypeScript's own complaints get a rewrite where the board is the reason", () => {
  const source = "window;\nconsole.table([]);\n[1].keys().map;\nObject.groupBy;\nwith ({}) {}";
  expect(refusalsOf(source)).toMatchSnapshot();
});

test("a syntax error is reported alone", () => {
  expect(refusalsOf("const n: string = 1;\nconsole.log((n);")).toMatchSnapshot();
});

describe("code that is never reached", () => {
  const cases = [
    ["function save() { return Reflect.ownKeys({}); }", "save();"],
    ["const save = () => { BigInt(1); };", "save();"],
    ["function a() { return 2n; }\nfunction b() { a(); }", "[1].forEach(b);"],
    ["class A { run() {} save() { return 1n; } }\nnew A().run();", "new A().save();"],
    ["class A { made = BigInt(1); static run() {} }", "new A();"],
    [
      "const DEBUG = false;\nconst show = () => Reflect.ownKeys({});\nif (DEBUG) show();",
      "if (!DEBUG) show();",
    ],
    [
      "const DEBUG = false;\nconst now = () => BigInt(1);\nDEBUG && 2n;\nif (DEBUG && now() > (DEBUG ? 1n : 0)) now();",
      "DEBUG || now();",
    ],
    [
      "const DEBUG = false;\nfunction log() { if (!DEBUG) return; save(); function save() { return 2n; } }\nlog();",
      "(() => { if (DEBUG) return; BigInt(1); })();",
    ],
    ["const io = { run() {}, save() { return 1n; }, load: () => 2n };\nio.run();", "Object.values(io);"],
    ["class A { now = () => BigInt(1); }\nnew A();", "new A().now();"],
  ];
  test.each(cases)("%j builds until %j reaches it", (source, use) => {
    expect(refusalsOf(source)).toBe("");
    expect(refusalsOf(`${source}\n${use}`)).toContain("error no-");
  });

  test("a program's own class may have the name of one that is left out", () => {
    expect(refusalsOf("class Proxy { static make() { return 1; } }\nProxy.make();")).toBe("");
  });
});

test.each([
  ["parentheses", (n: number) => `console.log(${"(".repeat(n)}1${")".repeat(n)});`],
  ["blocks", (n: number) => "{".repeat(n) + "}".repeat(n)],
  ["arrays", (n: number) => `console.log(${"[".repeat(n)}${"]".repeat(n)});`],
  ["functions", (n: number) => `console.log(${"() => ".repeat(n)}1);`],
  ["terms", (n: number) => `let x = 1;\nconsole.log(${"x + ".repeat(10 * n)}x);`],
  ["else ifs", (n: number) => `let x = 1;\n${"if (x < 0) x++; else ".repeat(5 * n)}x--;`],
])("absurdly nested %s get a diagnostic", (_, nest) => {
  expect(refusalsOf(nest(100))).toBe("");
  expect(codesIn(refusalsOf(nest(600)))).toEqual(["too-deep"]);
  expect(codesIn(refusalsOf(nest(20_000)))).toEqual(["too-deep"]);
});
