import { expect, test } from "vitest";
import { drupe, folderWith } from "./drupe.ts";

const main = `import { onFrame, pad } from "drupe";
class Counter {
  total = 0;
  descend(depth: number): number {
    if (depth > 0) return this.descend(depth - 1) * depth + this.descend(depth - 2);
    console.log("bottom", pad.connected);
    console.log("next");
    return ++this.total;
  }
}
const counter = new Counter();
function tick(frame: number): void {
  if (frame === 3) console.log(counter.descend(frame));
}
onFrame((frame) => tick(frame.number));
`;

test("gdb stops at a line, steps, and names the callers, with the pad still answering", async () => {
  const commands = ["break main.ts:6", "continue", "backtrace", "delete", "next", "next"];
  const { stdout, exitCode } = await drupe(folderWith({ "main.ts": main }), [
    "debug",
    "--batch",
    "-x",
    ...commands,
  ]);
  expect(stdout).toMatch(
    /#0 .*Counter\.descend \(\) at main\.ts:6\n(#\d .*Counter\.descend \(\) at main\.ts:5\n){3}#4 .*tick \(\) at main\.ts:13/,
  );
  expect(stdout).toMatch(/^7\s+console\.log\("next"\);/m);
  expect(stdout).toContain("bottom true");
  expect(exitCode).toBe(0);
});
