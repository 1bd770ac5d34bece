// What lies outside the dialect, where only flow can tell whether it runs.
import { PACKAGE_PREFIX } from "../../../linker/object.ts";
import type { SourcePosition } from "../../diagnostics/fault.ts";
import type { Failure } from "../hir/hir.ts";
import type { Analysis } from "./analysis.ts";
import type { Instance, Point } from "./instance.ts";
import { Atom, textOf, type Type, UNDEFINED } from "./types.ts";

export interface Refusal extends Failure {
  readonly code: string;
  /** Outside the runtime. */
  readonly position: SourcePosition;
  /** The calls that lead there from the program's own code, innermost first. */
  readonly callers: readonly SourcePosition[];
}

/** The intrinsic of this name. A condition that grows to be uncertain takes the refusal back. */
export function refuseIf(point: Point, condition: Type, message: Type): Type {
  const { refused } = point.analysis;
  const hint = "Keep the value in an object or a class of your own.";
  if (condition.atoms & Atom.False) refused.delete(point);
  else refused.set(point, { code: "no-attributes", message: textOf(message)!, hint });
  return UNDEFINED;
}

const positionOf = ({ instance, step }: Point): SourcePosition => ({
  file: instance.fn.hir.file,
  line: step.line,
  column: step.column,
});
const isOwn = ({ instance }: Point): boolean =>
  !instance.inRuntime && !instance.fn.hir.file.startsWith(PACKAGE_PREFIX);

/** The shortest chain of calls back from a point to the program's own code, or else to the start of a module. */
function callsTo(point: Point): Point[] {
  const seen = new Set<Instance>();
  const chains = [[point]];
  for (const chain of chains) {
    const last = chain[chain.length - 1];
    if (isOwn(last)) return chain;
    if (seen.has(last.instance)) continue;
    seen.add(last.instance);
    for (const caller of last.instance.callers) chains.push([...chain, caller]);
  }
  return chains.find((chain) => chain[chain.length - 1].instance.callers.size === 0) ?? chains[0];
}

/** One for each place, with those of a file in the order of its lines. */
export function refusalsOf(analysis: Analysis): Refusal[] {
  const refusals = new Map<string, Refusal>();
  for (const [point, { code = "", message, hint }] of analysis.refused) {
    const [position = positionOf(point), ...callers] = callsTo(point)
      .filter(({ instance }) => !instance.inRuntime)
      .map(positionOf);
    const key = JSON.stringify(position);
    if (!refusals.has(key)) refusals.set(key, { code, message, hint, position, callers });
  }
  const all = [...refusals.values()];
  const rankOf = (file: string): number => all.findIndex(({ position }) => position.file === file);
  return all.toSorted(
    ({ position: a }, { position: b }) => rankOf(a.file) - rankOf(b.file) || a.line - b.line,
  );
}
