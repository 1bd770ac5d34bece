// Names that TypeScript's library declares and the runtime does not have.
import ts from "typescript";
import type { Analysis } from "../../lower/index.ts";
import { GLOBAL_OBJECT, isNative } from "../../lower/names.ts";
import { isAccess, isAmbient, isReference, wrapped, writerOf } from "../../lower/syntax.ts";
import type { Runtime } from "../runtime-build.ts";
import { type Fault, GLOBALS, MEMBERS } from "./refusals.ts";
import { checkNative } from "./syntax-rules.ts";

/** The class whose methods serve the values of a built-in type. */
const SERVED_BY = new Map([
  ["Array", "ArrayMethods"],
  ["TemplateStringsArray", "ArrayMethods"],
  ["String", "StringMethods"],
  ["Number", "NumberMethods"],
  ["Boolean", "BooleanMethods"],
  ["Function", "FunctionMethods"],
  ["CallableFunction", "FunctionMethods"],
  ["NewableFunction", "FunctionMethods"],
  ["Object", "ObjectMethods"],
  ["Symbol", "SymbolValue"],
]);
const SINGLETONS = new Map([
  ["Math", "Math"],
  ["JSON", "JSON"],
  ["Console", "console"],
  ["Performance", "performance"],
]);
/** What the compiler provides by itself. */
const BUILT_IN =
  /^((Array|TemplateStringsArray|String)\.length|\w*Function\.(name|length|call|apply)|Object\.constructor|ArrayConstructor\.isArray|TemplateStringsArray\.raw)$/;

export function checkLibraryUse(analysis: Analysis, runtime: Runtime, node: ts.Node): Fault | undefined {
  if (ts.isIdentifier(node) && isReference(node)) return checkName(analysis, node);
  const parent = node.parent;
  if (
    isAccess(parent) &&
    parent.expression !== node &&
    (ts.isIdentifier(node) || ts.isStringLiteralLike(node))
  ) {
    return checkAccess(analysis, runtime, parent, node);
  }
  if (!ts.isBindingElement(node) || !ts.isObjectBindingPattern(node.parent) || node.dotDotDotToken)
    return undefined;
  const member = analysis.types.typeOf(node.parent).getProperty((node.propertyName ?? node.name).getText());
  return member && checkMember(analysis, runtime, member);
}

function checkName(analysis: Analysis, node: ts.Identifier): Fault | undefined {
  const { names } = analysis;
  const referent = names.referentOf(node);
  if (referent?.kind === "library") return checkGlobal(analysis, node, referent.name);
  if (referent?.kind !== "variable") return undefined;
  const { declaration } = referent;
  if (names.moduleOf(declaration.getSourceFile()).role !== "program" || !isAmbient(declaration))
    return undefined;
  if (isNative(declaration)) return checkNative(analysis, declaration);
  if (referent.symbol.flags & ts.SymbolFlags.Enum) return undefined;
  return { code: "no-ambient", message: `"${node.text}" is declared, but nothing defines it` };
}

function checkGlobal({ runtime }: Analysis, node: ts.Identifier, name: string): Fault | undefined {
  if (name === GLOBAL_OBJECT) return undefined;
  const user = wrapped(node).parent;
  if (name === "Function" && ts.isCallOrNewExpression(user) && user.expression === wrapped(node))
    return { code: "no-eval", message: "A function cannot be made from text" };
  const code = GLOBALS.get(name) ?? (runtime.globals.has(name) ? undefined : "no-library-member");
  if (code) return { code, message: `${name} is not supported` };
  if (writerOf(node))
    return { code: "no-prototypes", message: `${name} cannot be replaced`, hint: "Use a name of your own." };
  return undefined;
}

function checkAccess(
  analysis: Analysis,
  runtime: Runtime,
  node: ts.PropertyAccessExpression | ts.ElementAccessExpression,
  name: ts.Identifier | ts.StringLiteralLike,
): Fault | undefined {
  const { names, checker } = analysis;
  const holder = names.referentOf(node.expression);
  if (holder?.kind === "library" && (GLOBALS.has(holder.name) || !runtime.globals.has(holder.name)))
    return undefined;
  if (names.referentOf(node)?.kind === "constant") return undefined;
  if (names.libraryMemberOf(node) === "String.raw" && ts.isTaggedTemplateExpression(node.parent))
    return undefined;
  const member = checker.getSymbolAtLocation(name);
  if (holder?.kind === "library" && writerOf(node) && /^(Math|Array|Number)$/.test(holder.name)) {
    const message = `${holder.name}.${name.text} cannot be replaced`;
    return { code: "no-prototypes", message, hint: "Write a function of your own, and call that." };
  }
  return member && checkMember(analysis, runtime, member);
}

/** The tables of members that must have one between them for an interface's member to exist. */
function tablesFor(type: string, runtime: Runtime): string[] | undefined {
  const holder = SINGLETONS.get(type) ?? type.match(/^(\w+)Constructor$/)?.[1];
  if (holder) return [holder];
  const name = type.replace(/^Readonly/, "");
  const served = SERVED_BY.get(name) ?? (runtime.globals.has(name) ? name : undefined);
  return served ? [`${served}.prototype`, "ObjectMethods.prototype"] : undefined;
}

/** Whether the runtime is without a member that an interface of TypeScript's library declares. */
export function lacksMember(runtime: Runtime, type: string, name: string): boolean {
  const tables = tablesFor(type, runtime);
  const isPresent = name === "prototype" || tables?.some((table) => runtime.members.get(table)?.has(name));
  return tables !== undefined && !isPresent && !BUILT_IN.test(`${type.replace(/^Readonly/, "")}.${name}`);
}

/** Whether no use of a global is allowed. */
export const isRefusedGlobal = (runtime: Runtime, name: string): boolean =>
  !runtime.globals.has(name) && !/^(NaN|Infinity)$/.test(name);

function checkMember({ names }: Analysis, runtime: Runtime, member: ts.Symbol): Fault | undefined {
  const holder = member.declarations?.[0]?.parent;
  if (!holder || !ts.isInterfaceDeclaration(holder) || !names.isDeclaredByLibrary(member)) return undefined;
  const type = holder.name.text.replace(/^Readonly/, "");
  const { name } = member;
  if (!lacksMember(runtime, type, name) || member.flags & ts.SymbolFlags.Signature) return undefined;
  const tables = tablesFor(type, runtime)!;
  const code = MEMBERS.find(([pattern]) => pattern.test(name))?.[1] ?? "no-library-member";
  const title = tables.length === 1 ? `${tables[0]}.${name}` : `${type}'s ${name}`;
  return { code, message: `${title} is not supported` };
}
