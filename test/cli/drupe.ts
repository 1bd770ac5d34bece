// Runs the built tool as a user does. `make tool` builds it.
import { execa, type Options } from "execa";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterAll } from "vitest";

export const DRUPE = resolve("dist/drupe.js");

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "drupe-test-")));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** A new folder with these files, which lasts until the test file ends. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const folder = mkdtempSync(join(scratch, "a folder-"));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

export function drupe(cwd: string, args: string[], options: Pick<Options, "env"> = {}) {
  return execa(process.execPath, [DRUPE, ...args], {
    cwd,
    reject: false,
    all: true,
    stdin: "ignore",
    ...options,
  });
}
