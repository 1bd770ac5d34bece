// Decides which instance serves a call: a copy of its own, or one that all callers share.
import { PROTOTYPE } from "../hir/keys.ts";
import type { SsaFunction } from "../ssa/ssa.ts";
import type { Shape } from "./heap.ts";
import { isRuntimeFile, type Instance, type Point } from "./instance.ts";
import type { Type } from "./types.ts";

/** A function of this many steps will likely be inlined anyway, so a copy costs no code. */
const SMALL_STEPS = 60;
const SMALL_DEPTH = 6;
/** Past these, callers share one instance, and its types widen to hold them all. */
const STEPS_FOR_ONE_FUNCTION = { user: 8_000, runtime: 150_000 };
const STEPS_IN_ALL = 800_000;

/** Whether the function says that it is rarely run, by starting with `unlikely()`. */
export function isCold(fn: SsaFunction): boolean {
  return fn.blocks[0].steps.some(
    ({ operation }) => operation.op === "intrinsic" && operation.name === "unlikely",
  );
}

function dependsOnCaller(fn: SsaFunction): boolean {
  const allocates = fn.steps.some(
    ({ operation: { op } }) => op === "array" || op === "object" || op === "new",
  );
  return allocates || fn.parameters.some((parameter) => parameter !== undefined);
}

function deservesCopy(point: Point, callee: Shape, fn: SsaFunction, receiver: Type): boolean {
  if (fn.hir.generic) return true;
  if (callee.fields.has(PROTOTYPE) && receiver.shapes.some((shape) => shape.parent?.generic)) return true;
  return (
    fn.steps.length <= SMALL_STEPS && point.instance.depth < SMALL_DEPTH && !isCold(fn) && dependsOnCaller(fn)
  );
}

/**
 * The instance of `fn` that a recursive call goes back to. The search for a library function stops at the
 * program's own code, so that a `map` inside the callback of another gets a copy of its own.
 */
function enclosingInstance(start: Instance | undefined, fn: SsaFunction): Instance | undefined {
  const inRuntime = isRuntimeFile(fn.hir.file);
  for (let instance = start; instance && (instance.inRuntime || !inRuntime); instance = instance.parent) {
    if (instance.fn === fn) return instance;
  }
  return undefined;
}

export function chooseInstance(point: Point, callee: Shape, fn: SsaFunction, receiver: Type): Instance {
  const { analysis } = point;
  const creator = callee.origin.instance;
  const copy = deservesCopy(point, callee, fn, receiver);
  const known = copy ? undefined : analysis.shared.get(callee);
  if (known) return known;

  const enclosing = enclosingInstance(copy ? point.instance : creator, fn);
  enclosing?.setWidening(true);
  if (enclosing) return enclosing;

  const spent = analysis.copiedStepsOf.get(fn) ?? 0;
  const limit = isRuntimeFile(fn.hir.file) ? STEPS_FOR_ONE_FUNCTION.runtime : STEPS_FOR_ONE_FUNCTION.user;
  if (spent > limit || analysis.copiedSteps > STEPS_IN_ALL) {
    const last = analysis.shared.get(fn) ?? analysis.newInstance(fn, undefined, false);
    analysis.shared.set(fn, last);
    return last;
  }
  analysis.copiedStepsOf.set(fn, spent + fn.steps.length);
  analysis.copiedSteps += fn.steps.length;
  const instance = analysis.newInstance(fn, copy ? point.instance : creator, copy);
  if (!copy) analysis.shared.set(callee, instance);
  return instance;
}
