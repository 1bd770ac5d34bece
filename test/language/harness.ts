// Runs the programs under test/language/ in Node and on the virtual board, and compares what they print.
//
// A test is a `.ts` file, or a folder with a `main.ts`. Tests are joined into batches, one image for each,
// unless a comment says otherwise:
//   // alone             anywhere: it has timers, or needs the heap to itself
//   // panics: TEXT      on the line where it must panic, with TEXT in the message; Node does not run it
import { execa } from "execa";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, relative } from "node:path";
import { build } from "../../compiler/build.ts";
import { boot } from "../../qemu/boot.ts";

export const languageFolder = import.meta.dirname;

export interface Variant {
  readonly debug?: boolean;
  readonly verify?: boolean;
  readonly timeoutMs?: number;
  readonly cpu?: "armv6" | "armv7";
  readonly narrow?: boolean;
  readonly collectAlways?: boolean;
  readonly compact?: boolean;
  readonly only?: readonly string[];
}

export interface LanguageTest {
  readonly name: string;
  readonly file: string;
  readonly alone: boolean;
  readonly panic?: { readonly line: number; readonly text: string };
}

export function readTest(file: string): LanguageTest {
  const lines = readFileSync(file, "utf8").split("\n");
  const index = lines.findIndex((line) => line.includes("// panics: "));
  const panic =
    index < 0 ? undefined : { line: index + 1, text: lines[index].split("// panics: ")[1].trim() };
  const name = relative(languageFolder, file).replace(/(\/main)?\.[jt]s$/, "");
  return { name, file, panic, alone: panic !== undefined || lines.includes("// alone") };
}

export function findTests(folder: string): LanguageTest[] {
  if (existsSync(join(folder, "main.ts"))) return [readTest(join(folder, "main.ts"))];
  return readdirSync(folder, { withFileTypes: true })
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return findTests(path);
      return folder !== languageFolder && /(?<!\.test)\.[jt]s$/.test(entry.name) ? [readTest(path)] : [];
    });
}

/** Tests share images, each of at most about this much source. */
const BATCH_BYTES = 24_000;

/** Tests of different folders share one only if `mixed`, which builds faster, and gives the analysis more to tell apart. */
export function batchesOf(tests: readonly LanguageTest[], mixed: boolean): LanguageTest[][] {
  const batches: LanguageTest[][] = [];
  let open: { folder: string; bytes: number; tests: LanguageTest[] } | undefined;
  for (const test of tests.filter(({ alone }) => !alone)) {
    const [folder, bytes] = [mixed ? "" : test.name.split("/")[0], readFileSync(test.file).length];
    if (open?.folder !== folder || open.bytes + bytes > BATCH_BYTES) {
      open = { folder, bytes: 0, tests: [] };
      batches.push(open.tests);
    }
    open.tests.push(test);
    open.bytes += bytes;
  }
  return [...batches, ...tests.filter(({ alone }) => alone).map((test) => [test])];
}

const DIVIDER = "==== next test ====";

/** Gives `action` an entry file that runs the tests in turn. */
export async function withEntry<T>(
  tests: readonly LanguageTest[],
  action: (entry: string) => Promise<T>,
): Promise<T> {
  if (tests.length === 1) return action(tests[0].file);
  const folder = mkdtempSync(join(tmpdir(), "drupe-language-"));
  const imports = tests.flatMap(({ file }, index) => {
    writeFileSync(join(folder, `divider-${index}.ts`), `console.log("${DIVIDER}");`);
    return [relative(folder, file), `./divider-${index}.ts`];
  });
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  writeFileSync(join(folder, "main.ts"), imports.map((path) => `import ${JSON.stringify(path)};\n`).join(""));
  try {
    return await action(join(folder, "main.ts"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const splitOutput = (output: string): string[] => output.split(`${DIVIDER}\n`);

export async function runInNode(entry: string): Promise<string> {
  const options = {
    cwd: languageFolder,
    stripFinalNewline: false,
    env: { FORCE_COLOR: "0", TZ: "UTC", LC_ALL: "en_US.UTF-8" },
  };
  return (await execa(process.execPath, ["--import", "tsx", entry], options)).stdout;
}

/** What the board prints, with a last line that says so if it neither halts nor panics. */
export async function runOnBoard(entry: string, variant: Variant = {}): Promise<string> {
  const { image } = await build(entry, { verify: true, ...variant });
  const board = variant.cpu === "armv7" ? "raspi2b" : "raspi0";
  const { outcome, serial } = await boot(image, {
    board,
    timeoutMs: variant.timeoutMs ?? (variant.collectAlways ? 600_000 : 120_000),
  });
  return outcome === "timed out" ? `${serial}\n(timed out)\n` : serial;
}

/** The message of the panic in `output`, and the line of `file` that its trace names first. */
export function panicIn(output: string, file: string): { message?: string; line?: number } {
  const frame = [...output.matchAll(/^\s*at .* \((?!drupe:)(.*):(\d+)\)$/gm)].find(
    ([, path]) => basename(path) === basename(file),
  );
  return { message: output.match(/^panic: (.*)$/m)?.[1], line: frame && Number(frame[2]) };
}
