// Runs language tests one at a time, and shows where each differs from Node:
//   npx tsx test/language/run.ts FILE_OR_FOLDER... [--armv7] [--wide] [--collect] [--required] [--compact] [--debug]
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { findTests, type LanguageTest, panicIn, readTest, runInNode, runOnBoard } from "./harness.ts";

const flag = { type: "boolean", default: false } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { armv7: flag, wide: flag, collect: flag, required: flag, compact: flag, debug: flag },
});
const variant = {
  cpu: values.armv7 ? "armv7" : "armv6",
  narrow: !values.wide,
  collectAlways: values.collect,
  compact: values.compact,
  debug: values.debug,
  only: values.required ? [] : undefined,
} as const;
const MAX_SHOWN = 8;

async function differences({ file, panic }: LanguageTest): Promise<string[]> {
  const output = await runOnBoard(file, variant);
  if (panic) {
    const { message, line } = panicIn(output, file);
    return message?.includes(panic.text) && line === panic.line
      ? []
      : [`wanted "${panic.text}" at line ${panic.line}:`, output];
  }
  const [expected, actual] = [(await runInNode(file)).split("\n"), output.split("\n")];
  const differing = (expected.length > actual.length ? expected : actual)
    .map((_, index) => index)
    .filter((index) => expected[index] !== actual[index]);
  return differing
    .slice(0, MAX_SHOWN)
    .map((index) => `  line ${index + 1}\n    node:  ${expected[index]}\n    drupe: ${actual[index]}`);
}

for (const path of positionals.map((each) => resolve(each))) {
  for (const test of statSync(path).isDirectory() ? findTests(path) : [readTest(path)]) {
    const faults = await differences(test).catch((error: Error) => [
      error.name === "CompileError" ? error.message : error.stack!,
    ]);
    console.log([`${faults.length > 0 ? "FAIL" : "ok  "} ${test.name}`, ...faults].join("\n"));
    if (faults.length > 0) process.exitCode = 1;
  }
}
