// Finds the JavaScript classes that TypeScript would have given a type parameter, so that flow keeps one list's items
// apart from another's. A wrong guess costs only time: flow finds what each holds either way.
import ts from "typescript";
import { operatorOf } from "./operators.ts";

/** The methods by which the library's own collections take an item. */
const STORING = ["push", "unshift", "add", "set"];

/** What a method does with the parameters that it never looks into. */
interface Storage {
  readonly owner: ts.ClassLikeDeclaration;
  readonly name: string;
  /** It puts one in an element, or in a new object of another class. */
  stores: boolean;
  /** The methods that it passes one to. */
  readonly passesTo: Set<string>;
}

function usesOf(name: string, node: ts.Node, found: ts.Node[] = []): ts.Node[] {
  const isMember = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
  if (ts.isIdentifier(node) && node.text === name && !isMember) found.push(node);
  node.forEachChild((child) => void usesOf(name, child, found));
  return found;
}

function looksInto(use: ts.Node): boolean {
  const { parent } = use;
  if (ts.isCallExpression(parent) || ts.isNewExpression(parent)) return parent.expression === use;
  return ts.isBinaryExpression(parent)
    ? !/^(=|[=!]==)$/.test(operatorOf(parent))
    : !ts.isReturnStatement(parent);
}

function storageOf(owner: ts.ClassLikeDeclaration, method: ts.MethodDeclaration): Storage {
  const storage = { owner, name: method.name.getText(), stores: false, passesTo: new Set<string>() };
  for (const { name } of method.parameters) {
    const uses = ts.isIdentifier(name) && method.body ? usesOf(name.text, method.body) : [];
    for (const { parent } of uses.some(looksInto) ? [] : uses) {
      if (ts.isNewExpression(parent)) storage.stores ||= parent.expression.getText() !== owner.name?.text;
      else if (ts.isBinaryExpression(parent))
        storage.stores ||= operatorOf(parent) === "=" && ts.isElementAccessExpression(parent.left);
      else if (ts.isCallExpression(parent) && ts.isPropertyAccessExpression(parent.expression))
        storage.passesTo.add(parent.expression.name.text);
    }
  }
  return storage;
}

function findContainers(file: ts.SourceFile): Set<ts.Node> {
  const isOwnMethod = (member: ts.Node): member is ts.MethodDeclaration =>
    ts.isMethodDeclaration(member) && !(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static);
  const methods = file.statements
    .filter(ts.isClassDeclaration)
    .flatMap((owner) => owner.members.filter(isOwnMethod).map((method) => storageOf(owner, method)));
  const storing = new Set([...STORING, ...methods.flatMap(({ stores, name }) => (stores ? name : []))]);
  for (const callee of storing)
    for (const { name, passesTo } of methods) if (passesTo.has(callee)) storing.add(name);
  const storesItems = ({ stores, passesTo }: Storage): boolean =>
    stores || [...passesTo].some((name) => storing.has(name));
  return new Set(methods.filter(storesItems).map(({ owner }) => owner));
}

const containers = new WeakMap<ts.SourceFile, ReadonlySet<ts.Node>>();

export function isContainer(node: ts.ClassLikeDeclaration): boolean {
  const file = node.getSourceFile();
  if (!containers.has(file)) containers.set(file, findContainers(file));
  return containers.get(file)!.has(node);
}
