// GNU's ARM tools, as the independent judge of the assembler and the linker.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { GCC_TARGET } from "../../linker/elf/import.ts";

/** Runs a tool on the given files. Gives what it printed, and the file `out` if it wrote one. */
export function gnu(tool: string, args: string[], files: Record<string, string | Uint8Array>) {
  const cwd = mkdtempSync(join(tmpdir(), "drupe-gnu-"));
  try {
    for (const [name, contents] of Object.entries(files)) writeFileSync(join(cwd, name), contents);
    const text = execFileSync(`arm-none-eabi-${tool}`, args, { cwd, encoding: "utf8", stdio: "pipe" });
    return { text, out: args.includes("out") ? readFileSync(join(cwd, "out")) : Buffer.alloc(0) };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

export const gnuAssemble = (text: string) =>
  gnu("as", ["-march=armv6zk", "-mfpu=vfpv2", "in.s", "-o", "out"], { "in.s": text }).out;

export const gnuCompile = (text: string, flags = [...GCC_TARGET, "-O2"]) =>
  gnu("gcc", [...flags, "-c", "in.c", "-o", "out"], { "in.c": text }).out;
