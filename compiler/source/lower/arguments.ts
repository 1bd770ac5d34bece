// `arguments`, in the cheapest form that its uses allow.
import ts from "typescript";
import { FIRST_PARAMETER, type Reg } from "../../analysis/hir/hir.ts";
import { callHook, type Context } from "./context.ts";
import type { Heading } from "./functions.ts";
import { type Access, isAccess, ownerOf, parametersOf, runsAtOnce, wrapped, writerOf } from "./syntax.ts";
import { registerOf } from "./variables.ts";

const MOST_PARAMETERS = 16;

/** The access of which `arguments` is the object, if that only reads its length or an element. */
function readOf(use: ts.Node): Access | undefined {
  const access = wrapped(use).parent;
  if (!isAccess(access) || access.expression !== wrapped(use) || writerOf(access)) return undefined;
  const user = wrapped(access).parent;
  const isCalled = ts.isCallExpression(user) && user.expression === wrapped(access);
  const isRead = ts.isPropertyAccessExpression(access)
    ? access.name.text === "length"
    : !ts.isStringLiteralLike(access.argumentExpression) && !isAccess(access.argumentExpression);
  return isRead && !isCalled && !ts.isDeleteExpression(user) ? access : undefined;
}

/** Whether this use of `arguments` would behave the same on a plain array. */
function suitsArray(use: ts.Node): boolean {
  const value = wrapped(use);
  const user = value.parent;
  if (readOf(use) || ts.isSpreadElement(user) || ts.isForOfStatement(user)) return true;
  if (!ts.isCallExpression(user)) return false;
  const callee = user.expression.getText();
  return user.arguments[1] === value
    ? /\.apply$/.test(callee)
    : user.arguments[0] === value && /slice\.call$|^Array\.from$/.test(callee);
}

/** How many parameters the function needs to serve this read without an object, or Infinity. */
function reachOf(use: ts.Node): number {
  const access = readOf(use);
  if (!access || ts.isPropertyAccessExpression(access)) return access ? 0 : Infinity;
  const index = ts.isNumericLiteral(access.argumentExpression) ? Number(access.argumentExpression.text) : NaN;
  return Number.isInteger(index) && index < MOST_PARAMETERS ? index + 1 : Infinity;
}

export const usesArguments = ({ scopes }: Context, fn: ts.SignatureDeclaration): boolean =>
  scopes.argumentsOf(fn).references.length > 0;

/** How many parameters would do in place of `arguments`. Infinity if it has to be made. */
function parametersNeeded(cx: Context, fn: ts.SignatureDeclaration): number {
  const { references, owner } = cx.scopes.argumentsOf(fn);
  const isDirect = runsAtOnce(fn) && !ts.hasRestParameter(fn);
  return references.reduce(
    (most, use) => Math.max(most, isDirect && ownerOf(use) === owner ? reachOf(use) : Infinity),
    0,
  );
}

export function parametersForArguments(
  cx: Context,
  fn: ts.SignatureDeclaration,
): Omit<Heading, "id" | "name"> {
  const [named, needed] = [parametersOf(fn).length, parametersNeeded(cx, fn)];
  return needed === Infinity
    ? { parameters: named + 1, rest: true, restFrom: 0 }
    : { parameters: Math.max(named, needed) };
}

/** Makes `arguments`, if it has to be made, and gives the array of them. */
export function bindArguments(cx: Context, fn: ts.SignatureDeclaration): Reg | undefined {
  if (parametersNeeded(cx, fn) !== Infinity) return undefined;
  const binding = cx.scopes.argumentsOf(fn);
  const all = FIRST_PARAMETER + parametersOf(fn).length;
  cx.code.move(
    fn,
    binding.references.every(suitsArray) ? all : callHook(cx, fn, "makeArguments", all),
    registerOf(cx, binding),
  );
  return all;
}

/** `arguments.length` or `arguments[1]`, in a function that makes no `arguments`. */
export function readArgument(cx: Context, node: Access): Reg | undefined {
  const referent = cx.names.referentOf(node.expression);
  if (referent?.kind !== "arguments" || parametersNeeded(cx, referent.fn) === Infinity) return undefined;
  if (ts.isPropertyAccessExpression(node))
    return cx.code.emit(node, { op: "intrinsic", name: "argumentCount", args: [] });
  return FIRST_PARAMETER + Number((node.argumentExpression as ts.NumericLiteral).text);
}
