// Which of a program's modules run, and in what order.
import ts from "typescript";
import { hasTopLevelAwait, type ModuleWaits } from "../lower/async-modules.ts";
import { importedFile } from "../lower/imports.ts";
import type { Analysis } from "../lower/index.ts";
import type { Names, Referent } from "../lower/names.ts";
import { forEachRunningChild, isAccess, isReference } from "../lower/syntax.ts";
import type { Project } from "./project.ts";
import { dependenciesOf } from "./typescript-program.ts";

export interface RunningOrder {
  /** All the modules that can run. */
  readonly files: readonly ts.SourceFile[];
  /** Those that start by themselves. The others are CommonJS modules, which wait to be required. */
  readonly order: ReadonlySet<ts.SourceFile>;
  readonly waitsOf: (file: ts.SourceFile) => ModuleWaits;
}

/** The modules whose values a module names, following re-exports. */
function modulesUsedBy(names: Names, file: ts.SourceFile): Set<ts.SourceFile> {
  const used = new Set<ts.SourceFile>();
  const wholes = new Set<ts.Symbol>();
  const use = (referent: Referent | undefined): void => {
    if (referent?.kind === "commonjs") used.add(referent.file);
    else if (referent?.kind === "namespace") wholes.add(referent.symbol);
    else if (referent && "declaration" in referent) used.add(referent.declaration.getSourceFile());
  };
  const visit = (node: ts.Node): void => {
    const required = importedFile(names, names.importOf(node));
    const isName = (ts.isIdentifier(node) && isReference(node)) || isAccess(node);
    const referent = required
      ? names.requiredFrom(required)
      : isName
        ? names.referentOf(node as ts.Expression)
        : undefined;
    if (referent) use(referent);
    else forEachRunningChild(node, visit);
  };
  visit(file);
  for (const whole of wholes)
    for (const member of names.checker.getExportsOfModule(whole)) use(names.describe(member));
  return used;
}

/** Leaves out the modules that are said to have no effects, if none of the others uses them. */
function withoutUnused(project: Project, names: Names, files: readonly ts.SourceFile[]): Set<ts.SourceFile> {
  const kept = new Set(files.filter(({ fileName }) => !project.packages.ownerOf(fileName)?.isFreeOfEffects));
  if (kept.size < files.length)
    for (const file of kept) for (const used of modulesUsedBy(names, file)) kept.add(used);
  return kept;
}

export function findRunningOrder(
  project: Project,
  { names, scopes }: Analysis,
  entry: ts.SourceFile,
): RunningOrder {
  const seen = new Set<ts.SourceFile>();
  const order = new Set<ts.SourceFile>();
  /** For each module that has been visited: which of it and its imports, direct or not, have a top-level `await`. */
  const awaiting = new Map<ts.SourceFile, ts.SourceFile[]>();
  const isCommonJs = (file: ts.SourceFile): boolean => project.describe(file).javascript === "commonjs";
  const visit = (file: ts.SourceFile, isImported: boolean): void => {
    const { role, blobs, javascript } = project.describe(file);
    if (role !== "program" && !blobs) return;
    const isNew = !seen.has(file);
    seen.add(file);
    if (isNew && !javascript) scopes.analyse(file);
    const used = javascript ? { has: () => true } : scopes.usedImports;
    const dependencies = isNew ? dependenciesOf(file, names.checker, used) : [];
    for (const each of dependencies) visit(each, !isCommonJs(file));
    const needs = new Set(dependencies.flatMap((each) => awaiting.get(each) ?? []));
    if (isNew && !isCommonJs(file))
      awaiting.set(file, hasTopLevelAwait(file) ? [...needs, file] : [...needs]);
    if (isCommonJs(file) ? isImported : isNew) order.add(file);
  };
  visit(entry, true);

  const kept = withoutUnused(project, names, [...seen]);
  const files = [...new Set([...order, ...seen])].filter((file) => kept.has(file));
  for (const file of files) if (project.describe(file).javascript) scopes.analyse(file);
  const assets = files.filter((file) => project.describe(file).blobs);
  const waitsOf = (file: ts.SourceFile): ModuleWaits => ({
    isMain: file === entry,
    needs: awaiting.get(file)?.filter((each) => each !== file && kept.has(each)) ?? [],
  });
  return { files, order: new Set([...assets, ...files.filter((file) => order.has(file))]), waitsOf };
}
