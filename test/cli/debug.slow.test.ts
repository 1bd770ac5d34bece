import { expect, test } from "vitest";
import { drupe, folderWith } from "./drupe.ts";

const main = `import { Bench, onFrame } from "drupe"; import wiring from "./wiring.txt";
class Counter {
  total = 0;
  descend(depth: number): number {
    if (depth > 0) return this.descend(depth - 1) * depth + this.descend(depth - 2);
    console.log("bottom", knob.read().toFixed(1));
    console.log("next");
    return ++this.total;
  }
}
const counter = new Counter(), knob = new Bench(wiring).knob("dial");
function tick(frame: number): void {
  if (frame === 3) console.log(counter.descend(frame));
}
onFrame((frame) => tick(frame.number));
`;

test("gdb stops at a line, steps, and names the callers, with a device still answering", async () => {
  const commands = ["break main.ts:6", "continue", "backtrace", "delete", "next", "next"];
  const { stdout, exitCode } = await drupe(
    folderWith({ "main.ts": main, "wiring.txt": "knob dial select=22 clock=23 mosi=24 miso=25" }),
    ["debug", "--batch", "-x", ...commands],
  );
  expect(stdout).toMatch(
    /#0 .*Counter\.descend \(\) at main\.ts:6\n(#\d .*Counter\.descend \(\) at main\.ts:5\n){3}#4 .*tick \(\) at main\.ts:13/,
  );
  expect(stdout).toMatch(/^7\s+console\.log\("next"\);/m);
  expect(stdout).toContain("bottom 0.5");
  expect(exitCode).toBe(0);
});
