// Folders for students' files, none of which outlives this process.

import { spawn } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import type { Socket } from "node:net";
import { join } from "node:path";
import { makeScratchFolder } from "../qemu/process.ts";

let root: string | undefined;

function makeRoot(): string {
  const folder = realpathSync(makeScratchFolder());
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  // No handler runs after SIGKILL, so a shell waits for the pipe from this process to close.
  const guard = spawn("/bin/sh", ["-c", 'read -r _; rm -rf "$1"', "sh", folder], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // Windows can rebuild a submission, and has no such shell.
  guard.on("error", () => {}).unref();
  (guard.stdin as Socket).unref();
  return folder;
}

export function makeGuardedFolder(): string {
  return mkdtempSync(join((root ??= makeRoot()), "files-"));
}
