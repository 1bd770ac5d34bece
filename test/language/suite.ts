import { describe, expect, test } from "vitest";
import {
  batchesOf,
  type LanguageTest,
  panicIn,
  runInNode,
  runOnBoard,
  splitOutput,
  type Variant,
  withEntry,
} from "./harness.ts";

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

/** Registers each test for each variant. A batch is built and run once, when the first of its tests asks. */
export function defineSuite(
  tests: readonly LanguageTest[],
  variants: Record<string, Variant>,
  { mixed = false } = {},
): void {
  for (const batch of batchesOf(tests, mixed)) {
    const inNode = once(async () => splitOutput(await withEntry(batch, runInNode)));
    for (const [title, variant] of Object.entries(variants)) {
      const onBoard = once(async () =>
        splitOutput(await withEntry(batch, (entry) => runOnBoard(entry, variant))),
      );
      describe(title, () => {
        batch.forEach(({ name, file, panic }, index) => {
          test(name, async () => {
            // If an earlier test of the batch stopped the board, this one is run by itself.
            const output = (await onBoard())[index] ?? (await runOnBoard(file, variant));
            if (panic)
              return expect(panicIn(output, file), output).toEqual({
                message: expect.stringContaining(panic.text),
                line: panic.line,
              });
            const expected = (await inNode())[index];
            expect(expected).not.toBe("");
            expect(output).toBe(expected);
          });
        });
      });
    }
  }
}
