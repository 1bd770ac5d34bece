// Decides which instance serves a call.
//
// A large, plain function has one instance. A generic or a small one has a copy for each mix of argument
// types that it meets, so that `clamp` on integers stays apart from `clamp` on fractions, and one map's `get`
// from another's. As a call's types grow, it moves from copy to copy a few times, and then gets its own.
import type { Intrinsic } from "../../contract/intrinsics.ts";
import { THIS } from "../hir/hir.ts";
import { PROTOTYPE } from "../hir/keys.ts";
import { startsWith, type SsaFunction, type StepOperation } from "../ssa/ssa.ts";
import type { Shape } from "./heap.ts";
import { isRuntimeFile, type Instance, type Point } from "./instance.ts";
import { INT32, isWholeIn, onlyValue, UINT32 } from "../ranges/range.ts";
import { isNothing, join, NOTHING, type Type, textOf } from "./types.ts";

/** A function of this many steps will likely be inlined anyway, so a copy costs no code. */
const SMALL_STEPS = 60;
const MEDIUM_STEPS = 400;
const MOST_MOVES = 4;
/** A function that calls one of the library's with more mixes of types than this is filling a table. */
const MOST_MIXES = 24;
/**
 * Past these, callers share one instance, and its types widen to hold them all. They stop copies that multiply, and so
 * they grow with the program: a library function that served all of a large one would mix up all its shapes.
 */
const STEPS_FOR_ONE_FUNCTION = { user: 8_000, runtime: 150_000 };
const STEPS_IN_ALL = 800_000;
const STEPS_OF_A_PLAIN_PROGRAM = 30_000;

/** What one point has passed to one function so far. */
export interface Choice {
  types: readonly Type[];
  key: string;
  moves: number;
}

interface Traits {
  /** It starts with `unlikely()` or `oneCopy()`. */
  readonly single: boolean;
  readonly allocates: boolean;
  readonly calls: boolean;
  /** It calls `assumeInteger`, as a check on a length does, so a copy for a constant argument gives a constant. */
  readonly narrows: boolean;
  /** It may use a string that it is given as a property's key, so that is worth keeping too. */
  readonly takesKeys: boolean;
  /** It gives a function a prototype, as old JavaScript's `extend` does. One copy would make each class its own parent. */
  readonly makesClass: boolean;
}

const traits = new WeakMap<SsaFunction, Traits>();

function traitsOf(fn: SsaFunction): Traits {
  const has = (...ops: StepOperation["op"][]): boolean =>
    fn.steps.some((step) => ops.includes(step.operation.op));
  const uses = (name: Intrinsic): boolean =>
    fn.steps.some(({ operation }) => operation.op === "intrinsic" && operation.name === name);
  const found = traits.get(fn) ?? {
    single: startsWith(fn, "unlikely") || startsWith(fn, "oneCopy"),
    allocates: has("array", "object", "new"),
    calls: has("call", "invoke", "new"),
    narrows: !fn.parameters[THIS] && uses("assumeInteger"),
    takesKeys: uses("defineField") || (fn.hir.untyped === true && fn.steps.length <= SMALL_STEPS),
    makesClass: fn.steps.some(({ operation }) => operation.op === "set" && operation.key === "prototype"),
  };
  traits.set(fn, found);
  return found;
}

function deservesCopies(callee: Shape, fn: SsaFunction, [receiver, ...args]: readonly Type[]): boolean {
  const { generic, untyped, constructs } = fn.hir;
  if (generic || (untyped && args.some((type) => type.shapes.some(({ code }) => code)))) return true;
  if (untyped && receiver.shapes.some((shape) => shape.generic || (shape.code && traitsOf(fn).makesClass)))
    return true;
  // A constructor function may give back `this`, which should not be mixed up with its other subclasses' instances.
  if (
    callee.fields.has(PROTOTYPE) &&
    (constructs === "function" || receiver.shapes.some((shape) => shape.parent?.generic))
  )
    return true;
  return fn.steps.length <= SMALL_STEPS && !traitsOf(fn).single;
}

/** Such a copy is cheap, and keeps the exact ranges of this call's numbers. */
function deservesOwnCopy(point: Point, fn: SsaFunction, types: readonly Type[]): boolean {
  const isSmallLeaf = !traitsOf(fn).calls && fn.steps.length <= SMALL_STEPS;
  return !point.instance.inRuntime && isSmallLeaf && types.some((type) => type.number);
}

/** Whether it may give an object of its own making, whose shape unrelated calls would then share. */
function givesFreshShape(instance: Instance): boolean {
  const { fn, result } = instance;
  if (result.type === NOTHING) {
    // It has not been analysed that far, but an earlier copy is a good guide.
    const first = instance.analysis.firstCopies.get(fn);
    return first && first.result.type !== NOTHING
      ? givesFreshShape(first)
      : fn.hir.generic || traitsOf(fn).allocates;
  }
  return result.type.shapes.some(({ origin, parent }) => {
    let maker: Instance | undefined = origin.instance;
    while (maker && maker !== instance) maker = maker.parent;
    return maker !== undefined && (!parent || parent.generic || origin.step.operation.op === "intrinsic");
  });
}

/** Calls that leave out a default parameter get another instance, or every call would have to tag that argument. */
function plainKey(callee: Shape, fn: SsaFunction, passed: readonly Type[]): string {
  const mayDiffer = !isRuntimeFile(fn.hir.file) && !fn.hir.rest && fn.steps.length <= MEDIUM_STEPS;
  return `${callee.id} ${mayDiffer && passed.length <= fn.hir.parameters}`;
}

function keyOf({ atoms, number, shapes }: Type): string {
  const whole = number && !number.negativeZero;
  const form = !number
    ? ""
    : whole && isWholeIn(number, INT32)
      ? "i"
      : whole && isWholeIn(number, UINT32)
        ? "u"
        : "d";
  // The first shape, the last and their count stand for the set. If two sets collide, they only share a copy.
  return `${atoms}${form}${shapes.length > 0 ? ` ${shapes[0].id} ${shapes[shapes.length - 1].id} ${shapes.length}` : ""}`;
}

/** Once a caller has passed too many mixes, only the first operand, which is the table, tells its calls apart. */
function mixOf(
  { analysis, instance }: Point,
  callee: Shape,
  fn: SsaFunction,
  types: readonly Type[],
): string {
  const mix = types.map(keyOf).join();
  if (instance.inRuntime || !isRuntimeFile(fn.hir.file)) return mix;
  const byCallee = analysis.mixes.get(instance) ?? new Map<Shape, Set<string>>();
  const mixes = byCallee.get(callee) ?? new Set<string>();
  analysis.mixes.set(instance, byCallee.set(callee, mixes));
  if (mixes.size < MOST_MIXES) mixes.add(mix);
  return mixes.has(mix) ? mix : `${keyOf(types.find((type) => !isNothing(type)) ?? NOTHING)} and any`;
}

/**
 * The instance of `fn` that a recursive call goes back to. The search for a library function stops at the
 * program's own code, so that a `map` inside the callback of another gets a copy of its own.
 */
function enclosingInstance(start: Instance, fn: SsaFunction): Instance | undefined {
  const inRuntime = isRuntimeFile(fn.hir.file);
  const around = new Set([start]);
  for (const instance of around) {
    if (instance.fn === fn) return instance;
    if (inRuntime && !instance.inRuntime) continue;
    if (instance.parent) around.add(instance.parent);
    // A closure that is stored and called later still leads back to the code that made it.
    if (instance.closure) around.add(instance.closure.origin.instance);
  }
  return undefined;
}

function newInstance(parent: Instance, fn: SsaFunction): Instance {
  const { analysis } = parent;
  const enclosing = enclosingInstance(parent, fn);
  if (enclosing) return enclosing;
  const spent = analysis.copiedStepsOf.get(fn) ?? 0;
  const limit = isRuntimeFile(fn.hir.file) ? STEPS_FOR_ONE_FUNCTION.runtime : STEPS_FOR_ONE_FUNCTION.user;
  const scale = Math.max(analysis.writtenSteps / STEPS_OF_A_PLAIN_PROGRAM, 1);
  if (spent > limit * scale || analysis.copiedSteps > STEPS_IN_ALL * scale) {
    return sharedInstance(parent, fn.hir.id, () => analysis.newInstance(fn, parent));
  }
  analysis.copiedStepsOf.set(fn, spent + fn.steps.length);
  analysis.copiedSteps += fn.steps.length;
  return analysis.newInstance(fn, parent);
}

function sharedInstance({ analysis }: Instance, key: string, make: () => Instance): Instance {
  const instance = analysis.shared.get(key) ?? make();
  analysis.shared.set(key, instance);
  return instance;
}

/** `passed` is the receiver, and then the arguments. */
export function chooseInstance(
  point: Point,
  callee: Shape,
  fn: SsaFunction,
  passed: readonly Type[],
): Instance {
  const current = point.calls.get(callee);
  const before = point.choices.get(callee);
  if (current && !before) return current;
  if (!before && !deservesCopies(callee, fn, passed)) {
    return sharedInstance(point.instance, plainKey(callee, fn, passed), () =>
      newInstance(callee.origin.instance, fn),
    );
  }
  const types = passed.map((type, index) =>
    index === 0 && !fn.parameters[0] ? NOTHING : join(before?.types[index] ?? NOTHING, type),
  );
  if (current && types.every((type, index) => type === before?.types[index])) return current;

  const constant = traitsOf(fn).narrows && types[1]?.number && onlyValue(types[1].number);
  const texts =
    traitsOf(fn).takesKeys && types.some(({ shapes }) => shapes.length > 0) ? types.map(textOf).join() : "";
  const key = `${callee.id}:${mixOf(point, callee, fn, types)} ${constant} ${texts}`;
  const moves = (before?.moves ?? 0) + Number(key !== before?.key);
  point.choices.set(callee, { types, key, moves });
  if (current && key === before?.key) return current;
  const { shared } = point.analysis;
  if (current && before && current.callers.size === 1) {
    // This call is its only one, so the instance can take the new types in place.
    const wasOffered = shared.get(before.key) === current && shared.delete(before.key);
    if (wasOffered && !shared.has(key)) shared.set(key, current);
    return current;
  }
  const make = (): Instance => newInstance(point.instance, fn);
  const offered = shared.get(key);
  const standsAlone =
    moves > MOST_MOVES || deservesOwnCopy(point, fn, types) || (offered && givesFreshShape(offered));
  if (!standsAlone) return sharedInstance(point.instance, key, make);
  point.choices.delete(callee);
  return make();
}
