// What lies outside the dialect in JavaScript files. A package holds code for many hosts, so most of this is refused
// only if flow finds that it can run.
import ts from "typescript";
import type { Failure } from "../../../analysis/hir/hir.ts";
import type { Diagnostic } from "../../../diagnostics/index.ts";
import { importedFile, linksOf } from "../../lower/imports.ts";
import type { Analysis } from "../../lower/index.ts";
import {
  forEachRunningChild,
  isAccess,
  isFunction,
  isReference,
  wrapped,
  writerOf,
} from "../../lower/syntax.ts";
import type { Runtime } from "../runtime-build.ts";
import { placeOf } from "../typescript-program.ts";
import { isHostName } from "./host-names.ts";
import type { DialectReport } from "./index.ts";
import { type Fault, GLOBALS, HINTS } from "./refusals.ts";
import { checkSyntax } from "./syntax-rules.ts";

type Refusal = Omit<Diagnostic, "place"> & Pick<Failure, "error">;
type Unresolved = ReadonlyMap<ts.Node, Refusal>;

const NO_HOST =
  "A bare Raspberry Pi has neither Node's globals nor a browser's. Leave that part of the code unused.";

const BIGINT_METHODS = /^[gs]etBig(Int|Uint)64$/;

const withHint = (fault: Fault | undefined): Refusal | undefined =>
  fault && { hint: HINTS[fault.code], ...fault };

/** Code that tries something to see whether its host has it is ready for the error. */
function isAttempted(node: ts.Node): boolean {
  const isTried = (each: ts.Node): boolean | "quit" =>
    isFunction(each) || ts.isSourceFile(each)
      ? "quit"
      : ts.isTryStatement(each.parent) && each.parent.tryBlock === each && !!each.parent.catchClause;
  return ts.findAncestor(node, isTried) !== undefined;
}

/** An imported name that leads to no code. Types may promise one, so this is for TypeScript files too. */
function checkImport({ names }: Analysis, node: ts.Identifier, unresolved: Unresolved): Refusal | undefined {
  const symbol = names.referentOf(node) ? undefined : names.localSymbolOf(node);
  const last = symbol && linksOf(names, symbol).at(-1);
  const source = importedFile(names, last?.specifier);
  if (!last || !source || !names.isJavaScript(source) || ts.isExportAssignment(node.parent))
    return last && unresolved.get(last.specifier);
  const message = `The code of ${last.specifier.getText()} does not export "${last.name}"`;
  return {
    code: "missing-export",
    message,
    hint: "Check the name, and that the types are for this version.",
  };
}

function checkName({ names }: Analysis, node: ts.Identifier): Refusal | undefined {
  const user = wrapped(node).parent;
  if (
    names.isOfWrapper(node, "require") &&
    ts.isCallExpression(user) &&
    user.expression === node &&
    !names.importOf(user)
  )
    return withHint({
      code: "no-dynamic-import",
      message: "require must be given the module's name as it stands",
    });
  if (!names.isUndefinedName(node) || ts.isTypeOfExpression(user)) return undefined;
  const code = GLOBALS.get(node.text);
  if (code) return withHint({ code, message: `${node.text} is not supported` });
  if (isHostName(node.text))
    return { code: "no-host", message: `"${node.text}" is not defined`, hint: NO_HOST };
  // It is not defined in Node either, so a program that catches the error works.
  const hint = "Declare it, or check its spelling.";
  return { code: "no-host", message: `${node.text} is not defined`, hint, error: "ReferenceError" };
}

/** A member that is only read may be tested for, and is undefined. */
function checkCall(
  { names }: Analysis,
  runtime: Runtime,
  node: ts.CallExpression | ts.NewExpression,
): Refusal | undefined {
  const [holder, name] = names.libraryMemberOf(node.expression)?.split(".") ?? [];
  if (names.isLibrary(node.expression, "Function"))
    return withHint({ code: "no-eval", message: "A function cannot be made from text" });
  if (ts.isPropertyAccessExpression(node.expression) && BIGINT_METHODS.test(node.expression.name.text))
    return withHint({ code: "no-bigint", message: `${node.expression.name.text} is not supported` });
  const isMissing = runtime.members.get(holder)?.has(name) === false && !(name in Function.prototype);
  return isMissing && !ts.isOptionalChain(node)
    ? withHint({ code: "no-library-member", message: `${holder}.${name} is not supported` })
    : undefined;
}

/** Whether it names a global or a member of `Math`, which compiled code does not look up. */
function isBuiltIn({ names }: Analysis, runtime: Runtime, node: ts.Expression): boolean {
  if (ts.isPropertyAccessExpression(node))
    return names.isLibrary(node.expression, "Math") && runtime.members.get("Math")!.has(node.name.text);
  const referent = ts.isIdentifier(node) ? names.referentOf(node) : undefined;
  return referent?.kind === "library" && runtime.globals.has(referent.name);
}

/** A browser takes any other name for an item. Here it would seem to work, and save nothing. */
const isStorageMember = (node: ts.Node): boolean =>
  ts.isPropertyAccessExpression(node) && /^((get|set|remove)Item|clear|key|length)$/.test(node.name.text);

function checkNode(
  analysis: Analysis,
  runtime: Runtime,
  node: ts.Node,
  unresolved: Unresolved,
): Refusal | undefined {
  const { names } = analysis;
  const isName = ts.isIdentifier(node) && isReference(node);
  const missing = isName ? checkImport(analysis, node, unresolved) : unresolved.get(names.importOf(node)!);
  if (!names.isJavaScript(node)) return missing;
  if (ts.isJsxElement(node) || ts.isJsxSelfClosingElement(node) || ts.isJsxFragment(node))
    return { code: "no-host", message: "JSX is not JavaScript", hint: "Write the calls that it stands for." };
  if (ts.isWithStatement(node))
    return withHint({ code: "no-eval", message: "A with statement is not supported" });
  if ((isName || isAccess(node)) && writerOf(node) && isBuiltIn(analysis, runtime, node))
    return {
      code: "no-prototypes",
      message: `${node.getText()} cannot be replaced`,
      hint: "Use a name of your own.",
    };
  if (isAccess(node) && names.isLibrary(node.expression, "localStorage") && !isStorageMember(node))
    return {
      code: "no-library-member",
      message: "An item of localStorage is not one of its properties",
      hint: "Use getItem and setItem.",
    };
  const absent =
    missing ??
    (isName
      ? checkName(analysis, node)
      : ts.isCallOrNewExpression(node)
        ? checkCall(analysis, runtime, node)
        : undefined);
  return (absent && !isAttempted(node) ? absent : undefined) ?? withHint(checkSyntax(analysis, node));
}

/** Whether lowering takes a node as a whole, so that it can be left out. */
function standsAlone(node: ts.Node): boolean {
  if (isFunction(node) || ts.isStatement(node))
    return !ts.isBlock(node) && !ts.isConstructorDeclaration(node);
  if (!ts.isExpression(node) || ts.isSpreadElement(node) || writerOf(node)) return false;
  if (ts.isIdentifier(node)) return isReference(node);
  const user = wrapped(node).parent;
  const isPart = isAccess(node) && (ts.isCallExpression(user) || ts.isDeleteExpression(user));
  return (
    !isPart &&
    !ts.isTypeOfExpression(user) &&
    node.kind !== ts.SyntaxKind.SuperKeyword &&
    node.kind !== ts.SyntaxKind.ImportKeyword
  );
}

export function checkJavaScript(
  analysis: Analysis,
  runtime: Runtime,
  files: readonly ts.SourceFile[],
  unresolved: Unresolved,
): DialectReport {
  const refusals: Diagnostic[] = [];
  const stubs = new Map<ts.Node, Failure>();
  const visit = (node: ts.Node): void => {
    if (isAccess(node) && analysis.names.referentOf(node)?.kind === "constant") return;
    const refusal = checkNode(analysis, runtime, node, unresolved);
    // A member's name is computed along with its holder, and not when the member runs.
    const start = ts.isComputedPropertyName(node) ? node.parent.parent : node;
    // An error that can be caught must be thrown just where the name is used.
    const holder = refusal?.error
      ? node
      : refusal && analysis.names.isJavaScript(node) && ts.findAncestor(start, standsAlone);
    if (refusal && holder && !ts.isClassDeclaration(holder)) stubs.set(holder, refusal);
    else if (refusal) refusals.push({ ...refusal, place: placeOf(node) });
    forEachRunningChild(node, visit);
  };
  if (unresolved.size > 0 || files.some((file) => analysis.names.isJavaScript(file)))
    for (const file of files) forEachRunningChild(file, visit);
  return { refusals, stubs };
}
