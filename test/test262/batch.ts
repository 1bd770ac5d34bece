// Runs files of the ECMAScript conformance suite on the board, many to an image. Each becomes the body of a function
// in a JavaScript module, and has the suite's own harness.
import { execa } from "execa";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { runInNewContext } from "node:vm";
import { CompileError } from "../../compiler/diagnostics/index.ts";
import { inScratchFolder } from "../bench/measure.ts";
import { runOnBoard } from "../language/harness.ts";

export const VERDICTS = [
  "passed",
  "refused",
  "fails in Node",
  "out of memory",
  "wrong",
  "panicked",
  "internal error",
] as const;

export interface Outcome {
  readonly file: string;
  readonly verdict: (typeof VERDICTS)[number];
  readonly detail?: string;
}

const BUILD_LIMIT_MS = 300_000;

const HARNESS_NAMES = "assert, compareArray, Test262Error, $DONOTEVALUATE";

/** Code that prints any value of any test is much of a batch's build, and only serves the message of a failure. */
const BRIEF_MESSAGES = `
assert._toString = (value) => (typeof value === "string" ? value : typeof value === "number" ? "" + value : typeof value);
compareArray.format = () => "an array";
`;

/** Each test has a turn of the event loop to itself, so its promises settle before the next begins. */
const RUNNER = `
export function schedule(index, isAsync, test) {
  let isDone = false;
  const done = (error) => {
    if (!isDone) console.log("#" + index, error ? "wrong " + (error.message ?? error.name ?? "") : "passed");
    isDone = true;
  };
  setTimeout(() => {
    console.log("#" + index, "started");
    try {
      test(done);
      if (!isAsync) done();
    } catch (error) {
      done(typeof error === "object" && error !== null ? error : { message: "threw a primitive" });
    }
  }, index);
}`;

function writeProgram(folder: string, suite: string, files: readonly string[]): string {
  const harness = (name: string) => readFileSync(join(suite, "harness", name), "utf8");
  const main = files.map((file, index) => {
    const source = readFileSync(join(suite, "test", file), "utf8");
    // The helpers look for $DONE on the global object, where a script would have it.
    const helpers = source.includes("asyncHelpers.js")
      ? harness("asyncHelpers.js").replace(
          /Object.prototype.hasOwnProperty.call\(globalThis, "\$DONE"\)/,
          "true",
        )
      : "";
    writeFileSync(
      join(folder, `${index}.js`),
      `import { ${HARNESS_NAMES} } from "./harness.js"; export default function ($DONE) { ${helpers}${source}\n}`,
    );
    const isAsync = /^flags:.*\basync\b/m.test(source);
    return `import test${index} from "./${index}.js"; schedule(${index}, ${isAsync}, test${index});`;
  });
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  writeFileSync(
    join(folder, "harness.js"),
    `${harness("sta.js")}${harness("assert.js")}${files.length > 1 ? BRIEF_MESSAGES : ""}export { ${HARNESS_NAMES} };${RUNNER}`,
  );
  writeFileSync(join(folder, "tests.js"), ['import { schedule } from "./harness.js";', ...main].join("\n"));
  writeFileSync(join(folder, "main.ts"), 'import "./tests.js";');
  return join(folder, "main.ts");
}

function passesInNode(suite: string, file: string): Promise<boolean> {
  return inScratchFolder(async (folder) => {
    writeProgram(folder, suite, [file]);
    const { stdout } = await execa(process.execPath, [join(folder, "tests.js")], {
      reject: false,
      timeout: 20_000,
    });
    return stdout.includes("#0 passed");
  });
}

/** What the board printed of each test that it started. */
function outcomesIn(output: string, files: readonly string[]): Outcome[] {
  const started = files.filter((_, index) => output.includes(`#${index} started`));
  if (started.length === 0) throw new Error(`The harness does not run:\n${output}`);
  return started.map((file, index): Outcome => {
    const [, verdict, detail] = output.match(new RegExp(`^#${index} (passed|wrong)(.*)`, "m")) ?? [];
    if (verdict) return { file, verdict: verdict as "passed" | "wrong", detail };
    const stop = index === started.length - 1 && output.match(/^panic: (.*)|\(timed out\)/m)?.[0];
    return stop
      ? { file, verdict: stop.includes("out of memory") ? "out of memory" : "panicked", detail: stop }
      : { file, verdict: "wrong", detail: "never finished" };
  });
}

function refusalsIn(error: unknown, files: readonly string[]): Outcome[] {
  const diagnostics = error instanceof CompileError ? error.diagnostics : [];
  const refusals = diagnostics.filter(({ code }) => code !== "internal-error");
  if (files.length === 1 && refusals.length === 0)
    return [{ file: files[0], verdict: "internal error", detail: (error as Error).message }];
  return files.flatMap((file, index) => {
    const refusal = refusals.find(
      ({ place }) => files.length === 1 || basename(place?.file ?? "") === `${index}.js`,
    );
    return refusal ? { file, verdict: "refused", detail: `${refusal.code}: ${refusal.message}` } : [];
  });
}

/** It runs on a Pi 2, which has subnormal numbers. A build does not yield until its code is made, so the limit covers it. */
async function run(entry: string): Promise<string> {
  const start = () =>
    runOnBoard(entry, { cpu: "armv7", verify: "DRUPE_VERIFY" in process.env, timeoutMs: 20_000 });
  return runInNewContext("start()", { start }, { timeout: BUILD_LIMIT_MS });
}

export async function runBatch(suite: string, files: readonly string[]): Promise<Outcome[]> {
  if (files.length === 0) return [];
  const found = await inScratchFolder((folder) =>
    run(writeProgram(folder, suite, files)).then(
      (output) => outcomesIn(output, files),
      (error) => refusalsIn(error, files),
    ),
  );
  const outcomes: Outcome[] = [];
  for (const outcome of found) {
    // A test may leave a built-in changed, so one that goes wrong in company is run again alone.
    if (outcome.verdict === "wrong" && files.length > 1) {
      outcomes.push(...(await runBatch(suite, [outcome.file])));
      continue;
    }
    const isExcused = /wrong|panicked/.test(outcome.verdict) && !(await passesInNode(suite, outcome.file));
    outcomes.push(isExcused ? { ...outcome, verdict: "fails in Node" } : outcome);
  }
  // A fault that names no test is found by halving.
  const rest = files.filter((file) => !found.some((outcome) => outcome.file === file));
  const half = found.length === 0 ? rest.length >> 1 : 0;
  for (const part of [rest.slice(0, half), rest.slice(half)]) outcomes.push(...(await runBatch(suite, part)));
  return outcomes;
}
