// To narrow a variable, TypeScript walks back from each use through all of the function before it. In a very
// long function that takes quadratic time, and past a depth of 2,000 it gives up. So there, each use that nothing
// can narrow, or that does not care, is cut loose from the flow graph. The checker then takes its declared type at once.
import ts from "typescript";
import { isEquality } from "../lower/conditions.ts";
import { operatorOf } from "../lower/operators.ts";
import { forEachRunningChild, isAccess, isFunction, isReference, unwrap, wrapped } from "../lower/syntax.ts";

const LONG_BODY_STATEMENTS = 400;
const ARITHMETIC = /^([-+*/%&|^<>]|\*\*|<<|>>>?)=?$/;

/** "Too large for control flow analysis". Types are then `any`, which lowers to code that is right, if slow. */
export const GAVE_UP_NARROWING = 2563;

/** The binder's link from a use to its place in the flow graph. It is not public, but TypeScript is pinned. */
interface InFlowGraph {
  flowNode?: unknown;
}

/** The nodes that run in `body` itself, each after its children, and the functions inside it. */
function contentsOf(body: ts.Node): { nodes: ts.Node[]; functions: ts.Node[] } {
  const [nodes, functions]: ts.Node[][] = [[], []];
  const visit = (node: ts.Node): void => {
    if (isFunction(node)) return void functions.push(node);
    forEachRunningChild(node, visit);
    nodes.push(node);
  };
  forEachRunningChild(body, visit);
  return { nodes, functions };
}

function operandsNarrowedBy(node: ts.Node, hasPredicates: boolean): readonly ts.Expression[] {
  if (ts.isTypeOfExpression(node) || ts.isSwitchStatement(node)) return [node.expression];
  if (ts.isCallExpression(node) && hasPredicates) {
    return isAccess(node.expression) ? [node.expression.expression, ...node.arguments] : node.arguments;
  }
  if (!ts.isBinaryExpression(node)) return [];
  const operator = operatorOf(node);
  return isEquality(operator) || operator === "in" || operator === "instanceof"
    ? [node.left, node.right]
    : [];
}

function declaredTypeOf(checker: ts.TypeChecker, node: ts.Node): ts.Type | undefined {
  if (ts.isPropertyAccessExpression(node)) {
    const property = checker.getTypeAtLocation(node.expression).getProperty(node.name.text);
    return property && checker.getTypeOfSymbol(property);
  }
  if (ts.isElementAccessExpression(node))
    return checker.getTypeAtLocation(node.expression).getNumberIndexType();
  const symbol = ts.isIdentifier(node) && isReference(node) ? checker.getSymbolAtLocation(node) : undefined;
  const declaration = symbol?.valueDeclaration;
  if (!declaration) return undefined;
  // Flow decides whether a variable has been assigned, and what an empty array comes to hold.
  const value = ts.isVariableDeclaration(declaration) ? declaration.initializer : declaration;
  const isOpen =
    !value ||
    (ts.isArrayLiteralExpression(value) &&
      value.elements.length === 0 &&
      !("type" in declaration && declaration.type));
  return isOpen ? undefined : checker.getTypeOfSymbol(symbol);
}

/** Whether a use is checked alike whichever of its type's values it is narrowed to. */
function ignoresNarrowing(checker: ts.TypeChecker, node: ts.Node, flags: ts.TypeFlags): boolean {
  const use = wrapped(node);
  const { parent } = use;
  if (!ts.isBinaryExpression(parent)) return false;
  const operator = operatorOf(parent);
  if (!isEquality(operator)) return (flags & ts.TypeFlags.Number) !== 0 && ARITHMETIC.test(operator);
  const other = unwrap(parent.left === use ? parent.right : parent.left);
  return ts.isLiteralExpression(other) || (isAccess(other) && checker.getConstantValue(other) !== undefined);
}

export function shortenLongBodies(checker: ts.TypeChecker, files: readonly ts.SourceFile[]): void {
  const hasPredicates = files.some(({ text }) => /:\s*(asserts\s|\w+\s+is\s)/.test(text));
  const bodies: ts.Node[] = [...files];
  for (const body of bodies) {
    const { nodes, functions } = contentsOf(body);
    for (const each of functions) bodies.push(each);
    if (nodes.filter(ts.isStatement).length < LONG_BODY_STATEMENTS) continue;
    const narrowed = new Set(
      nodes.flatMap((node) => operandsNarrowedBy(node, hasPredicates)).map((each) => unwrap(each).getText()),
    );
    for (const node of nodes) {
      const isThis = node.kind === ts.SyntaxKind.ThisKeyword;
      if (!(isThis || ts.isIdentifier(node) || isAccess(node))) continue;
      const flags = isThis ? ts.TypeFlags.Object : (declaredTypeOf(checker, node)?.flags ?? 0);
      const isPlain = flags & (ts.TypeFlags.Object | ts.TypeFlags.Number | ts.TypeFlags.String);
      if ((isPlain && !narrowed.has(node.getText())) || (flags && ignoresNarrowing(checker, node, flags)))
        (node as InFlowGraph).flowNode = undefined;
    }
  }
}
