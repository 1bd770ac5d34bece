// The `name` and `length` of the library's functions. The standard fixes them, so they are read from Node's own.
import ts from "typescript";
import type { Analysis } from "../lower/index.ts";

/** The host's counterpart of an export of `globals.ts` (`Map`), or of a class of methods (`ArrayMethods`). */
function counterpartOf(name: string): unknown {
  // What Node does with the others is not the same from one version to the next.
  return /^(set|clear)[A-Z]|^performance$/.test(name)
    ? undefined
    : Reflect.get(globalThis, name.replace(/Methods$/, ""));
}

function memberOf(holder: unknown, name: string): unknown {
  // The checker spells `[Symbol.iterator]` in this way.
  const key = name.startsWith("__@iterator@") ? Symbol.iterator : name;
  for (let object: unknown = holder; object; object = Object.getPrototypeOf(object)) {
    const descriptor = Object.getOwnPropertyDescriptor(object, key);
    if (descriptor) return descriptor.value;
  }
  return undefined;
}

export function findStandardFunctions(
  checker: ts.TypeChecker,
  exports: readonly ts.Symbol[],
): Analysis["standard"] {
  const found = new Map<ts.Node, { name: string; length: number }>();
  const note = (type: ts.Type, host: unknown): void => {
    const node = type.getSymbol()?.valueDeclaration;
    if (node && typeof host === "function" && !found.has(node))
      found.set(node, { name: host.name, length: host.length });
  };
  const noteMembers = (type: ts.Type, host: unknown): void => {
    for (const member of type.getProperties())
      note(checker.getTypeOfSymbol(member), memberOf(host, member.name));
  };
  for (const exported of exports) {
    const [type, host] = [checker.getTypeOfSymbol(exported), counterpartOf(exported.name)];
    if (!exported.name.endsWith("Methods")) {
      note(type, host);
      noteMembers(type, host);
    }
    for (const signature of type.getConstructSignatures())
      noteMembers(signature.getReturnType(), memberOf(host, "prototype"));
  }
  return found;
}
