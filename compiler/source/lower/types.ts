// The few things that lowering asks of declared types. They place the panic for a missing value, and hint at what is
// worth a fast path. They never decide a result.
import ts from "typescript";
import { ANY_KIND, Kind, kindOfValue, NOT_NULLISH } from "../../analysis/hir/hir.ts";
import type { Names } from "./names.ts";

export const NULLISH = Kind.Undefined | Kind.Null;

const MAX_KEY_CHOICES = 16;
const TYPED_ARRAY = /^(Int(8|16|32)|Uint(8|8Clamped|16|32)|Float(32|64))Array$/;

const KINDS_BY_FLAG: readonly (readonly [ts.TypeFlags, number])[] = [
  [ts.TypeFlags.NumberLike, Kind.Number],
  [ts.TypeFlags.StringLike, Kind.String],
  [ts.TypeFlags.BooleanLike, Kind.Boolean],
  [ts.TypeFlags.VoidLike, Kind.Undefined],
  [ts.TypeFlags.Null, Kind.Null],
  // Object types are structural, so a primitive may have one too.
  [ts.TypeFlags.Object | ts.TypeFlags.NonPrimitive, NOT_NULLISH],
];

const NUMERIC_OPERATORS = new Set(["-", "*", "/", "%", "**", "&", "|", "^", "<<", ">>", ">>>"]);

export class Types {
  private readonly types = new Map<ts.Node, ts.Type>();
  private readonly kinds = new Map<ts.Node, number>();

  constructor(
    private readonly checker: ts.TypeChecker,
    private readonly names: Names,
  ) {}

  typeOf(node: ts.Node): ts.Type {
    if (!this.types.has(node))
      this.types.set(
        node,
        this.names.isJavaScript(node) ? this.checker.getAnyType() : this.checker.getTypeAtLocation(node),
      );
    return this.types.get(node)!;
  }

  kindsOfType(type: ts.Type): number {
    if (type.isUnion()) return type.types.reduce((all, each) => all | this.kindsOfType(each), 0);
    if (type.isIntersection())
      return type.types.reduce((all, each) => all & this.kindsOfType(each), ANY_KIND);
    const known = KINDS_BY_FLAG.find(([flags]) => type.flags & flags);
    if (known) return known[1];
    const constraint = this.checker.getBaseConstraintOfType(type);
    return constraint && constraint !== type ? this.kindsOfType(constraint) : ANY_KIND;
  }

  kindsOf(node: ts.Expression): number {
    if (!this.kinds.has(node))
      this.kinds.set(node, this.evidentKinds(node) ?? this.kindsOfType(this.typeOf(node)));
    return this.kinds.get(node)!;
  }

  /** The checker works out an expression's type afresh each time, so simple cases are answered from the syntax. */
  private evidentKinds(node: ts.Expression): number | undefined {
    if (ts.isParenthesizedExpression(node)) return this.kindsOf(node.expression);
    if (ts.isTemplateExpression(node)) return Kind.String;
    if (ts.isBinaryExpression(node)) {
      const operator = ts.tokenToString(node.operatorToken.kind)!;
      if (NUMERIC_OPERATORS.has(operator)) return Kind.Number;
      if (operator !== "+") return undefined;
      const [left, right] = [this.kindsOf(node.left), this.kindsOf(node.right)];
      if (left === Kind.String || right === Kind.String) return Kind.String;
      return left === Kind.Number && right === Kind.Number ? Kind.Number : ANY_KIND;
    }
    if (ts.isIdentifier(node)) {
      const declared = this.declaredKindsOf(node);
      return declared === Kind.Number || declared === Kind.String ? declared : undefined;
    }
    return ts.isLiteralExpression(node) ? kindOfValue(this.names.constantOf(node)?.value) : undefined;
  }

  /** The kinds of a variable or a property before any narrowing. */
  private declaredKindsOf(node: ts.Expression): number | undefined {
    const referent = this.names.referentOf(node);
    if (this.names.isJavaScript(referent?.kind === "variable" ? referent.declaration : node))
      return undefined;
    const member = ts.isPropertyAccessExpression(node)
      ? this.checker.getSymbolAtLocation(node.name)
      : undefined;
    const symbol = referent?.kind === "variable" ? referent.symbol : member;
    return symbol && this.kindsOfType(this.checker.getTypeOfSymbol(symbol));
  }

  /** A narrowing may be out of date, so it promises nothing that the declaration does not. */
  promisedKindsOf(node: ts.Expression): number {
    if (ts.isParenthesizedExpression(node)) return this.promisedKindsOf(node.expression);
    const declared = ts.isOptionalChain(node) ? undefined : this.declaredKindsOf(node);
    // A `let` with no type takes that of what was last assigned.
    return declared === undefined || declared === ANY_KIND ? this.kindsOf(node) : declared;
  }

  /** The kinds that the parameter for an argument takes. */
  wantedKindsOf(argument: ts.Expression): number {
    const type = this.checker.getContextualType(argument);
    return type ? this.kindsOfType(type) : ANY_KIND;
  }

  /** The alternatives of a type that are not null or undefined. */
  private membersOf(type: ts.Type): readonly ts.Type[] {
    const known = this.checker.getNonNullableType(this.checker.getBaseConstraintOfType(type) ?? type);
    return known.isUnion() ? known.types : [known];
  }

  isArray(type: ts.Type): boolean {
    return this.membersOf(type).every(
      (each) => this.checker.isArrayType(each) || this.checker.isTupleType(each),
    );
  }

  isIndexed(type: ts.Type): boolean {
    return this.membersOf(type).every((each) => this.isArray(each) || this.isLibraryType(each, TYPED_ARRAY));
  }

  isTypedArray(type: ts.Type): boolean {
    return this.isLibraryType(type, TYPED_ARRAY);
  }

  isLibraryType(type: ts.Type, name: RegExp): boolean {
    const matches = (symbol?: ts.Symbol): boolean =>
      this.names.isDeclaredByLibrary(symbol) && name.test(symbol!.name);
    return this.membersOf(type).every((each) => matches(each.getSymbol()));
  }

  hasIndexSignature(type: ts.Type): boolean {
    return this.membersOf(type).some((each) => this.checker.getIndexInfosOfType(each).length > 0);
  }

  /** Whether all its values can be called, null and undefined aside. */
  isFunction(type: ts.Type): boolean {
    return this.membersOf(type).every((each) => each.getCallSignatures().length > 0);
  }

  isCallable(type: ts.Type): boolean {
    return this.membersOf(type).some((each) => each.getCallSignatures().length > 0);
  }

  /** The values of a small union of literals, in a fixed order. */
  literalsOf(type: ts.Type): (string | number)[] {
    const members = this.membersOf(type);
    if (members.length > MAX_KEY_CHOICES) return [];
    const values = members.flatMap((each) =>
      each.isStringLiteral() || each.isNumberLiteral() ? [each.value] : [],
    );
    return values.length === members.length ? values.sort() : [];
  }
}
