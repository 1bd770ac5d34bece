// How packages are found, named and handed in, with small ones that the tests write.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { build } from "../../compiler/build.ts";
import { renderDiagnostics } from "../../compiler/diagnostics/index.ts";
import { packArchive } from "../../course/archive.ts";
import { readSubmission } from "../../course/submission.ts";
import { packSubmission } from "../../course/submit.ts";
import { boot } from "../../qemu/boot.ts";
import { drupe } from "../cli/drupe.ts";
import { codesIn, type Files, refusalsIn, writeProject } from "../compiler/project.ts";

const manifest = (version: string, more = {}) => JSON.stringify({ version, license: "MIT", ...more });
const under = (folder: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

const shapes = {
  "package.json": manifest("1.0.0", {
    sideEffects: false,
    exports: { types: "./index.d.ts", node: "./node.js", import: "./esm/index.js", require: "./node.js" },
  }),
  LICENSE: "Do as you like.",
  "index.d.ts": "export declare function area(side: number): number;\nexport declare const promised: 1;",
  "node.js": "throw 1;",
  "esm/index.js": 'export * from "./area.js";\nexport * from "./unused.js";',
  "esm/area.js":
    'import unit from "unit";\nexport function area(side) {\n  new Ruler().check(side);\n  return side * side * unit;\n}\n' +
    'function Ruler() {}\nRuler.prototype.check = function (side) {\n  if (side < 0) throw new RangeError("no such side");\n};',
  "esm/unused.js": 'console.log("unused ran");\nexport const unused = 1;',
};
const old = {
  "package.json": manifest("2.0.0", {
    main: "lib/main",
    browser: { fs: false, "./lib/host.js": "./lib/web.js" },
  }),
  "lib/main.js":
    'exports.first = 1;\nvar back = require("./back");\nif (process.env.NODE_ENV !== "production") require("./debug");\n' +
    'this.text = [require("./host"), typeof require("fs"), require("unit"), back.saw, typeof window].join();',
  "lib/back.js": 'exports.saw = Object.keys(require("./main"));',
  "lib/debug.js": 'console.log("debug ran");',
  "lib/host.js": 'module.exports = "node";',
  "lib/web.js": 'module.exports = "web";',
};
const oldTypes = { "package.json": manifest("2.0.1"), "index.d.ts": "export const text: string;" };
const unit = (version: number) => ({
  "package.json": manifest(`${version}.0.0`),
  "index.js": `module.exports = ${version};`,
});
const own = {
  "main.ts":
    'import { area } from "shapes";\nimport { text } from "old";\nimport { twice } from "./own.js";\n' +
    "console.log(area(3), text.toUpperCase(), twice([1]).map((each) => each + 1));\narea(-1);\n",
  "own.js": "/** @param {number[]} list */\nexport const twice = (list) => [...list, ...list];",
};

const withNpm = (files: Files = own) =>
  writeProject({
    ...files,
    ...under("node_modules/shapes", shapes),
    ...under("node_modules/shapes/node_modules/unit", unit(10)),
    ...under("node_modules/old", old),
    ...under("node_modules/unit", unit(7)),
    ...under("node_modules/@types/old", oldTypes),
  });

function withPnpm() {
  const store = (name: string, version: number) =>
    `node_modules/.pnpm/${name.replace("/", "+")}@${version}/node_modules`;
  const folder = writeProject({
    ...own,
    ...under(`${store("shapes", 1)}/shapes`, shapes),
    ...under(`${store("old", 2)}/old`, old),
    ...under(`${store("unit", 7)}/unit`, unit(7)),
    ...under(`${store("unit", 10)}/unit`, unit(10)),
    ...under(`${store("@types/old", 2)}/@types/old`, oldTypes),
  });
  for (const [from, name, version] of [
    ["node_modules", "shapes", 1],
    ["node_modules", "old", 2],
    ["node_modules", "@types/old", 2],
    [store("shapes", 1), "unit", 10],
    [store("old", 2), "unit", 7],
  ] as const) {
    mkdirSync(dirname(join(folder, from, name)), { recursive: true });
    symlinkSync(join(folder, store(name, version), name), join(folder, from, name), "junction");
  }
  return folder;
}

test("packages run as in a bundle for a browser, and give one submission under npm and pnpm", async () => {
  const folder = withNpm();
  const { archive, paths } = await packSubmission(folder, "armv6", "");
  expect(Buffer.compare(archive, (await packSubmission(withPnpm(), "armv6", "")).archive)).toBe(0);
  expect(paths).toEqual(
    expect.arrayContaining(["node_modules/shapes/LICENSE", "node_modules/@types/old/index.d.ts"]),
  );
  expect(paths.filter((path) => /node\.js|host\.js/.test(path))).toEqual([]);

  const away = writeProject({ "a.tar.gz": archive });
  const { image, files, manifest } = await readSubmission(join(away, "a.tar.gz"));
  expect((await boot(image!)).serial.split("\n").slice(0, 5)).toEqual([
    "90 WEB,OBJECT,7,FIRST,UNDEFINED [ 2, 2 ]",
    "panic: uncaught RangeError: no such side",
    "    at Ruler.check (node_modules/shapes/esm/area.js:8)",
    "    at area (node_modules/shapes/esm/area.js:3)",
    "    at <module> (main.ts:5)",
  ]);
  expect(manifest!.packages!.map(({ name, version }) => `${name}@${version}`).sort()).toEqual([
    "@types/old@2.0.1",
    "old@2.0.0",
    "shapes@1.0.0",
    "unit@10.0.0",
    "unit@7.0.0",
  ]);
  const verified = await drupe(away, ["verify", "a.tar.gz"]);
  expect(verified.stdout).toMatch(/Verified[^]*shapes 1\.0\.0 \(MIT\)/);

  const patched = new Map(files).set("node_modules/old/lib/web.js", Buffer.from("module.exports = 1;"));
  writeFileSync(join(away, "b.tar.gz"), await packArchive(patched));
  expect((await drupe(away, ["verify", "b.tar.gz"])).stderr).toMatch(
    /changed.*node_modules\/old\/lib\/web\.js/,
  );
}, 120_000);

test.each([
  ['import { area } from "shapes";\narea("3");', "TS2345"],
  ['import { promised } from "shapes";\nconsole.log(promised);', "missing-export"],
  ['import { area } from "shapes/esm/area.js";\narea(3);', "missing-package"],
  ['import "absent";', "missing-package"],
])("%j is refused as %s", (source, code) => {
  expect(codesIn(refusalsIn(withNpm({ "main.ts": source })))).toEqual([code]);
});

test("what cannot work is refused only if it can run, with the way that leads to it", async () => {
  const folder = writeProject({
    "main.ts": 'import { run } from "outer";\nrun(false);\n',
    "node_modules/outer/package.json": manifest("1.2.3"),
    "node_modules/outer/index.js": '\nexport { run } from "inner";',
    "node_modules/inner/package.json": manifest("4.5.6"),
    "node_modules/inner/index.js":
      'import { readFileSync } from "fs";\nexport function run(all) {\n  if (typeof document < "u") document.title = 1;\n' +
      "  if (all) watch();\n  if (all > 1) readFileSync(window.name);\n}\nconst watch = () => new Proxy({}, {});\n",
  });
  const entry = join(folder, "main.ts");
  await build(entry);
  writeFileSync(entry, readFileSync(entry, "utf8").replace("false", "true"));
  const { diagnostics } = await build(entry).catch((error) => error);
  expect(renderDiagnostics(diagnostics, folder).split("\n").slice(0, -1)).toEqual([
    "node_modules/inner/index.js:7:25: error no-reflection: Proxy is not supported",
    "  7 | const watch = () => new Proxy({}, {});",
    "    |                         ^",
    "  called from node_modules/inner/index.js:4",
    "  called from main.ts:2",
    "  in the package inner 4.5.6",
    "  imported by node_modules/outer/index.js:2",
    "  imported by main.ts:1",
  ]);
}, 60_000);

test("a project may start at main.js, and what it surely cannot do is refused", async () => {
  const folder = writeProject({
    "main.js": `const list = [1], f = () => {};
if (Math.random() < 0.5) Object.defineProperty(list, 0, { get: f });
if (Math.random() < 0.5) delete f.name;
for (const [object, key] of [[{}, "a"], [list, "b"]]) Object.defineProperty(object, key, { get: f });
try { (() => caught)(); } catch {}
if (Math.random() < 0.5) localStorage.best = 1;
misspelt;`,
  });
  const { stderr } = await drupe(folder, ["build"]);
  expect(stderr.match(/^main.js:\d+|error [\w-]+/gm)).toEqual([
    ...["main.js:2", "error no-attributes"],
    ...["main.js:3", "error no-attributes"],
    ...["main.js:6", "error no-library-member"],
    ...["main.js:7", "error no-host"],
  ]);
}, 60_000);
