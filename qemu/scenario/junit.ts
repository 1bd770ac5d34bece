import type { Builder } from "junit-report-builder";
import { createRequire } from "node:module";
import type { ScenarioReport } from "./suite.ts";

const junit: Builder = createRequire(import.meta.url)("junit-report-builder");

/** In JUnit's terms a failed check is a failure, and anything else that goes wrong is an error. */
export function formatJunit(suiteName: string, reports: readonly ScenarioReport[]): string {
  const builder = junit.newBuilder();
  const suite = builder.testSuite().name(suiteName);
  for (const { file, name, outcome, explanation = "", result, seconds } of reports) {
    const test = suite
      .testCase()
      .className(suiteName)
      .name(name)
      .file(file)
      .time(Number(seconds.toFixed(3)));
    const summary = (result?.message ?? explanation).split("\n")[0];
    if (outcome === "failed") test.failure(summary, outcome).stacktrace(explanation);
    else if (outcome !== "passed") test.error(summary, outcome, explanation);
    if (result?.overruns) test.standardOutput(`Frames that overran: ${result.overruns}`);
  }
  return builder.build();
}
