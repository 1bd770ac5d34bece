// Stands in for "binaryen" in the built tool. The package holds its Wasm in a string literal of 14 MB, which takes
// longer to parse than a small program takes to optimise. So the Wasm and the rest are kept apart, beside the tool.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { runInThisContext } from "node:vm";
import writeFileAtomic from "write-file-atomic";
import { attempt, besideTool } from "./caching.ts";

interface Parts {
  /** A module that takes the Wasm from a global. */
  readonly code: string;
  readonly wasm: Uint8Array;
}

const GLOBAL = "binaryenWasm";
const require = createRequire(import.meta.url);
const filename = require.resolve("binaryen");
const { version } = JSON.parse(readFileSync(join(dirname(filename), "package.json"), "utf8"));
const cacheFile = besideTool(`binaryen-${version}.cache`);

/** This knows how the pinned version is laid out: a function is called on the literal, and gives its bytes. */
function split(source: string): Parts {
  const call = /\w+\((?=`\\0asm)/.exec(source)!;
  const start = call.index + call[0].length;
  const end = start + source.slice(start).search(/(?<!\\)`\)/) + 1;
  const code = `${source.slice(0, call.index)}globalThis.${GLOBAL}${source.slice(end + 1)}`;
  return {
    code: `${code.replaceAll("import.meta.url", "process.execPath")}\n//# sourceURL=binaryen.js`,
    wasm: Buffer.from(runInThisContext(source.slice(start, end)), "latin1"),
  };
}

function loadParts(): Parts {
  const cached = attempt(() => deserialize(readFileSync(cacheFile)) as Parts);
  if (cached) return cached;
  const parts = split(readFileSync(filename, "utf8"));
  attempt(() => writeFileAtomic.sync(cacheFile, serialize(parts)));
  return parts;
}

const { code, wasm } = loadParts();
Object.assign(globalThis, { [GLOBAL]: wasm });
const loaded = await import(`data:text/javascript;base64,${Buffer.from(code).toString("base64")}`);
Reflect.deleteProperty(globalThis, GLOBAL);

export default loaded.default;
