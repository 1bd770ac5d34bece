import { defineConfig } from "vitest/config";

// The time limits only catch hangs: tests that compile and boot are slow on a busy machine.
const MINUTE = 60_000;

export default defineConfig({
  test: {
    // The default leaves one core idle, which on two is half of them.
    maxWorkers: "100%",
    projects: [
      {
        test: {
          name: "quick",
          include: ["test/**/*.test.ts"],
          exclude: ["**/*.slow.test.ts"],
          testTimeout: 5 * MINUTE,
          hookTimeout: 5 * MINUTE,
        },
      },
      {
        test: {
          name: "slow",
          include: ["test/**/*.slow.test.ts"],
          testTimeout: 20 * MINUTE,
          hookTimeout: 20 * MINUTE,
        },
      },
    ],
  },
});
