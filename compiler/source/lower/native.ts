// Functions that cross to and from C or assembly.
import ts from "typescript";
import { Kind, type NativeSignature, type NativeType } from "../../analysis/hir/hir.ts";
import type { Analysis } from "./context.ts";

const NUMBER_ALIASES = new Set(["int", "unsigned", "float", "double"]);

function nativeTypeOf(
  { types }: Pick<Analysis, "types">,
  node: ts.TypeNode | undefined,
  type: ts.Type,
): NativeType | undefined {
  const alias =
    node && ts.isTypeReferenceNode(node) ? (node.typeName.getLastToken() ?? node.typeName) : undefined;
  const kinds = types.kindsOfType(type);
  if (kinds === Kind.Number)
    return alias && NUMBER_ALIASES.has(alias.getText()) ? (alias.getText() as NativeType) : "int";
  if (kinds === Kind.Boolean) return "boolean";
  return types.isTypedArray(type) && !(kinds & (Kind.Undefined | Kind.Null)) ? "pointer" : undefined;
}

/** Undefined if the function takes or gives something that cannot cross. */
export function nativeSignatureOf(
  cx: Pick<Analysis, "types" | "checker">,
  node: ts.FunctionDeclaration,
): NativeSignature | undefined {
  const parameters = node.parameters.map((each) =>
    each.dotDotDotToken ? undefined : nativeTypeOf(cx, each.type, cx.types.typeOf(each)),
  );
  const returned = cx.checker.getSignatureFromDeclaration(node)!.getReturnType();
  const isVoid = returned.flags & (ts.TypeFlags.VoidLike | ts.TypeFlags.Never);
  const result = isVoid ? "void" : nativeTypeOf(cx, node.type, returned);
  if (!node.name || !result || result === "pointer" || !parameters.every((each) => each !== undefined))
    return undefined;
  return { symbol: node.name.text, parameters, result };
}

/** Whether a declaration's documentation comment has `@tag`. */
export function hasTag(node: ts.Node, tag: "native" | "interrupt" | "inherited" | "branded"): boolean {
  const { text } = node.getSourceFile();
  const last = ts.getLeadingCommentRanges(text, node.pos)?.at(-1);
  const comment = last ? text.slice(last.pos, last.end) : "";
  return comment.startsWith("/**") && new RegExp(`[\\s*]@${tag}\\b`).test(comment);
}

export function isNativeExport(node: ts.Node): node is ts.FunctionDeclaration {
  return (
    ts.isFunctionDeclaration(node) &&
    node.body !== undefined &&
    (hasTag(node, "native") || hasTag(node, "interrupt"))
  );
}
