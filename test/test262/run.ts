// The ECMAScript conformance suite, `make test262`:  run.ts [PATTERN] [--every N] [--failed]
// It runs the files of test262.tar.gz, in the folder that DRUPE_SHARED names, whose paths match the pattern.
// `--every` takes a sample, and `--failed` skips the files that passed when they were last run.
import { execa } from "execa";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { inScratchFolder, printTable } from "../bench/measure.ts";
import { type Outcome, runBatch, VERDICTS } from "./batch.ts";

const BATCH = 60;
const FAULTS: readonly Outcome["verdict"][] = ["wrong", "panicked", "internal error"];
const SAVED = join(import.meta.dirname, "../../build/test262.json");

const shared = process.env.DRUPE_SHARED;
if (!shared) throw new Error("Set DRUPE_SHARED to the folder that holds test262.tar.gz.");
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { every: { type: "string", default: "1" }, failed: { type: "boolean" } },
});
const pattern = new RegExp(positionals[0] ?? "");
const saved: Record<string, Outcome> = existsSync(SAVED) ? JSON.parse(readFileSync(SAVED, "utf8")) : {};
mkdirSync(dirname(SAVED), { recursive: true });

const outcomes = await inScratchFolder(async (folder) => {
  await execa("tar", ["-xzf", join(shared, "test262.tar.gz"), "-C", folder]);
  const suite = join(folder, "test262");
  const files = readdirSync(join(suite, "test"), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".js") && pattern.test(path))
    .sort()
    .filter((_, index) => index % Number(values.every) === 0);
  const due = files.filter((file) => !values.failed || saved[file]?.verdict !== "passed");
  for (let start = 0; start < due.length; start += BATCH) {
    for (const outcome of await runBatch(suite, due.slice(start, start + BATCH))) {
      saved[outcome.file] = outcome;
      if (outcome.verdict !== "passed")
        console.log(`${outcome.verdict}: ${outcome.file}: ${outcome.detail?.slice(0, 200)}`);
    }
    writeFileSync(SAVED, JSON.stringify(saved));
  }
  return files.map((file) => saved[file]);
});

const countOf = (verdict: string) => outcomes.filter((outcome) => outcome.verdict === verdict).length;
printTable(
  `${outcomes.length} files`,
  VERDICTS.map((verdict) => [
    verdict,
    `${countOf(verdict)}`,
    `${((100 * countOf(verdict)) / outcomes.length).toFixed(1)}%`,
  ]),
);
process.exitCode = FAULTS.some(countOf) ? 1 : 0;
