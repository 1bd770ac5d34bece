import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import { V8_FLAGS } from "./compiler/v8.ts";

// The time limits only catch hangs: tests that compile and boot are slow on a busy machine.
const MINUTE = 60_000;

const execArgv = [...V8_FLAGS];

/** Large files start first by default. These are small but long, and would leave one core working alone at the end. */
const LONG = /\/(language\/(language|variants)|games\/scenarios|programs\/programs)\.(slow\.)?test\.ts$/;

class LongFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (LONG.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    // The default leaves one core idle, which on two is half of them.
    maxWorkers: "100%",
    sequence: { sequencer: LongFirst },
    projects: [
      {
        test: {
          name: "quick",
          execArgv,
          include: ["test/**/*.test.ts"],
          exclude: ["**/*.slow.test.ts"],
          testTimeout: 5 * MINUTE,
          hookTimeout: 5 * MINUTE,
        },
      },
      {
        test: {
          name: "slow",
          execArgv,
          include: ["test/**/*.slow.test.ts"],
          testTimeout: 20 * MINUTE,
          hookTimeout: 20 * MINUTE,
        },
      },
    ],
  },
});
