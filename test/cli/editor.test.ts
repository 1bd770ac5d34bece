// An editor is TypeScript's checker with the files that `init` writes.
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { starterFiles } from "../../project/starter.ts";
import { refusalsIn, writeProject } from "../compiler/project.ts";

const accepted = [
  'import level, { name } from "./level.json";\nconsole.log(level.tiles[0].toFixed(), name.length);',
  'import { twice } from "./helper.js";\nconsole.log(twice(2).toFixed());',
  'import untyped from "untyped";\nconsole.log(untyped(1));',
  'import { pad, screen } from "drupe";\nconsole.log(screen.width, pad.held("A"));',
  'console.log(JSON.parse("1"), new Date(0).toLocaleDateString(), /(?<a>a)/d.exec("a")?.indices, globalThis.Math.PI);',
  'console.log(new WeakMap(), structuredClone([1]), new TextDecoder().decode(new TextEncoder().encode("a")));',
  'console.log((1).toLocaleString("en-US", { maximumFractionDigits: 1 }), "a".localeCompare("b"), [1].toSorted());',
  "console.log((() => 1) instanceof Function, Object.prototype.hasOwnProperty.call({}, 1), Number(1), NaN);",
  "// @ts-nocheck\nconst lives: string = 3;\nconsole.log(lives - 1);",
];

const refused = [
  'import level from "./level.json";\nconsole.log(level.width);',
  'import "node:fs";',
  'eval("1");',
  'new Function("return 1");',
  "new Proxy({}, {});",
  "Reflect.ownKeys({});",
  "BigInt(1);",
  "new BigInt64Array(1);",
  "new DataView(new ArrayBuffer(8)).getBigInt64(0);",
  "new Intl.Collator();",
  "new WeakRef({});",
  "new SharedArrayBuffer(8);",
  "Atomics.load(new Int32Array(1), 0);",
  '(1).toLocaleString("de-DE");',
  '(1).toLocaleString("en-US", { style: "percent" });',
  'new Date().toLocaleDateString("en-US", { month: "long" });',
  "Object.groupBy([], () => 1);",
  'escape("a");',
  "requestAnimationFrame(() => {});",
  'document.title = "a";',
  "process.exit();",
  "console.table([]);",
  "using nothing = null;",
  "console.log(import.meta.url);",
];

test("the editor marks what drupe refuses, and nothing else", () => {
  const names = [...accepted, ...refused].map((_, index) => `case-${index}.ts`);
  const folder = writeProject({
    ...Object.fromEntries(starterFiles("drupe.js")),
    ...Object.fromEntries([...accepted, ...refused].map((source, index) => [names[index], source])),
    "level.json": '{ "name": "caves", "tiles": [1, 2] }',
    "helper.js": "/** @param {number} n */\nexport const twice = (n) => 2 * n;",
    "node_modules/untyped/package.json": '{ "name": "untyped", "version": "1.0.0" }',
    "node_modules/untyped/index.js": "module.exports = (n) => n;",
  });
  const { config } = ts.readConfigFile(join(folder, "tsconfig.json"), ts.sys.readFile);
  const { fileNames, options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, folder);
  const editor = ts.createProgram(fileNames, options);
  expect([...errors, ...editor.getOptionsDiagnostics(), ...editor.getGlobalDiagnostics()]).toEqual([]);

  [...accepted, ...refused].forEach((source, index) => {
    const path = join(folder, names[index]);
    const marks = editor
      .getSemanticDiagnostics(editor.getSourceFile(path))
      .map(({ messageText }) => messageText);
    const refusals = refusalsIn(folder, names[index]);
    const isRefused = index >= accepted.length;
    expect
      .soft([marks.length > 0, refusals !== ""], [source, JSON.stringify(marks), refusals].join("\n"))
      .toEqual([isRefused, isRefused]);
  });
});
