// From a program's entry file to its high IR, or to all the reasons why not.
import { resolve } from "node:path";
import { deserialize } from "node:v8";
import ts from "typescript";
import { CompileError, type Diagnostic, internalError } from "../../diagnostics/index.ts";
import type { FunctionId, HirFunction, HirProgram } from "../../analysis/hir/hir.ts";
import {
  createAnalysis,
  DebugPoints,
  type LoweredModule,
  LoweringError,
  lowerModule,
} from "../lower/index.ts";
import { checkDialect } from "./dialect/index.ts";
import { checkJavaScript } from "./dialect/javascript.ts";
import { isStackOverflow, tooDeep } from "./limits.ts";
import { GAVE_UP_NARROWING, shortenLongBodies } from "./long-bodies.ts";
import type { UsedPackage } from "./packages/installed.ts";
import { type Origin, originOf } from "./packages/origins.ts";
import { Project, type ProjectOptions } from "./project.ts";
import { findRunningOrder } from "./running-order.ts";
import type { Runtime } from "./runtime-build.ts";
import { loadRuntime } from "./runtime-cache.ts";
import { explainTypeErrors, isAboutMissingTypes } from "./type-errors.ts";
import { createProgram, fromTypeScript, placeOf } from "./typescript-program.ts";

export { loadRuntime, type ProjectOptions, type UsedPackage };

export interface LoadedProgram extends HirProgram {
  /** The files on disk that it was made from, the runtime's aside. */
  readonly files: readonly string[];
  /** The packages that those files import, which may need others in turn. */
  readonly packages: readonly UsedPackage[];
  /** Where a module is, by its name in a stack trace. The runtime's are not here. */
  readonly origins: ReadonlyMap<string, Origin>;
}

export function loadProgram(entryFile: string, options: ProjectOptions = {}): LoadedProgram {
  const runtime = loadRuntime();
  const project = new Project(entryFile, runtime, options);
  try {
    const { modules, ...known } = lowerProject(project, runtime, options);
    const files = [...project.files];
    return { ...assemble(runtime, modules, files), ...known, files, packages: [...project.packages.direct] };
  } catch (error) {
    if (error instanceof CompileError) throw error;
    const place =
      error instanceof LoweringError
        ? placeOf(error.node)
        : { file: project.entry, line: 1, column: 1, length: 1 };
    const refusal = new CompileError(
      [isStackOverflow(error) ? tooDeep(place) : internalError(error, place)],
      [...project.files],
    );
    throw Object.assign(refusal, { cause: error });
  }
}

function inSourceOrder(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const files = [...new Set(diagnostics.map(({ place }) => place?.file))];
  const keyOf = ({ place }: Diagnostic): number[] => [
    files.indexOf(place?.file),
    place?.line ?? 0,
    place?.column ?? 0,
  ];
  return diagnostics.toSorted(
    (a, b) =>
      keyOf(a)
        .map((part, index) => part - keyOf(b)[index])
        .find(Boolean) ?? 0,
  );
}

function lowerProject(
  project: Project,
  runtime: Runtime,
  options: ProjectOptions,
): { modules: LoweredModule[] } & Pick<LoadedProgram, "origins" | "debug"> {
  const refuseIfAny = (diagnostics: readonly Diagnostic[]): void => {
    const explain = (each: Diagnostic): Diagnostic => ({
      ...each,
      notes: each.place && originOf(project, each.place.file).notes,
    });
    if (diagnostics.length > 0)
      throw new CompileError(inSourceOrder(diagnostics).map(explain), [...project.files]);
  };
  const program = createProgram([project.entry], project);
  const isCode = (file: ts.SourceFile): boolean => project.describe(file).role === "program";
  const isTyped = (file: ts.SourceFile): boolean => isCode(file) && !project.describe(file).javascript;
  const code = program.getSourceFiles().filter(isCode);
  // After a syntax error, anything else that might be said is guesswork.
  refuseIfAny(code.flatMap((file) => program.getSyntacticDiagnostics(file)).map(fromTypeScript));

  const own = code.map(({ fileName }) => fileName).filter((path) => project.files.has(resolve(path)));
  const isPlain = !project.hasJavaScript && project.unresolved.size === 0;
  const typed = isPlain ? program : createProgram(own, project.typed);
  shortenLongBodies(typed.getTypeChecker(), code.filter(isTyped));
  const typeErrors = own
    .flatMap((path) => typed.getSemanticDiagnostics(typed.getSourceFile(path)))
    .filter((error) => error.code !== GAVE_UP_NARROWING && !isAboutMissingTypes(error));

  const analysis = createAnalysis(
    typed.getTypeChecker(),
    (file) => project.describe(file),
    runtime,
    program.getTypeChecker(),
  );
  const { files, order, waitsOf } = findRunningOrder(
    project,
    analysis,
    program.getSourceFile(project.entry)!,
  );
  const { refusals, stubs } = checkDialect(analysis, runtime, files.filter(isTyped));
  const untyped = checkJavaScript(analysis, runtime, files.filter(isCode), project.unresolved);
  refuseIfAny(explainTypeErrors(typeErrors, [...project.refusals, ...refusals, ...untyped.refusals]));

  const isOwn = (file: ts.SourceFile): boolean => own.includes(file.fileName);
  const debug = options.debug ? new DebugPoints(analysis, files.filter(isOwn)) : undefined;
  const all = { ...analysis, debug, stubs: new Map([...stubs, ...untyped.stubs]) };
  const required = files.filter((file) => !order.has(file));
  return {
    debug,
    modules: [
      ...[...order].map((file) => lowerModule(all, file, waitsOf(file))),
      // A CommonJS module that no ES module imports runs only when it is required.
      ...required.map((file) => ({ ...lowerModule(all, file), body: [] })),
    ],
    origins: new Map(files.map((file) => [project.describe(file).name, originOf(project, file.fileName)])),
  };
}

/** The runtime's functions that this process has needed so far, for its later builds. */
const unpacked = new WeakMap<Uint8Array, HirFunction>();

function ownStringsOf(functions: readonly HirFunction[]): string {
  const strings = new Set<unknown>();
  for (const { blocks } of functions.filter(({ untyped }) => !untyped)) {
    for (const each of blocks.flatMap(({ instructions }) => instructions)) {
      if (each.op === "const") strings.add(each.value);
      else if (each.op === "table") each.values.forEach((value) => strings.add(value));
    }
  }
  return [...strings].filter((value) => typeof value === "string").join("\n");
}

function assemble(runtime: Runtime, modules: readonly LoweredModule[], files: readonly string[]): HirProgram {
  const functions = new Map<FunctionId, HirFunction>(modules.flatMap((module) => [...module.functions]));
  const lacks = (what: string): CompileError =>
    new CompileError([...runtime.faults, internalError(`the runtime has no ${what}`)], files);
  const all = [...modules.flatMap(({ hoisted }) => hoisted), ...modules.flatMap(({ body }) => body)];
  // Each module that uses a namespace as a value brings the same initialiser for it.
  const initialisers = [...new Map(all.map((each) => [each.fn, each])).values()];
  const strings = ownStringsOf([...functions.values()]);
  return {
    mentions: (word) => strings.includes(word),
    initialisers: [
      ...runtime.initialisers,
      ...initialisers.filter(({ lazy }) => lazy),
      ...initialisers.filter(({ lazy }) => !lazy),
    ],
    exports: [...runtime.exports, ...modules.flatMap(({ exports }) => exports)],
    functionOf(id) {
      if (!functions.has(id)) {
        const bytes = runtime.functions.get(id);
        if (!bytes) throw lacks(`function ${id}`);
        if (!unpacked.has(bytes)) unpacked.set(bytes, deserialize(bytes) as HirFunction);
        functions.set(id, unpacked.get(bytes)!);
      }
      return functions.get(id)!;
    },
    hook(name) {
      const global = runtime.hooks.get(name);
      if (!global) throw lacks(`hook "${name}"`);
      return global;
    },
  };
}
