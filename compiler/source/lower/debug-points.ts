// In a debug build, marks where the program can stop, and names the variables that are in scope there.
import ts from "typescript";
import type { DebugSource, ModuleVariable, Statement } from "../../contract/debug-info.ts";
import { positionOf } from "./builder.ts";
import type { Analysis, Context } from "./context.ts";
import { type Binding, isVar } from "./scopes.ts";
import { ownerOf, rootDeclarationOf } from "./syntax.ts";

/** The others only declare or hold statements, or have their stops elsewhere, as `while` has at its condition. */
const STOPPING = new Set([
  ts.SyntaxKind.BreakStatement,
  ts.SyntaxKind.ContinueStatement,
  ts.SyntaxKind.DebuggerStatement,
  ts.SyntaxKind.ExportAssignment,
  ts.SyntaxKind.ExpressionStatement,
  ts.SyntaxKind.ForInStatement,
  ts.SyntaxKind.ForOfStatement,
  ts.SyntaxKind.ForStatement,
  ts.SyntaxKind.IfStatement,
  ts.SyntaxKind.ReturnStatement,
  ts.SyntaxKind.SwitchStatement,
  ts.SyntaxKind.ThrowStatement,
  ts.SyntaxKind.VariableStatement,
]);

export class DebugPoints implements DebugSource {
  readonly statements: Statement[] = [];
  readonly modules = new Map<string, ModuleVariable[]>();

  /** `files` are those to be stepped through. Make this before any is lowered. */
  constructor(analysis: Analysis, files: readonly ts.SourceFile[]) {
    for (const file of files) {
      const { name, javascript } = analysis.names.moduleOf(file);
      this.modules.set(name, javascript === "commonjs" ? [] : exposeModuleVariables(analysis, file));
    }
  }
}

export function markStatement(cx: Context, node: ts.Statement): void {
  if (STOPPING.has(node.kind)) markPoint(cx, node, ts.isDebuggerStatement(node) ? "debugger" : "plain");
}

/** The closing brace of a function, where what its last statement did can be seen. */
export function markEnd(cx: Context, block: ts.Block): void {
  if (cx.debug && ts.isFunctionLike(block.parent)) markPoint(cx, block.getLastToken()!);
}

/** The variables are those that have been declared by the start of `scope`. */
export function markPoint(cx: Context, at: ts.Node, kind: Statement["kind"] = "plain", scope = at): void {
  const { debug, code, module } = cx;
  if (!debug?.modules.has(module.name)) return;
  const owner = ownerOf(scope);
  const inScope = [...cx.registers.keys()]
    .filter(
      (binding) => encloses(binding.scope, scope) && (binding.owner !== owner || hasValue(binding, scope)),
    )
    .sort((a, b) => a.scope.pos - b.scope.pos);
  const named = [...new Map(inScope.map((binding) => [nameOf(cx, binding), binding]))].filter(
    ([name]) => name,
  );
  const variables = named.map(([name, binding]) => ({
    name,
    isCaptured: binding.owner !== owner,
    inCell: binding.storage !== "register",
  }));
  const number = debug.statements.push({ file: module.name, ...positionOf(at), kind, variables }) - 1;
  const args = [code.constant(at, number), ...named.map(([, binding]) => cx.registers.get(binding)!)];
  code.effect(at, { op: "intrinsic", name: "debugPoint", args });
}

function encloses(outer: ts.Node, node: ts.Node): boolean {
  return outer !== node && outer.pos <= node.pos && node.end <= outer.end;
}

/** Whether every path to `node` has written the variable's register. */
function hasValue({ declaration, scope, storage }: Binding, node: ts.Node): boolean {
  if (ts.isFunctionDeclaration(declaration)) return false;
  if (ts.isSourceFile(declaration) || storage === "earlyCell" || isVar(declaration)) return true;
  const clause = ts.isCaseBlock(scope) && scope.clauses.find((each) => encloses(each, declaration));
  return rootDeclarationOf(declaration).end <= node.pos && (!clause || encloses(clause, node));
}

function nameOf({ scopes }: Context, binding: Binding): string {
  if (binding === scopes.receiverOf(binding.owner)) return "this";
  const name = ts.getNameOfDeclaration(binding.declaration as ts.Declaration);
  return name && ts.isIdentifier(name) ? name.text : "";
}

/** The names that a module's top level, or a namespace in it, declares or imports. */
function namesIn(node: ts.Node): ts.Identifier[] {
  if (ts.isIdentifier(node)) return [node];
  if (ts.isSourceFile(node) || ts.isModuleBlock(node)) return node.statements.flatMap(namesIn);
  if (ts.isModuleDeclaration(node)) return node.body ? namesIn(node.body) : [];
  if (ts.isVariableStatement(node)) return node.declarationList.declarations.flatMap(namesIn);
  if (ts.isImportDeclaration(node)) {
    const { name, namedBindings } = node.importClause ?? {};
    return [name, namedBindings].flatMap((part) => (part ? namesIn(part) : []));
  }
  if (ts.isObjectBindingPattern(node) || ts.isArrayBindingPattern(node) || ts.isNamedImports(node))
    return [...node.elements].flatMap(namesIn);
  const { name } = node as ts.NamedDeclaration;
  return name ? namesIn(name) : [];
}

/** Gives each a fixed address, so that it can be read from any frame. */
function exposeModuleVariables({ names, scopes }: Analysis, file: ts.SourceFile): ModuleVariable[] {
  return namesIn(file).flatMap((name) => {
    const symbol = names.localSymbolOf(name);
    const referent = symbol && names.describe(symbol);
    if (referent?.kind !== "variable") return [];
    const { declaration } = referent;
    const isOwn = declaration.getSourceFile() === file;
    if (isOwn) scopes.bindingOf(declaration).storage = "global";
    const isHoisted = !isOwn || ts.isFunctionDeclaration(declaration) || isVar(declaration);
    const line = isHoisted
      ? 0
      : file.getLineAndCharacterOfPosition(rootDeclarationOf(declaration).end).line + 1;
    return { name: name.text, global: names.globalName(declaration), line };
  });
}
