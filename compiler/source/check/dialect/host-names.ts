// The globals that a browser or Node has, and a board lacks.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const OF_NODE = [
  "Buffer",
  "__dirname",
  "__filename",
  "clearImmediate",
  "exports",
  "global",
  "module",
  "process",
  "require",
  "setImmediate",
];

let names: ReadonlySet<string> | undefined;

/** The browser's are read from TypeScript's declarations, whose version is fixed. */
export function isHostName(name: string): boolean {
  if (!names) {
    const text = readFileSync(createRequire(import.meta.url).resolve("typescript/lib/lib.dom.d.ts"), "utf8");
    const declared = [...text.matchAll(/^declare \w+ (\w+)/gm)].map(([, each]) => each);
    names = new Set([...OF_NODE, ...declared]);
  }
  return names.has(name);
}
