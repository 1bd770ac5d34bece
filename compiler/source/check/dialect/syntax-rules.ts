// Syntax that lies outside the dialect.
import ts from "typescript";
import { Kind } from "../../../analysis/hir/hir.ts";
import { parameterPropertiesOf } from "../../lower/class-syntax.ts";
import type { Analysis } from "../../lower/index.ts";
import { isNativeExport, nativeSignatureOf } from "../../lower/native.ts";
import { operatorOf } from "../../lower/operators.ts";
import { prototypeIn } from "../../lower/prototypes.ts";
import { fieldOf } from "../../lower/references.ts";
import { patternOf } from "../../lower/regexps.ts";
import {
  baseClassOf,
  isAccess,
  isSuperCall,
  ownerOf,
  thisContainerOf,
  writerOf,
} from "../../lower/syntax.ts";
import type { Fault } from "./refusals.ts";

const BY_KIND = new Map<ts.SyntaxKind, Fault>([
  [ts.SyntaxKind.BigIntLiteral, { code: "no-bigint", message: "BigInt is not supported" }],
  [ts.SyntaxKind.Decorator, { code: "no-decorators", message: "Decorators are not supported" }],
  [
    ts.SyntaxKind.ImportKeyword,
    { code: "no-dynamic-import", message: "Modules cannot be loaded while the program runs" },
  ],
  [ts.SyntaxKind.ExternalModuleReference, { code: "no-commonjs", message: "require is not supported" }],
]);

type Rule = (analysis: Analysis, node: ts.Node) => Fault | undefined | false;

const RULES: readonly Rule[] = [
  (_, node) =>
    ts.isVariableDeclarationList(node) &&
    (node.flags & ts.NodeFlags.Using) !== 0 && {
      code: "no-using",
      message: "A using declaration is not part of ES2023",
    },
  (_, node) =>
    ts.isExportAssignment(node) &&
    node.isExportEquals && { code: "no-commonjs", message: "export = is not supported" },
  (_, node) =>
    ts.isClassLike(node) &&
    baseClassOf(node)?.kind === ts.SyntaxKind.NullKeyword && {
      code: "no-prototypes",
      message: "A class cannot extend null",
      hint: "Use Object.create(null).",
    },
  (_, node) => ts.isRegularExpressionLiteral(node) && checkRegExp(node),
  (_, node) => ts.isMetaProperty(node) && checkMetaProperty(node),
  (analysis, node) => ts.isComputedPropertyName(node) && checkComputedName(analysis, node),
  (analysis, node) => node.kind === ts.SyntaxKind.SuperKeyword && checkSuper(analysis, node),
  (analysis, node) =>
    (ts.isIdentifier(node) || ts.isPropertyAccessExpression(node)) && checkText(analysis, node),
  (analysis, node) => ts.isIdentifier(node) && checkCapturedParameter(analysis, node),
  (analysis, node) => isNativeExport(node) && checkNative(analysis, node),
  (_, node) =>
    ts.isPropertyAssignment(node) &&
    node.name.getText().replace(/["']/g, "") === "__proto__" &&
    !writerOf(node.parent) &&
    node.initializer !== prototypeIn(node.parent) && {
      code: "no-prototypes",
      message: "__proto__ may only come first in a literal",
      hint: "Move it to the front.",
    },
];

export function checkSyntax(analysis: Analysis, node: ts.Node): Fault | undefined {
  for (const rule of RULES) {
    const fault = rule(analysis, node);
    if (fault) return fault;
  }
  return BY_KIND.get(node.kind);
}

function checkRegExp(node: ts.RegularExpressionLiteral): Fault | undefined {
  try {
    return void patternOf(node);
  } catch (error) {
    if (error instanceof SyntaxError) return { code: "bad-regexp", message: error.message };
    throw error;
  }
}

function checkMetaProperty(node: ts.MetaProperty): Fault | undefined {
  if (node.keywordToken === ts.SyntaxKind.ImportKeyword) {
    return { code: "no-dynamic-import", message: "A module has no URL, so there is no import.meta" };
  }
  if (ts.isConstructorDeclaration(thisContainerOf(node))) return undefined;
  return { code: "no-prototypes", message: "new.target may be used only in a class's constructor" };
}

function checkComputedName({ names }: Analysis, node: ts.ComputedPropertyName): Fault | undefined {
  if (!ts.isAutoAccessorPropertyDeclaration(node.parent) || names.keyOf(node) !== undefined) return undefined;
  return {
    code: "no-computed-member",
    message: "An accessor field's name must be known when the program is compiled",
  };
}

/** A function in a parameter's default sees the parameters, and not a `var` of the body with the same name. */
function checkCapturedParameter({ names: { checker } }: Analysis, node: ts.Identifier): Fault | undefined {
  const holder = ts.findAncestor(ts.findAncestor(node, ts.isFunctionLike)?.parent, ts.isParameter);
  const declarations = (holder && checker.getSymbolAtLocation(node)?.declarations) || [];
  if (!declarations.some(ts.isParameter) || !declarations.some(ts.isVariableDeclaration)) return undefined;
  return { code: "no-shadowed-parameter", message: `"${node.text}" is both a parameter and a var` };
}

function checkSuper(analysis: Analysis, node: ts.Node): Fault | undefined {
  if (!ts.isClassLike(thisContainerOf(node).parent)) {
    return { code: "no-prototypes", message: "super may be used only in a class" };
  }
  const holder = thisContainerOf(node).parent as ts.ClassLikeDeclaration;
  if (isSuperCall(node.parent) && ownerOf(node) !== holder && parameterPropertiesOf(holder).length > 0)
    return {
      code: "no-prototypes",
      message: "In a class with parameter properties, an arrow function may not call super()",
    };
  if (!isAccess(node.parent) || fieldOf(analysis, node.parent) !== undefined) return undefined;
  return {
    code: "no-computed-member",
    message: "A member of super must be known when the program is compiled",
  };
}

/** Whether a value is turned into text: in a template, beside a string, or by `String` or `toString`. */
function isUsedAsText({ names, types }: Analysis, node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isTemplateSpan(parent))
    return parent.expression === node && !ts.isTaggedTemplateExpression(parent.parent.parent);
  if (ts.isPropertyAccessExpression(parent))
    return parent.expression === node && parent.name.text === "toString";
  if (ts.isCallExpression(parent))
    return parent.arguments[0] === node && names.isLibrary(parent.expression, "String");
  if (!ts.isBinaryExpression(parent) || parent.operatorToken === node || !operatorOf(parent).startsWith("+"))
    return false;
  return types.kindsOf(parent.left === node ? parent.right : parent.left) === Kind.String;
}

function checkText(analysis: Analysis, node: ts.Identifier | ts.PropertyAccessExpression): Fault | undefined {
  if (!isUsedAsText(analysis, node)) return undefined;
  const type = analysis.types.typeOf(node);
  const hasOwnText = type.getProperties().some(({ name }) => name === "toString");
  if (type.getCallSignatures().length === 0 || hasOwnText) return undefined;
  return {
    code: "no-function-text",
    message: `${node.getText()} is a function, so this would give its source code`,
  };
}

export function checkNative(analysis: Analysis, node: ts.FunctionDeclaration): Fault | undefined {
  if (nativeSignatureOf(analysis, node)) return undefined;
  const message = `"${node.name?.text}" takes or gives a value that cannot cross to assembly or C`;
  return { code: "no-native-type", message };
}
