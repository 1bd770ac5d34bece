// What names mean: variables through imports and namespaces, constants, and property keys.
import ts from "typescript";
import type { Intrinsic } from "../../contract/intrinsics.ts";
import type { Constant, GlobalName, Key } from "../../analysis/hir/hir.ts";
import { hiddenKey, PROTOTYPE, wellKnownKey } from "../../analysis/hir/keys.ts";
import { EXPORTED, requiredNameOf, wrapperOf } from "./commonjs-syntax.ts";
import type { ModuleInfo, RuntimeNames } from "./context.ts";
import { commonJsImportOf } from "./imports.ts";
import {
  declaringClassOf,
  type Access,
  hasModifier,
  isAccess,
  isAmbient,
  rootDeclarationOf,
  unwrap,
  isFunction,
  thisContainerOf,
} from "./syntax.ts";

export type Referent =
  | { readonly kind: "variable"; readonly declaration: ts.Declaration; readonly symbol: ts.Symbol }
  | { readonly kind: "constant"; readonly value: Constant }
  /** A global of the standard library. */
  | { readonly kind: "library"; readonly name: string }
  | { readonly kind: "arguments"; readonly fn: ts.SignatureDeclaration }
  | { readonly kind: "intrinsic"; readonly name: Intrinsic }
  /** A module or a namespace, whose members are variables in their own right. */
  | { readonly kind: "namespace"; readonly symbol: ts.Symbol }
  /** An import of one export of a CommonJS module, or of them all. */
  | { readonly kind: "commonjs"; readonly file: ts.SourceFile; readonly name?: string }
  | { readonly kind: "computedEnumMember"; readonly declaration: ts.EnumMember };

export const GLOBAL_OBJECT = "globalThis";
const INTRINSICS = "drupe:core/intrinsics.ts";
const CONSTANTS = new Map<string, Constant>([
  ["undefined", undefined],
  ["NaN", NaN],
  ["Infinity", Infinity],
]);
const CONSTANT_HOLDERS = new Map<string, object>([
  ["Math", Math],
  ["Number", Number],
]);

/** The statement list that holds a declaration, if it is that of a module or a namespace. */
export function moduleLevelOf(declaration: ts.Node): ts.SourceFile | ts.ModuleBlock | undefined {
  const root = rootDeclarationOf(declaration);
  const holder = ts.isVariableDeclaration(root) ? root.parent.parent.parent : root.parent;
  if (ts.isVariableDeclaration(root) && !ts.isVariableStatement(root.parent.parent)) return undefined;
  return holder && (ts.isSourceFile(holder) || ts.isModuleBlock(holder)) ? holder : undefined;
}

export function isExported(declaration: ts.Declaration): boolean {
  return (ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Export) !== 0;
}

export function isReassignable(declaration: ts.Node): boolean {
  const root = rootDeclarationOf(declaration);
  return ts.isVariableDeclaration(root) && !(ts.getCombinedNodeFlags(root) & ts.NodeFlags.Const);
}

export class Names {
  private readonly referents = new Map<ts.Node, Referent | undefined>();

  constructor(
    /** This checker sees the code that runs, so a package's symbols come from its JavaScript and not its declarations. */
    readonly checker: ts.TypeChecker,
    readonly moduleOf: (file: ts.SourceFile) => ModuleInfo,
    private readonly globals: RuntimeNames["globals"],
  ) {}

  /** What an identifier, or a member of a namespace or an enum, stands for. Other expressions give nothing. */
  referentOf(expression: ts.Expression): Referent | undefined {
    const node = unwrap(expression);
    if (!ts.isIdentifier(node) && !isAccess(node)) return undefined;
    if (!this.referents.has(node)) {
      this.referents.set(node, isAccess(node) ? this.resolveMember(node) : this.resolveIdentifier(node));
    }
    return this.referents.get(node);
  }

  /** The symbol that an identifier names in its own file: for an import, the alias. */
  localSymbolOf(node: ts.Identifier): ts.Symbol | undefined {
    return ts.isShorthandPropertyAssignment(node.parent) && node.parent.name === node
      ? this.checker.getShorthandAssignmentValueSymbol(node.parent)
      : this.checker.getSymbolAtLocation(node);
  }

  private resolveIdentifier(node: ts.Identifier): Referent | undefined {
    const symbol = this.localSymbolOf(node);
    if (symbol && this.checker.isUndefinedSymbol(symbol)) return { kind: "constant", value: undefined };
    const fn = node.text === "arguments" && !symbol?.valueDeclaration ? thisContainerOf(node) : undefined;
    if (fn && isFunction(fn)) return { kind: "arguments", fn };
    if (symbol?.name === GLOBAL_OBJECT && !symbol.valueDeclaration)
      return { kind: "library", name: GLOBAL_OBJECT };
    return symbol && this.describe(symbol);
  }

  private resolveMember(node: Access): Referent | undefined {
    const name = ts.isPropertyAccessExpression(node) ? node.name : node.argumentExpression;
    if (ts.isElementAccessExpression(node) && !ts.isStringLiteralLike(name)) return undefined;
    const holder = this.referentOf(node.expression);
    // A bundler fills this in, so packages read it without asking whether there is a `process`.
    if (this.isJavaScript(node) && node.getText() === "process.env.NODE_ENV")
      return { kind: "constant", value: "production" };
    if (holder?.kind === "variable" && this.isJavaScript(holder.declaration)) {
      const isExports =
        this.isOfWrapper(node.expression, "module") && (name as ts.Identifier).text === "exports";
      return isExports ? this.requiredFrom(node.getSourceFile()) : undefined;
    }
    if (holder?.kind === "library") {
      if (holder.name === GLOBAL_OBJECT && this.globals.has(name.getText()))
        return { kind: "library", name: name.getText() };
      const value: unknown = Reflect.get(CONSTANT_HOLDERS.get(holder.name) ?? {}, name.getText());
      return typeof value === "number" && name.getText() !== "length"
        ? { kind: "constant", value }
        : undefined;
    }
    if (holder?.kind !== "namespace" && holder?.kind !== "variable") return undefined;
    if (!(holder.symbol.flags & (ts.SymbolFlags.ValueModule | ts.SymbolFlags.Enum))) return undefined;
    const member = holder.symbol.declarations?.some(ts.isSourceFile)
      ? this.checker.tryGetMemberInModuleExports((name as ts.Identifier).text, holder.symbol)
      : this.checker.getSymbolAtLocation(name);
    const referent = member && this.describe(member);
    return referent?.kind === "variable" && !moduleLevelOf(referent.declaration) ? undefined : referent;
  }

  isJavaScript(node: ts.Node): boolean {
    return this.moduleOf(node.getSourceFile()).javascript !== undefined;
  }

  /** Whether it is the `module` or the `require` that a CommonJS module is given. */
  isOfWrapper(node: ts.Expression, name: "module" | "require"): boolean {
    const file = node.getSourceFile();
    if (!ts.isIdentifier(node) || node.text !== name || this.moduleOf(file).javascript !== "commonjs")
      return false;
    return this.localSymbolOf(node)?.valueDeclaration?.parent === wrapperOf(file).declarationList;
  }

  /** The import that stands for a call of `require`. */
  importOf(call: ts.Node): ts.Expression | undefined {
    const name = requiredNameOf(call);
    if (name === undefined || !this.isOfWrapper((call as ts.CallExpression).expression, "require"))
      return undefined;
    const specifiers = call
      .getSourceFile()
      .statements.filter(ts.isImportDeclaration)
      .map((each) => each.moduleSpecifier);
    return specifiers.find((each) => (each as ts.StringLiteral).text === name);
  }

  /** What `require` gives for a module. */
  requiredFrom(file: ts.SourceFile): Referent {
    const { javascript, blobs } = this.moduleOf(file);
    const symbol = this.checker.getSymbolAtLocation(file)!;
    if (blobs) return this.describe(this.checker.tryGetMemberInModuleExports("default", symbol)!)!;
    if (javascript !== "commonjs") return { kind: "namespace", symbol };
    const { name } = wrapperOf(file).declarationList.declarations.find(
      (each) => each.name.getText() === EXPORTED,
    )!;
    return this.describe(this.checker.getSymbolAtLocation(name)!)!;
  }

  describe(alias: ts.Symbol): Referent | undefined {
    const required = commonJsImportOf(this, alias);
    if (required) return { kind: "commonjs", ...required };
    const symbol = this.followAliases(alias);
    const declaration = symbol.valueDeclaration ?? symbol.declarations?.find(ts.isExportAssignment);
    if (!declaration) return undefined;
    const { name } = symbol;
    const module = this.moduleOf(declaration.getSourceFile());
    const restated = module.role === "program" && this.globals.has(name) && isAmbient(declaration);
    if (module.role === "library" || restated) {
      if (!moduleLevelOf(declaration)) return undefined;
      return CONSTANTS.has(name)
        ? { kind: "constant", value: CONSTANTS.get(name) }
        : { kind: "library", name };
    }
    if (ts.isSourceFile(declaration) || ts.isModuleDeclaration(declaration))
      return { kind: "namespace", symbol };
    if (module.name === INTRINSICS) return { kind: "intrinsic", name: name as Intrinsic };
    if (!ts.isEnumMember(declaration)) return { kind: "variable", declaration, symbol };
    const value = this.checker.getConstantValue(declaration);
    return value === undefined ? { kind: "computedEnumMember", declaration } : { kind: "constant", value };
  }

  private followAliases(symbol: ts.Symbol): ts.Symbol {
    if (!(symbol.flags & ts.SymbolFlags.Alias) || symbol.flags & ts.SymbolFlags.Value) return symbol;
    const target = this.checker.getAliasedSymbol(symbol);
    if (!target.valueDeclaration || !isReassignable(target.valueDeclaration)) return target;
    // `export default counter` exports the value that the variable has then, and not the variable.
    if (symbol.declarations?.some(ts.isExportAssignment)) return symbol;
    return this.followAliases(this.checker.getImmediateAliasedSymbol(symbol) ?? target);
  }

  /** The node that stands for the variable which a declaration introduces: its first declaration. */
  canonical(declaration: ts.NamedDeclaration): ts.Declaration {
    if (ts.isParameter(declaration) || !declaration.name) return declaration;
    return this.checker.getSymbolAtLocation(declaration.name)?.valueDeclaration ?? declaration;
  }

  globalName(declaration: ts.NamedDeclaration): GlobalName {
    let name = declaration.name?.getText() ?? "default";
    // Two blocks of one namespace may each have a private member of the same name.
    if (moduleLevelOf(declaration)?.parent && !isExported(declaration) && !isAmbient(declaration)) {
      name += `@${declaration.pos}`;
    }
    for (let node = declaration.parent; node; node = node.parent) {
      if (ts.isModuleDeclaration(node)) name = `${node.name.text}.${name}`;
    }
    return `${this.moduleOf(declaration.getSourceFile()).name}:${name}`;
  }

  isLibrary(node: ts.Expression, name: string): boolean {
    const referent = this.referentOf(node);
    return referent?.kind === "library" && referent.name === name;
  }

  classDeclarationOf(node: ts.Expression): ts.ClassDeclaration | undefined {
    const referent = this.referentOf(node);
    return referent?.kind === "variable" && ts.isClassDeclaration(referent.declaration)
      ? referent.declaration
      : undefined;
  }

  /** `"Math.floor"` for that member of that global, and so on. */
  libraryMemberOf(expression: ts.Expression): string | undefined {
    const node = unwrap(expression);
    if (!ts.isPropertyAccessExpression(node)) return undefined;
    const holder = this.referentOf(node.expression);
    return holder?.kind === "library" ? `${holder.name}.${node.name.text}` : undefined;
  }

  isDeclaredByLibrary(symbol: ts.Symbol | undefined): boolean {
    const declaration = symbol?.declarations?.[0];
    return declaration !== undefined && this.moduleOf(declaration.getSourceFile()).role === "library";
  }

  /** The value of a literal, a negated number or a named constant of the library or of an enum. */
  constantOf(expression: ts.Expression): { readonly value: Constant } | undefined {
    const node = unwrap(expression);
    if (ts.isNumericLiteral(node)) return { value: Number(node.text) };
    if (ts.isStringLiteralLike(node)) return { value: node.text };
    if (node.kind === ts.SyntaxKind.TrueKeyword) return { value: true };
    if (node.kind === ts.SyntaxKind.FalseKeyword) return { value: false };
    if (node.kind === ts.SyntaxKind.NullKeyword) return { value: null };
    if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.MinusToken) {
      const value = this.constantOf(node.operand)?.value;
      return typeof value === "number" ? { value: -value } : undefined;
    }
    if (ts.isTypeOfExpression(node) && this.isUndefinedName(node.expression)) return { value: "undefined" };
    const referent = this.referentOf(node);
    return referent?.kind === "constant" ? referent : undefined;
  }

  /** Whether it is a name that nothing defines, such as `window`. */
  isUndefinedName(expression: ts.Expression): boolean {
    const node = unwrap(expression);
    if (!ts.isIdentifier(node)) return false;
    const referent = this.referentOf(node);
    if (referent?.kind !== "library") return !referent;
    return referent.name !== GLOBAL_OBJECT && !this.globals.has(referent.name);
  }

  /** Like `constantOf`, but also sees through a `const` variable, wherever it was initialised. */
  settledValueOf(node: ts.Expression): { readonly value: Constant } | undefined {
    const referent = this.referentOf(node);
    const declaration = referent?.kind === "variable" ? referent.declaration : undefined;
    const settled = declaration && ts.isVariableDeclaration(declaration) && !isReassignable(declaration);
    return this.constantOf((settled && declaration.initializer) || node);
  }

  /** The key that a property name spells, unless it must be computed. */
  keyOf(name: ts.PropertyName): Key | undefined {
    if (ts.isComputedPropertyName(name))
      return this.constantKeyOf(name.expression) ?? this.declaredKeyOf(name);
    if (ts.isPrivateIdentifier(name)) return this.privateKey(name);
    return this.spelt(name, name.text);
  }

  /** A class's member may be named by anything of a literal type, which is checked when the class is made. */
  declaredKeyOf(name: ts.ComputedPropertyName): Key | undefined {
    if (
      !ts.isClassLike(name.parent.parent) ||
      this.isJavaScript(name) ||
      this.constantKeyOf(name.expression) !== undefined
    )
      return undefined;
    const type = this.checker.getTypeAtLocation(name.expression);
    return type.isStringLiteral() || type.isNumberLiteral() ? String(type.value) : undefined;
  }

  constantKeyOf(node: ts.Expression): Key | undefined {
    const [holder, name] = this.libraryMemberOf(node)?.split(".") ?? [];
    if (holder === "Symbol") return wellKnownKey(name);
    const constant = this.settledValueOf(node);
    return constant && this.spelt(node, String(constant.value));
  }

  private spelt(at: ts.Node, text: string): Key {
    // A quoted name is data, as in a .json file.
    if (
      !text.startsWith("$") ||
      ts.isStringLiteral(at) ||
      this.moduleOf(at.getSourceFile()).role !== "runtime"
    )
      return text;
    return text === "$prototype" ? PROTOTYPE : hiddenKey(text);
  }

  private privateKey(name: ts.PrivateIdentifier): Key {
    const holder = declaringClassOf(name);
    return hiddenKey(`${name.text} ${this.moduleOf(name.getSourceFile()).name}:${holder?.pos}`);
  }

  /** The declaration of an assembly or C function, if that is what `node` names. */
  nativeOf(node: ts.Expression): ts.FunctionDeclaration | undefined {
    const referent = this.referentOf(node);
    const declaration = referent?.kind === "variable" ? referent.declaration : undefined;
    return declaration && isNative(declaration) ? declaration : undefined;
  }
}

export function isNative(node: ts.Node): node is ts.FunctionDeclaration {
  if (!ts.isFunctionDeclaration(node) || node.getSourceFile().isDeclarationFile) return false;
  return hasModifier(node, ts.SyntaxKind.DeclareKeyword);
}
