// The whole pipeline, from an entry file to an image.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { traceAnalysis } from "./analysis/flow/print.ts";
import { checkPassNames, passOptionsFrom, type PassOptions } from "./passes/options.ts";
import { checkPipeline } from "./passes/pass.ts";
import type { WasmProgram } from "./wasm/debug-tables.ts";
import { link } from "../linker/index.ts";
import { type ObjectFile, RUNTIME_PREFIX } from "../linker/object.ts";
import { ARM_PASSES, compileWasm, type Cpu, type KeptCode, listWasm } from "./arm/index.ts";
import { assemble } from "./arm/assembler/index.ts";
import { FaultAt, type SourcePosition } from "./diagnostics/fault.ts";
import { CompileError, internalError, type Place, type Diagnostic } from "./diagnostics/index.ts";
import { decodeSource } from "./diagnostics/source-text.ts";
import {
  loadProgram,
  type LoadedProgram,
  type ProjectOptions,
  type UsedPackage,
} from "./source/check/index.ts";
import { BINARYEN_PASSES, emitWasm, watOf } from "./wasm/emit/index.ts";
import type { FlowOptions } from "./analysis/flow/analysis.ts";
import { analyse } from "./analysis/flow/index.ts";
import { findInterruptOffences } from "./analysis/flow/interrupts.ts";
import { refusalsOf } from "./analysis/flow/refusals.ts";
import type { DebugInfo } from "./contract/debug-info.ts";
import { optimise, OPTIMISER_PASSES } from "./optimise/index.ts";
import { represent } from "./analysis/represent/index.ts";
import { limitHeapGrowth } from "./v8.ts";

export const STAGES = [
  "Checking",
  "Analysing",
  "Optimising",
  "Writing Wasm",
  "Writing ARM code",
  "Linking",
] as const;
export type Stage = (typeof STAGES)[number];

export interface BuildOptions extends ProjectOptions, Partial<FlowOptions>, PassOptions {
  readonly cpu?: Cpu;
  /** Is called as each stage begins, and now and then while it runs. */
  readonly onProgress?: (stage: Stage) => void;
  /** Given to each of a series of builds for one CPU, it saves time and changes no byte. */
  readonly kept?: KeptCode;
  /** Gives the objects to link with a program that is made from these files. */
  readonly objects?: (files: readonly string[]) => Promise<readonly ObjectFile[]>;
}

export interface Built {
  readonly image: Uint8Array;
  readonly elf: Uint8Array;
  /** The program's files on disk. */
  readonly files: readonly string[];
  /** The packages that they import. */
  readonly packages: readonly UsedPackage[];
  /** With the `debug` option. */
  readonly debugInfo?: DebugInfo;
  wat(): string;
  asm(): string;
}

export const PASSES = checkPipeline([...OPTIMISER_PASSES, ...BINARYEN_PASSES, ...ARM_PASSES]);

const RUNTIME_FOLDER = join(dirname(createRequire(import.meta.url).resolve("drupe/package.json")), "runtime");

/** From a file's name in a stack trace to its path. */
function pathOf(file: string, entry: string, { origins }: LoadedProgram): string {
  return file.startsWith(RUNTIME_PREFIX)
    ? join(RUNTIME_FOLDER, file.slice(RUNTIME_PREFIX.length))
    : (origins.get(file)?.path ?? resolve(dirname(entry), file));
}

let runtimeObjects: readonly ObjectFile[] | undefined;

function assembleRuntime(): ObjectFile[] {
  const files = readdirSync(RUNTIME_FOLDER, { recursive: true, encoding: "utf8" }).filter((file) =>
    file.endsWith(".s"),
  );
  const names = files.map((file) => file.replaceAll("\\", "/")).sort();
  return names.map((name) =>
    assemble(readFileSync(join(RUNTIME_FOLDER, name), "utf8"), RUNTIME_PREFIX + name),
  );
}

function compile(
  entry: string,
  program: LoadedProgram,
  options: BuildOptions,
): { wasm: WasmProgram; object: ObjectFile; debugInfo?: DebugInfo } {
  const { narrow = true, collectAlways = false, cpu = "armv6" } = options;
  const placeOf = ({ file, line, column }: SourcePosition): Place => ({
    file: pathOf(file, entry, program),
    line,
    column,
    length: 1,
  });
  // What flow found is most of a build's memory, and is dropped when this returns.
  const lowIrOf = (): ReturnType<typeof represent> => {
    const flow = analyse(program, { narrow, collectAlways, tick: begin("Analysing", options) });
    if (options.trace) traceAnalysis(flow.analysis.instances, options.trace);
    const refusals: Diagnostic[] = findInterruptOffences(flow).map(({ position, what }) => ({
      code: "raw-handler",
      message: `A raw interrupt handler cannot ${what}`,
      hint: "Keep to registers, module-level numbers and booleans, and typed arrays. Set a flag, and do the rest in the main program.",
      place: placeOf(position),
    }));
    for (const { position, callers, ...refusal } of refusalsOf(flow.analysis)) {
      const calls = callers.map(({ file, line }) => `called from ${file}:${line}`);
      const notes = [...calls, ...(program.origins.get(position.file)?.notes ?? [])];
      refusals.push({ ...refusal, place: placeOf(position), notes });
    }
    if (refusals.length > 0) throw new CompileError(refusals, program.files);
    return represent(flow);
  };
  try {
    const low = lowIrOf();
    // The debugger reads them.
    const kept = options.debug ? ["unread-globals"] : [];
    optimise(low, {
      ...options,
      skip: [...(options.skip ?? []), ...kept],
      tick: begin("Optimising", options),
    });
    const wasm = emitWasm(low, { ...options, tick: begin("Writing Wasm", options) });
    const object = compileWasm(wasm, { ...options, cpu, tick: begin("Writing ARM code", options) });
    return { wasm, object, debugInfo: low.debugInfo };
  } catch (error) {
    if (error instanceof CompileError) throw error;
    const place =
      error instanceof FaultAt ? placeOf(error.position) : { file: entry, line: 1, column: 1, length: 1 };
    throw Object.assign(new CompileError([internalError(error, place)], program.files), { cause: error });
  }
}

function sourceLines(
  entry: string,
  program: LoadedProgram,
): (file: string, line: number) => string | undefined {
  const files = new Map<string, string[]>();
  return (file, line) => {
    if (!/\.[cm]?[jt]s$/.test(file)) return undefined;
    const lines = files.get(file) ?? decodeSource(readFileSync(pathOf(file, entry, program))).split("\n");
    files.set(file, lines);
    return lines[line - 1];
  };
}

const TICKS_IN_A_REPORT = 256;

/** Says that a stage has begun, and gives the function for its ticks. */
function begin(stage: Stage, { onProgress }: BuildOptions): () => void {
  let ticks = 0;
  const tick = (): void => {
    if (ticks++ % TICKS_IN_A_REPORT !== 0) return;
    limitHeapGrowth();
    onProgress?.(stage);
  };
  tick();
  return tick;
}

/** Writes no file. Throws a `CompileError` or a `LinkError` if the program is refused. */
export async function build(entry: string, given: BuildOptions = {}): Promise<Built> {
  const options = { ...passOptionsFrom(process.env), ...given };
  checkPassNames(options, PASSES);
  const { cpu = "armv6", only, skip } = options;
  begin("Checking", options);
  const program = loadProgram(entry, options);
  const { wasm, object, debugInfo } = compile(entry, program, options);
  begin("Linking", options);
  runtimeObjects ??= assembleRuntime();
  const linked = link([...runtimeObjects, object, ...((await options.objects?.(program.files)) ?? [])]);
  return {
    image: linked.image,
    get elf() {
      return linked.elf;
    },
    files: program.files,
    packages: program.packages,
    debugInfo,
    wat: () => watOf(wasm),
    asm: () => listWasm(wasm, { cpu, only, skip }, sourceLines(entry, program)),
  };
}
