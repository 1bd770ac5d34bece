import { truncateSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { expect, test, vi } from "vitest";
import { Goldens, parseScenario, Picture, runSuite } from "../../qemu/index.ts";
import { folderWith } from "../cli/drupe.ts";

test("a huge scenario is broken, and is not read", async () => {
  const file = join(folderWith({ "a.yaml": "" }), "a.yaml");
  truncateSync(file, 3 * 2 ** 30);
  const { reports } = await runSuite([file], new Uint8Array(4));
  expect(reports[0]).toMatchObject({ outcome: "broken", explanation: expect.stringContaining("over 1 MB") });
});

test("nesting that overflows the parser is named", () => {
  expect(() => parseScenario(`steps: ${"[".repeat(20_000)}`)).toThrow("nested too deeply");
});

test.each([
  ["no width", 19, 0],
  ["a vast height", 20, 1],
  ["interlacing", 28, 1],
])("a golden with %s is refused before it is unpacked", (_, offset, byte) => {
  const png = new Picture(1, 1, Buffer.alloc(3)).png();
  png[offset] = byte;
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  const unpack = vi.spyOn(Picture, "fromPng");
  expect(() => new Goldens(folderWith({ "a.png": png })).read("a")).toThrow("not a plain PNG");
  expect(unpack).not.toHaveBeenCalled();
});
