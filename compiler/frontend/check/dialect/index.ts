import type ts from "typescript";
import type { Diagnostic } from "../../../diagnostics/index.ts";
export function checkDialect(..._: unknown[]): { refusals: Diagnostic[]; stubs: Map<ts.Node, string> } {
  return { refusals: [], stubs: new Map() };
}
