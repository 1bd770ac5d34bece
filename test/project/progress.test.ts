import { afterEach, expect, test, vi } from "vitest";
import { build, STAGES } from "../../compiler/build.ts";
import { ProgressLine } from "../../project/progress.ts";

afterEach(() => void vi.useRealTimers().unstubAllEnvs());

function writtenOver(seconds: number, isTTY: boolean): string[] {
  vi.useFakeTimers().stubEnv("TERM", "xterm");
  const written: string[] = [];
  const line = new ProgressLine({ isTTY, write: (text) => written.push(String(text)) > 0 });
  line.show("Checking");
  vi.advanceTimersByTime(1000 * seconds);
  line.show("Optimising");
  line.show("Optimising");
  line.clear();
  return written;
}

test("only a long build on a terminal shows its progress, and it leaves the line clear", () => {
  expect(writtenOver(5, true)).toEqual(["\r\x1b[K[3/6] Optimising... 5 s", "\r\x1b[K"]);
  expect(writtenOver(1, true)).toEqual([]);
  expect(writtenOver(5, false)).toEqual([]);
});

test("a build tells of every stage, in order", async () => {
  const stages = new Set<string>();
  await build("test/bench/fixtures/like-programs/drupe.ts", { onProgress: (stage) => stages.add(stage) });
  expect([...stages]).toEqual(STAGES);
});
