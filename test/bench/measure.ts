// Counts the instructions of a TypeScript or C program in QEMU, where `-icount shift=0` makes each take 1 ns.
import { execa } from "execa";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { BuildOptions } from "../../compiler/build.ts";
import { boot } from "../../qemu/boot.ts";

export const CPUS = {
  armv6: {
    board: "raspi0",
    core: "arm1176",
    flags: ["-mcpu=arm1176jzf-s", "-mfpu=vfp", "-DPERIPHERALS=0x20000000"],
  },
  armv7: {
    board: "raspi2b",
    core: "cortex-a7",
    flags: ["-mcpu=cortex-a7", "-mfpu=neon-vfpv4", "-DPERIPHERALS=0x3f000000"],
  },
} as const;
export type Cpu = keyof typeof CPUS;

export interface Run {
  readonly lines: string[];
  /** From the program's first statement to its last, to the nearest thousand. */
  readonly instructions: number;
}

export async function inScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(path.join(tmpdir(), "drupe-bench-"));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** The image's last line is the microseconds that it took. */
export async function runImage(image: Uint8Array, cpu: Cpu): Promise<Run> {
  const { outcome, serial } = await boot(image, { board: CPUS[cpu].board, countInstructions: true });
  if (outcome !== "halted") throw new Error(`The program ${outcome}:\n${serial}`);
  const lines = serial.trimEnd().split("\n");
  return { instructions: 1000 * Number(lines.pop()), lines };
}

export function buildTypeScript(entry: string, cpu: Cpu): Promise<Uint8Array> {
  return inScratchFolder(async (folder) => {
    const main = path.join(folder, "main.ts");
    await writeFile(path.join(folder, "start.ts"), "export const start = performance.now();\n");
    await writeFile(
      main,
      `import { start } from "./start.ts";
      import ${JSON.stringify(path.relative(folder, entry))};
      console.log(Math.round(1000 * (performance.now() - start)));\n`,
    );
    const { build } = await import("../../compiler/build.ts");
    return (await build(main, { cpu })).image;
  });
}

export function buildC(file: string, cpu: Cpu): Promise<Uint8Array> {
  return inScratchFolder(async (folder) => {
    const support = path.join(import.meta.dirname, "c");
    const [elf, image] = [path.join(folder, "kernel.elf"), path.join(folder, "kernel.img")];
    // Fused multiply-adds would round differently from JavaScript. The unfused `vmla` is still used.
    const options = [
      "-O2",
      "-marm",
      "-mfloat-abi=hard",
      "-ffp-contract=off",
      "-fno-exceptions",
      ...CPUS[cpu].flags,
    ];
    const sources = [path.join(support, "board.c"), file, `-I${support}`];
    if (file.endsWith(".cpp")) options.push("-fno-rtti");
    await execa("arm-none-eabi-gcc", [
      ...options,
      ...sources,
      "-nostartfiles",
      "--specs=nosys.specs",
      "-lm",
      "-o",
      elf,
    ]);
    await execa("arm-none-eabi-objcopy", ["-O", "binary", elf, image]);
    return readFile(image);
  });
}

/** Runs a program that times itself on ARMv6, and gives the lines that it prints, split at tabs. */
export async function rowsPrintedBy(entry: string, options: BuildOptions = {}): Promise<string[][]> {
  const { build } = await import("../../compiler/build.ts");
  const { image } = await build(entry, { trusted: true, ...options });
  const { outcome, serial } = await boot(image, {
    board: "raspi0",
    countInstructions: true,
    timeoutMs: 600_000,
  });
  if (outcome !== "halted") throw new Error(`${path.basename(entry)} ${outcome}:\n${serial}`);
  return serial
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** The first column is aligned left, and the others right. */
export function printTable(title: string, rows: readonly (readonly string[])[]): void {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  console.log(`\n${title}`);
  for (const row of rows) {
    console.log(
      row.map((cell, column) => cell[column === 0 ? "padEnd" : "padStart"](widths[column])).join("  "),
    );
  }
}
