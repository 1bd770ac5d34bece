// Checks and lowers the runtime, once for all programs.
import { posix } from "node:path";
import { serialize } from "node:v8";
import ts from "typescript";
import { RUNTIME_PREFIX } from "../../../linker/object.ts";
import type { Hook } from "../../contract/hooks.ts";
import { type Diagnostic, internalError } from "../../diagnostics/index.ts";
import type { FunctionId, GlobalName, Initialiser, NativeExport } from "../../analysis/hir/hir.ts";
import {
  type Analysis,
  createAnalysis,
  type LoweredModule,
  LoweringError,
  lowerModule,
  type ModuleInfo,
  type RuntimeNames,
} from "../lower/index.ts";
import { libraryFor, type LibraryPart, readLibrary } from "./library.ts";
import { findStandardFunctions } from "./standard-functions.ts";
import {
  createProgram,
  dependenciesOf,
  fromTypeScript,
  inRunningOrder,
  LIBRARY_PATH,
  placeOf,
  RUNTIME_FOLDER,
} from "./typescript-program.ts";

/** By path inside `runtime/`, in a fixed order. */
export type RuntimeSources = ReadonlyMap<string, string>;

export interface Runtime extends RuntimeNames {
  readonly library: readonly LibraryPart[];
  /** What programs see of each module, by its path inside `runtime/`. */
  readonly declarations: ReadonlyMap<string, string>;
  /** The members of each export of `globals.ts` (`Map`), and of the instances of each class (`Map.prototype`). */
  readonly members: ReadonlyMap<string, ReadonlySet<string>>;
  readonly initialisers: readonly Initialiser[];
  readonly exports: readonly NativeExport[];
  /** Serialised one by one, since a program needs few of them. */
  readonly functions: ReadonlyMap<FunctionId, Uint8Array>;
  /** Why a module is missing, if one is. */
  readonly faults: readonly Diagnostic[];
}

const ENVIRONMENT = "environment.d.ts";

export function describeRuntimeFile({ fileName }: ts.SourceFile): ModuleInfo {
  if (fileName === LIBRARY_PATH) return { name: "library", role: "library" };
  return {
    name: RUNTIME_PREFIX + fileName.slice(RUNTIME_FOLDER.length).replace(/\.d\.ts$/, ".ts"),
    role: "runtime",
  };
}

function createRuntimeProgram(sources: RuntimeSources, library: readonly LibraryPart[]): ts.Program {
  const modules = [...sources.keys()]
    .filter((path) => !path.endsWith(".d.ts"))
    .map((path) => RUNTIME_FOLDER + path);
  const read = (path: string): string | undefined =>
    path === LIBRARY_PATH
      ? libraryFor(library, sources.values())
      : sources.get(path.slice(RUNTIME_FOLDER.length));
  const resolve = ({ text }: ts.StringLiteralLike, importer: ts.SourceFile): string =>
    posix.join(posix.dirname(importer.fileName), text);
  const emitsDeclarations = {
    noEmit: false,
    declaration: true,
    emitDeclarationOnly: true,
    removeComments: true,
  };
  return createProgram(modules, { read, resolve }, emitsDeclarations);
}

/** What TypeScript has against the runtime. Building it does not ask, since that takes as long again. */
export function checkRuntime(sources: RuntimeSources): Diagnostic[] {
  return ts
    .getPreEmitDiagnostics(createRuntimeProgram(sources, readLibrary(sources.get(ENVIRONMENT)!)))
    .map(fromTypeScript);
}

export function buildRuntime(sources: RuntimeSources): Runtime {
  const library = readLibrary(sources.get(ENVIRONMENT)!);
  const program = createRuntimeProgram(sources, library);
  const checker = program.getTypeChecker();
  const [hooks, globals] = [new Map<Hook, GlobalName>(), new Map<string, GlobalName>()];
  const members = new Map<string, Set<string>>();
  const analysis = createAnalysis(checker, describeRuntimeFile, { hooks, globals });
  const exportsOf = (path: string): ts.Symbol[] =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(RUNTIME_FOLDER + path)!)!);
  const [named, called] = [exportsOf("std/globals.ts"), ["std/hooks.ts", "start.ts"].flatMap(exportsOf)];
  listExports(analysis, named, globals, members);
  listExports(analysis, called, hooks, members);
  const standard = findStandardFunctions(checker, [...named, ...called]);
  const hookOf = new Map<ts.Node, Hook>(
    called.map((exported) => [
      checker.getTypeOfSymbol(exported).symbol.valueDeclaration!,
      exported.name as Hook,
    ]),
  );

  const roots = program.getRootFileNames().map((path) => program.getSourceFile(path)!);
  const order = inRunningOrder(roots, (file) => {
    analysis.scopes.analyse(file);
    return dependenciesOf(file, checker, analysis.scopes.usedImports);
  });
  const faults: Diagnostic[] = [];
  const modules = order.flatMap((file): LoweredModule[] => {
    try {
      return [lowerModule({ ...analysis, standard, hookOf }, file)];
    } catch (error) {
      faults.push(internalError(error, placeOf(error instanceof LoweringError ? error.node : file)));
      return [];
    }
  });

  const declarations = new Map<string, string>();
  const keep = (path: string, text: string): void =>
    void declarations.set(path.slice(RUNTIME_FOLDER.length).replace(/\.d\.ts$/, ".ts"), text);
  program.emit(undefined, keep, undefined, true);
  return {
    hooks,
    globals,
    library,
    declarations,
    members,
    initialisers: inDependencyOrder(modules),
    exports: modules.flatMap(({ exports }) => exports),
    functions: new Map(
      modules.flatMap(({ functions }) => [...functions].map(([id, fn]) => [id, serialize(fn)])),
    ),
    faults,
  };
}

/** The library's modules import each other in cycles, so each declaration is put after those that it reads. */
function inDependencyOrder(modules: readonly LoweredModule[]): Initialiser[] {
  const all = [...modules.flatMap(({ hoisted }) => hoisted), ...modules.flatMap(({ body }) => body)];
  const functions = new Map(modules.flatMap((module) => [...module.functions]));
  const definers = new Map(all.flatMap((each) => (each.lazy ?? []).map((name) => [name, each] as const)));
  return inRunningOrder(all, ({ fn }) =>
    functions
      .get(fn)!
      .blocks.flatMap(({ instructions }) => instructions)
      .flatMap((each) => (each.op === "getGlobal" && definers.get(each.name)) || []),
  );
}

function listExports(
  { checker, names }: Analysis,
  exports: readonly ts.Symbol[],
  table: Map<string, GlobalName>,
  members: Map<string, Set<string>>,
): void {
  const namesIn = (type: ts.Type): Set<string> =>
    new Set(type.getProperties().map(({ name }) => name.replace(/\$\d+$/, "")));
  for (const exported of exports) {
    const referent = names.describe(exported);
    if (referent?.kind !== "variable") continue;
    const type = checker.getTypeOfSymbol(referent.symbol);
    table.set(exported.name, names.globalName(referent.declaration));
    members.set(exported.name, namesIn(type));
    const instance = type.getConstructSignatures()[0]?.getReturnType();
    if (instance) members.set(`${exported.name}.prototype`, namesIn(instance));
  }
}
