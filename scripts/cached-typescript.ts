// Stands in for "typescript" in the built tool. Compiling its 9 MB of JavaScript is much of a small build's
// time, so V8's compiled code is kept beside the tool. Node does this itself only from version 22.

import { readFileSync } from "node:fs";
import { createRequire, Module } from "node:module";
import { dirname } from "node:path";
import { cachedDataVersionTag } from "node:v8";
import { Script } from "node:vm";
import writeFileAtomic from "write-file-atomic";
import { attempt, besideTool } from "./caching.ts";

const require = createRequire(import.meta.url);
const filename = require.resolve("typescript");
const { version } = require("typescript/package.json");
const cacheFile = besideTool(`typescript-${version}-${cachedDataVersionTag()}.v8`);

const cachedData = attempt(() => readFileSync(cacheFile));
const script = new Script(Module.wrap(readFileSync(filename, "latin1")), { filename, cachedData });
const module = { exports: {} };
script.runInThisContext()(module.exports, createRequire(filename), module, filename, dirname(filename));

if (!cachedData || script.cachedDataRejected) {
  // By then V8 has compiled the functions that a build uses.
  process.once("beforeExit", () => attempt(() => writeFileAtomic.sync(cacheFile, script.createCachedData())));
}

export default module.exports;
