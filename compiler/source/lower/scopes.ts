// Decides where each variable lives, and what each function captures.
//
// A closure copies a variable if the variable has its last value by the time that the closure is made. Times
// are positions in the source, which is the order of execution except in loops and for hoisted functions.
import ts from "typescript";
import type { Key } from "../../analysis/hir/hir.ts";
import { isGiven } from "./commonjs-syntax.ts";
import { type Hoisted, scheduleFunctions } from "./hoisting.ts";
import { isExported, isReassignable, moduleLevelOf, type Names } from "./names.ts";
import {
  type Access,
  declaringClassOf,
  forEachRunningChild,
  isAccess,
  isForEach,
  isFunction,
  isReference,
  isStatic,
  isSuperCall,
  mayPrecedeSuperCall,
  plainSuperCallOf,
  mayRepeat,
  type Owner,
  ownerOf,
  rootDeclarationOf,
  thisContainerOf,
  unwrap,
  writerOf,
} from "./syntax.ts";

export interface Binding {
  /** `this`, and a function as it sees itself, have no declaration, and give their file. */
  readonly declaration: ts.Node;
  readonly owner: Owner;
  /** The block, loop or function on entry to which the variable comes into being. */
  readonly scope: ts.Node;
  /** An early cell is made on entry to the scope, since something may refer to it before it has a value. */
  storage: "register" | "cell" | "earlyCell" | "global";
  /** When it is last assigned, or -1 if it never is. */
  lastAssigned: number;
  /** Whether the step of the `for` loop that declares it assigns it, which affects only the next turn's copy. */
  stepped: boolean;
  readonly references: ts.Node[];
  /** The outermost functions inside the owner that use it. */
  readonly capturedBy: Set<Owner>;
}

export function isVar(declaration: ts.Node): boolean {
  const root = rootDeclarationOf(declaration);
  if (!ts.isVariableDeclaration(root) || ts.isCatchClause(root.parent)) return false;
  return !(ts.getCombinedNodeFlags(root) & ts.NodeFlags.BlockScoped);
}

const assignedNames = new WeakMap<ts.Node, Set<string>>();

/** Whether a function's name may be given another value, which only JavaScript allows. */
function isReassigned(node: ts.FunctionLikeDeclaration): boolean {
  if (!ts.isFunctionDeclaration(node)) return false;
  const file = node.getSourceFile();
  const names = assignedNames.get(file) ?? new Set<string>();
  const visit = (each: ts.Node): void =>
    ts.isIdentifier(each) && writerOf(each) ? void names.add(each.text) : forEachRunningChild(each, visit);
  if (!assignedNames.has(file)) visit(file);
  assignedNames.set(file, names);
  return names.has(node.name?.text ?? "");
}

/** The function inside which a variable is simply the function being run. */
function selfOf({ declaration }: Binding): ts.FunctionLikeDeclaration | undefined {
  if (!ts.isVariableDeclaration(declaration))
    return isFunction(declaration) && !isReassigned(declaration) ? declaration : undefined;
  const value = declaration.initializer && unwrap(declaration.initializer);
  return value && isFunction(value) && !isReassignable(declaration) ? value : undefined;
}

function scopeOf(declaration: ts.Node): ts.Node {
  if (ts.isFunctionExpression(declaration) || ts.isClassExpression(declaration)) return declaration;
  const root = rootDeclarationOf(declaration);
  if (ts.isParameter(root) || isVar(root)) {
    const owner = ownerOf(root);
    const namespace = ts.findAncestor(root, ts.isModuleBlock);
    return namespace && ts.isSourceFile(owner) ? namespace : owner;
  }
  const holder = ts.isVariableDeclarationList(root.parent) ? root.parent.parent : root.parent;
  const scope = ts.isVariableStatement(holder) ? holder.parent : holder;
  return ts.isCaseClause(scope) || ts.isDefaultClause(scope) ? scope.parent : scope;
}

/** Whether what `node` does depends on whether `super(…)` has run, and its place in the source does not tell. */
function asksIfThisIsBound(node: ts.Node): boolean {
  if (!isSuperCall(node))
    return (
      usesThis(node) &&
      !(isSuperCall(node.parent) && node.parent.expression === node) &&
      mayPrecedeSuperCall(node)
    );
  const container = thisContainerOf(node);
  return ts.isConstructorDeclaration(container) && node !== plainSuperCallOf(container);
}

const usesThis = ({ kind }: ts.Node): boolean =>
  kind === ts.SyntaxKind.ThisKeyword || kind === ts.SyntaxKind.SuperKeyword;

function within(node: ts.Node, outer: ts.Node | undefined): boolean {
  return outer !== undefined && node.pos >= outer.pos && node.end <= outer.end;
}

/** Whether `node` runs before a variable has its value, as `b` does in `(a = b, b) => a` and in `const { b } = b`. */
function precedesDeclaration(node: ts.Node, { declaration, owner }: Binding): boolean {
  const root = rootDeclarationOf(declaration);
  if (node.pos >= root.end || ownerOf(node) !== owner) return false;
  if (ts.isClassLike(root)) return node.pos < root.members.pos;
  if (!(ts.isParameter(root) || ts.isVariableDeclaration(root)) || isVar(root)) return false;
  const isInValue = (each: ts.Node): boolean =>
    within(node, (each as { initializer?: ts.Node }).initializer) ||
    (each !== root && isInValue(each.parent));
  return node.pos < declaration.end || isInValue(declaration);
}

export class Scopes {
  private readonly variables = new Map<ts.Node, Binding>();
  private readonly receivers = new Map<Owner, Binding>();
  private readonly boundReceivers = new Map<Owner, Binding>();
  private readonly argumentLists = new Map<ts.Node, Binding>();
  private readonly selves = new Map<ts.Node, Binding>();
  private readonly captures = new Map<Owner, Set<Binding>>();
  private readonly declared = new Map<ts.Node, Binding[]>();
  private readonly schedules = new Map<ts.Node, Hoisted>();
  /** The imports of which a value is used. TypeScript drops the others, so their modules do not run. */
  readonly usedImports = new Set<ts.Node>();
  /** Whether the program names `Symbol.hasInstance`, so that `instanceof` has to look for it. */
  mayOverrideInstanceOf = false;
  /** The names that the program gives getters. Undefined stands for any name. */
  private readonly getters = new Set<Key | undefined>();

  constructor(
    private readonly checker: ts.TypeChecker,
    private readonly names: Names,
  ) {}

  mayBeGetter(node: Access): boolean {
    if (ts.isElementAccessExpression(node)) return this.getters.size > 0;
    return this.getters.has(undefined) || this.getters.has(node.name.text);
  }

  analyse(file: ts.SourceFile): void {
    const found = new Set<Binding>();
    const isProgram = this.names.moduleOf(file).role === "program";
    this.mayOverrideInstanceOf ||= isProgram && file.text.includes("hasInstance");
    const use = (named: Binding | undefined, node: ts.Node): void => {
      if (!named || named.storage === "global" || named.owner.getSourceFile() !== file) return;
      const binding = this.seenFrom(node, named);
      found.add(binding);
      this.noteUse(binding, node);
    };
    const visit = (node: ts.Node): void => {
      use(this.bindingUsedBy(node), node);
      if (node.kind === ts.SyntaxKind.SuperKeyword) use(this.homeAt(node), node);
      if (isProgram && ts.isGetAccessor(node)) this.getters.add(this.names.keyOf(node.name));
      if (isProgram && ts.isIdentifier(node) && /^definePropert(y|ies)$/.test(node.text))
        this.getters.add(undefined);
      if (ts.isPrivateIdentifier(node)) use(this.makerOf(node), node);
      if (asksIfThisIsBound(node)) use(this.boundThisAt(node), node);
      forEachRunningChild(node, visit);
    };
    visit(file);
    for (const binding of found)
      if (binding.storage !== "global") binding.storage = this.chooseStorage(binding);
  }

  bindingOf(declaration: ts.Node): Binding {
    let binding = this.variables.get(declaration);
    if (!binding) {
      binding = this.create(declaration, ownerOf(declaration), scopeOf(declaration));
      if (this.isGlobal(binding)) binding.storage = "global";
      this.variables.set(declaration, binding);
      if (!this.declared.has(binding.scope)) this.declared.set(binding.scope, []);
      this.declared.get(binding.scope)!.push(binding);
    }
    return binding;
  }

  /** Inside a local function, its own name is a variable of its own: the function being run. */
  seenFrom(node: ts.Node, binding: Binding): Binding {
    const self = selfOf(binding);
    if (!self || ts.isSourceFile(binding.scope) || binding.storage === "global" || !within(node, self))
      return binding;
    if (!this.selves.has(self)) this.selves.set(self, this.create(self.getSourceFile(), self, self));
    return this.selves.get(self)!;
  }

  selfBindingOf(owner: Owner): Binding | undefined {
    return this.selves.get(owner);
  }

  /** What `this` is at `node`. At the top of a module it is nothing. */
  thisAt(node: ts.Node): Binding | undefined {
    const container = thisContainerOf(node);
    if (ts.isSourceFile(container)) return undefined;
    if (isFunction(container) && !ts.isConstructorDeclaration(container)) return this.receiverOf(container);
    const holder = container.parent as ts.ClassLikeDeclaration;
    const isClassItself = ts.isClassStaticBlockDeclaration(container) || isStatic(container);
    return isClassItself ? this.bindingOf(holder) : this.receiverOf(holder);
  }

  receiverOf(owner: Owner): Binding {
    if (!this.receivers.has(owner))
      this.receivers.set(owner, this.create(owner.getSourceFile(), owner, owner));
    return this.receivers.get(owner)!;
  }

  /** In a derived class's constructor: undefined until `super(…)` returns, and then `this`. */
  boundThisAt(node: ts.Node): Binding {
    const owner = thisContainerOf(node).parent as ts.ClassLikeDeclaration;
    if (!this.boundReceivers.has(owner))
      this.boundReceivers.set(owner, {
        ...this.create(owner.getSourceFile(), owner, owner),
        lastAssigned: Infinity,
      });
    return this.boundReceivers.get(owner)!;
  }

  /** The `arguments` of a function. */
  argumentsOf(fn: ts.Node): Binding {
    const owner = (ts.isConstructorDeclaration(fn) ? fn.parent : fn) as Owner;
    if (!this.argumentLists.has(fn))
      this.argumentLists.set(fn, this.create(fn.getSourceFile(), owner, owner));
    return this.argumentLists.get(fn)!;
  }

  /** The class whose parent `super` means at `node`. */
  homeAt(node: ts.Node): Binding | undefined {
    const holder = thisContainerOf(node).parent;
    return ts.isClassLike(holder) ? this.bindingOf(holder) : undefined;
  }

  /** The class that a private name belongs to, if the class may be evaluated more than once. */
  private makerOf(name: ts.PrivateIdentifier): Binding | undefined {
    const type = ts.isClassElement(name.parent) ? undefined : declaringClassOf(name);
    return type && mayRepeat(type) ? this.bindingOf(type) : undefined;
  }

  capturesOf(owner: Owner): Binding[] {
    return [...(this.captures.get(owner) ?? [])].filter(({ storage }) => storage !== "global");
  }

  /** The variables of a scope that are used. */
  declaredIn(scope: ts.Node): readonly Binding[] {
    return this.declared.get(scope) ?? [];
  }

  /** When the function declarations of a block are made. */
  scheduleOf(block: ts.Block): Hoisted {
    const referencesTo = (node: ts.FunctionDeclaration): ts.Node[] =>
      this.bindingOf(this.names.canonical(node)).references;
    if (!this.schedules.has(block)) this.schedules.set(block, scheduleFunctions(block, referencesTo));
    return this.schedules.get(block)!;
  }

  private create(declaration: ts.Node, owner: Owner, scope: ts.Node): Binding {
    const uses = { lastAssigned: -1, stepped: false, references: [], capturedBy: new Set<Owner>() };
    return { declaration, owner, scope, storage: "register", ...uses };
  }

  /** A module's other variables become globals only if a function or an export turns out to use them. */
  private isGlobal({ declaration, scope }: Binding): boolean {
    if (!ts.isSourceFile(scope)) return ts.isModuleBlock(scope);
    const { role, javascript } = this.names.moduleOf(scope);
    if (role !== "program" || (javascript === "commonjs" && isGiven(declaration, scope))) return true;
    return (
      ts.isFunctionDeclaration(declaration) ||
      ts.isExportAssignment(declaration) ||
      isExported(declaration as ts.Declaration)
    );
  }

  private bindingUsedBy(node: ts.Node): Binding | undefined {
    if (usesThis(node) || ts.isMetaProperty(node)) return this.thisAt(node);
    if (ts.isExportSpecifier(node))
      return this.noteExport(this.checker.getExportSpecifierLocalTargetSymbol(node));
    if (ts.isVariableDeclaration(node) || ts.isBindingElement(node)) {
      // Declaring a `var` is assigning it.
      return isVar(node) && ts.isIdentifier(node.name)
        ? this.bindingOf(this.names.canonical(node))
        : undefined;
    }
    if (!ts.isIdentifier(node) || !isReference(node)) return undefined;
    if (ts.isExportAssignment(node.parent)) return this.noteExport(this.names.localSymbolOf(node));
    const referent = this.names.referentOf(node);
    if (referent?.kind === "arguments") return this.argumentsOf(referent.fn);
    if (referent?.kind !== "library") this.noteImport(this.names.localSymbolOf(node));
    if (isAccess(node.parent) && this.names.referentOf(node.parent)?.kind === "constant") return undefined;
    if (referent?.kind === "computedEnumMember")
      return this.bindingOf(this.names.canonical(referent.declaration.parent));
    return referent?.kind === "variable" ? this.bindingOf(referent.declaration) : undefined;
  }

  private noteExport(symbol: ts.Symbol | undefined): undefined {
    const referent = symbol && this.names.describe(symbol);
    if (referent) this.noteImport(symbol);
    if (referent?.kind === "variable" && moduleLevelOf(referent.declaration)) {
      this.bindingOf(referent.declaration).storage = "global";
    }
  }

  private noteImport(symbol: ts.Symbol | undefined): void {
    if (!symbol || !(symbol.flags & ts.SymbolFlags.Alias)) return;
    const statement = ts.findAncestor(symbol.declarations?.[0], ts.isImportDeclaration);
    if (statement) this.usedImports.add(statement);
  }

  private noteUse(binding: Binding, node: ts.Node): void {
    binding.references.push(node);
    const user = ownerOf(node);
    if (user !== binding.owner && ts.isSourceFile(binding.scope)) binding.storage = "global";
    const writer = ts.isIdentifier(node) ? writerOf(node) : isVar(node) ? rootDeclarationOf(node) : undefined;
    if (writer) this.noteAssignment(binding, writer, user);
    for (let owner = user; owner !== binding.owner;) {
      if (!this.captures.has(owner)) this.captures.set(owner, new Set());
      this.captures.get(owner)!.add(binding);
      const outer = ownerOf(owner);
      if (outer === binding.owner) binding.capturedBy.add(owner);
      owner = outer;
    }
  }

  private noteAssignment(binding: Binding, writer: ts.Node, user: Owner): void {
    const { scope } = binding;
    if (user === binding.owner && ts.isForStatement(scope) && within(writer, scope.incrementor)) {
      binding.stepped = true;
      return;
    }
    let time = user === binding.owner ? writer.end : Infinity;
    for (let node = writer; node !== scope && node !== binding.owner; node = node.parent) {
      if (ts.isIterationStatement(node, false)) time = Math.max(time, node.end);
    }
    // A loop's head runs again after its body.
    if (ts.isForStatement(scope) && !within(writer, scope.statement)) time = Infinity;
    binding.lastAssigned = Math.max(binding.lastAssigned, time);
  }

  private chooseStorage(binding: Binding): Binding["storage"] {
    const { declaration, scope, capturedBy, references } = binding;
    if (ts.isCaseBlock(scope) && !ts.isFunctionDeclaration(declaration)) {
      const clause = scope.clauses.find((each) => within(declaration, each));
      if (references.some((node) => !within(node, clause))) return "earlyCell";
    }
    if (references.some((node) => precedesDeclaration(node, binding))) return "earlyCell";
    if (capturedBy.size === 0) return "register";
    if (isVar(declaration)) return "cell";
    const firstCapture = [...capturedBy].reduce(
      (first, owner) => Math.min(first, this.timeMade(owner)),
      Infinity,
    );
    if (firstCapture < this.timeInitialised(binding)) return "earlyCell";
    const inHead = ts.isForStatement(scope) && firstCapture < scope.statement.pos;
    return firstCapture < binding.lastAssigned || (inHead && binding.stepped) ? "cell" : "register";
  }

  private timeMade(owner: ts.Node): number {
    if (ts.isFunctionDeclaration(owner)) {
      return ts.isBlock(owner.parent) ? this.scheduleOf(owner.parent).times.get(owner)! : scopeOf(owner).pos;
    }
    return ts.isClassLike(owner.parent) ? owner.parent.pos : owner.pos;
  }

  private timeInitialised({ declaration, scope }: Binding): number {
    if (ts.isSourceFile(declaration)) return -1;
    if (ts.isClassLike(declaration)) return declaration.members.pos;
    if (ts.isFunctionDeclaration(declaration)) {
      if (!ts.isBlock(scope)) return Infinity;
      const overloads = this.checker.getSymbolAtLocation(declaration.name!)!.declarations!;
      return this.timeMade(overloads.find(isFunction) ?? declaration);
    }
    return isForEach(scope) ? scope.expression.end : rootDeclarationOf(declaration).end;
  }
}
