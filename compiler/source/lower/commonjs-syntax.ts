// A statement that is added to the end of a CommonJS module declares `exports` and the rest, so that they are
// variables like any others. The imports before it have the checker load whatever the module requires.
import ts from "typescript";

/** The variable behind `module.exports`. */
export const EXPORTED = "module·exports";

export function commonJsWrapper(required: readonly string[]): string {
  const imports = [...new Set(required)].map((name) => `import ${JSON.stringify(name)};`);
  return `
;${imports.join("")}
var exports = {}, ${EXPORTED} = exports,
  module = { get exports() { return ${EXPORTED}; }, set exports(value) { ${EXPORTED} = value; } },
  require = (name) => { throw new Error("Cannot find module '" + name + "'"); };`;
}

export const wrapperOf = (file: ts.SourceFile): ts.VariableStatement =>
  file.statements.at(-1) as ts.VariableStatement;

/** Whether a variable is one that the wrapper declares, as the module itself may do too. */
export function isGiven(declaration: ts.Node, file: ts.SourceFile): boolean {
  const own = ts.getNameOfDeclaration(declaration as ts.Declaration)?.getText();
  return wrapperOf(file).declarationList.declarations.some(({ name }) => name.getText() === own);
}

/** The name in `require("name")`, whatever `require` may be there. */
export function requiredNameOf(node: ts.Node): string | undefined {
  if (!ts.isCallExpression(node) || !ts.isIdentifier(node.expression) || node.expression.text !== "require")
    return undefined;
  const [name] = node.arguments;
  return name && ts.isStringLiteralLike(name) ? name.text : undefined;
}
