// TypeScript's library less what drupe refuses, so that an editor marks those names by itself.
import ts from "typescript";
import { readStandardLibrary } from "../library.ts";
import type { Runtime } from "../runtime-build.ts";
import { isRefusedGlobal, lacksMember } from "./library-rules.ts";

function isRefused(runtime: Runtime, node: ts.Node): boolean {
  const { parent } = node;
  const value = ts.isVariableStatement(node) ? node.declarationList.declarations[0] : node;
  if (ts.isVariableDeclaration(value) || ts.isFunctionDeclaration(value)) {
    const global = ts.isModuleBlock(parent) ? parent.parent : value;
    return isRefusedGlobal(runtime, global.name!.getText());
  }
  if (!ts.isInterfaceDeclaration(parent) || !ts.isSourceFile(parent.parent)) return false;
  if (ts.isConstructSignatureDeclaration(node)) return parent.name.text === "FunctionConstructor";
  const name = ts.isTypeElement(node) && node.name;
  // `prototype` has uses that are allowed, and `instanceof` narrows by it.
  return (
    !!name &&
    ts.isIdentifier(name) &&
    name.text !== "prototype" &&
    lacksMember(runtime, parent.name.text, name.text)
  );
}

/** The comments are kept, for the editor to show. */
export function libraryForEditors(runtime: Runtime): string {
  const text = readStandardLibrary()
    .replace(/^\/\/\/.*$/gm, "")
    .replaceAll("\r", "");
  let [kept, done] = ["", 0];
  const visit = (node: ts.Node): void => {
    if (!isRefused(runtime, node)) return ts.forEachChild(node, visit);
    kept += text.slice(done, node.pos);
    done = node.end;
  };
  ts.forEachChild(ts.createSourceFile("library.d.ts", text, ts.ScriptTarget.Latest, true), visit);
  return kept + text.slice(done);
}
