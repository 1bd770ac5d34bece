import { execaSync } from "execa";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { AARCH32, AARCH64, wordsOf } from "../../qemu/firmware/listings.ts";

const folder = mkdtempSync(join(tmpdir(), "drupe-firmware-"));
afterAll(() => rmSync(folder, { recursive: true }));

test.for([
  { tools: "arm-none-eabi", code: AARCH32, preamble: ".syntax unified\n.arch armv6zk" },
  { tools: "aarch64-linux-gnu", code: AARCH64, preamble: "" },
])("the firmware's words are what $tools-as makes of its text", ({ tools, code, preamble }, { skip }) => {
  skip(execaSync(`${tools}-as`, ["--version"], { reject: false }).failed, `${tools}-as is not installed`);
  for (const listing of [code.entry, code.tick]) {
    writeFileSync(join(folder, "a.s"), `${preamble}${listing.replace(/^\w{8}/gm, "")}\n`);
    execaSync(`${tools}-as`, ["a.s", "-o", "a.o"], { cwd: folder });
    execaSync(`${tools}-objcopy`, ["-O", "binary", "a.o", "a.bin"], { cwd: folder });
    expect(Buffer.from(Uint32Array.from(wordsOf(listing)).buffer)).toEqual(
      readFileSync(join(folder, "a.bin")),
    );
  }
});
