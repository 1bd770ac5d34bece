// Runs a batch of random programs in Node and, as one image, in QEMU.
import { build as bundle } from "esbuild";
import { execa } from "execa";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "../../compiler/build.ts";
import { boot } from "../../qemu/boot.ts";
import { readTest, splitOutput, type Variant, withEntry } from "../language/harness.ts";
import { programOf } from "./program.ts";

export interface Outcome {
  readonly seed: number;
  readonly expected: string;
  /** Undefined if an earlier program of the batch stopped the board. */
  readonly actual: string | undefined;
}

/** Node would take longer to load a hundred TypeScript files one by one than drupe takes to compile them. */
async function runBundled(entry: string): Promise<string> {
  const { outputFiles } = await bundle({
    entryPoints: [entry],
    bundle: true,
    write: false,
    format: "esm",
    logLevel: "error",
  });
  const options = { input: outputFiles[0].text, stripFinalNewline: false, env: { FORCE_COLOR: "0" } };
  return (await execa(process.execPath, ["--input-type=module"], options)).stdout;
}

export async function compareBatch(seeds: readonly number[], variant: Variant): Promise<Outcome[]> {
  const folder = mkdtempSync(join(tmpdir(), "drupe-fuzz-"));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  const tests = seeds.map((seed) => {
    const file = join(folder, `seed-${seed}.ts`);
    writeFileSync(file, programOf(seed));
    return readTest(file);
  });
  try {
    return await withEntry(tests, async (entry) => {
      const { image } = await build(entry, { ...variant, verify: true, programs: seeds.length });
      // This board keeps subnormals, and runs the code for both CPUs.
      const [inNode, onBoard] = await Promise.all([
        runBundled(entry),
        boot(image, { board: "raspi2b", timeoutMs: 300_000 }),
      ]);
      const [expected, actual] = [splitOutput(inNode), splitOutput(onBoard.serial)];
      return seeds.map((seed, index) => ({ seed, expected: expected[index], actual: actual[index] }));
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
