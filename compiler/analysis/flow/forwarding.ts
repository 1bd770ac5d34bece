// Bounds a field or a global by what a function leaves in it, and not by what it holds on the way, as in
// `this.x += speed; if (this.x > WIDTH) this.x = WIDTH`. `ssa/places.ts` has linked the accesses.
//
// Flow presumes that no other code assigns the place before it is read again, or reads it before it is published.
// Where `checkForwarding` finds otherwise, that read or that store becomes a plain one.
import { overlapOf } from "../ranges/range.ts";
import { isStore } from "../ssa/places.ts";
import type { OperationOf, Place, SsaBlock, Step } from "../ssa/ssa.ts";
import type { Analysis } from "./analysis.ts";
import { reachableFrom } from "./call-graph.ts";
import { Cell } from "./cell.ts";
import { Field, Global, type Variable } from "./heap.ts";
import type { Instance, Point } from "./instance.ts";
import {
  isNothing,
  join,
  joinAll,
  makeType,
  NOTHING,
  numberType,
  partsOf,
  type Type,
  UNDEFINED,
} from "./types.ts";

/** How many steps a check may pass. It keeps the checks linear. */
const LONGEST_STRETCH = 400;

/** What one instance presumes. */
export class Forwarding {
  /** The reads and stores that rest on the presumption, and those for which it has failed. */
  readonly presumed = new Set<Point>();
  readonly failed = new Set<Point>();
  private readonly published = new Map<Place, Cell>();

  publishedAt(place: Place): Cell {
    if (!this.published.has(place)) this.published.set(place, Object.assign(new Cell(), { widens: false }));
    return this.published.get(place)!;
  }
}

function forwardingOf(instance: Instance): Forwarding {
  const { forwarding } = instance.analysis;
  if (!forwarding.has(instance)) forwarding.set(instance, new Forwarding());
  return forwarding.get(instance)!;
}

/** The variable that an access reaches, or the field of each of the objects themselves, for those that have it. */
export function variablesAt(point: Point): (Variable | undefined)[] {
  const { operation } = point.step;
  if (!("key" in operation)) return [point.analysis.global((operation as OperationOf<"getGlobal">).name)];
  return partsOf(point.args[0]).map((part) =>
    typeof part === "string" ? undefined : part.fields.get(operation.key),
  );
}

const isPlain = (variable: Variable | undefined): variable is Variable =>
  variable instanceof Field ? !variable.optional.value : variable instanceof Global && !variable.initial;

function presume(point: Point): boolean {
  const { presumed, failed } = forwardingOf(point.instance);
  return !failed.has(point) && !!presumed.add(point);
}

/** What a read gives, from what it `found` and what the place last `held`, if the function knows that. */
export function forward(point: Point, found: Type, held: Type | undefined): Type {
  if (!held || !found.number) return found;
  // Compiled code loads what the place can hold, so nothing else may be added here.
  const stored = joinAll([found, ...variablesAt(point).map((each) => each?.type ?? NOTHING)]).number!;
  const forwarded = makeType(
    found.atoms,
    held.number && overlapOf(stored, held.number),
    found.texts,
    found.shapes,
  );
  return presume(point) ? forwarded : join(found, forwarded);
}

/** Stores a value. If the store is deferred, other code sees only the numbers that the function goes on to publish. */
export function assign(point: Point, variable: Variable, value: Type, stored: Type = value): void {
  const { instance, step } = point;
  const place = instance.fn.places.get(step);
  const isDeferred = place?.deferred.has(step) && value.number && variable.type.number && presume(point);
  if (isDeferred) variable.startPublishing();
  variable.hold(stored);
  variable.publish(isDeferred ? forwardingOf(instance).publishedAt(place!).read(point) : value);
}

export function publish({ instance }: Point, place: Place, value: Type): Type {
  if (value.number) forwardingOf(instance).publishedAt(place).add(numberType(value.number));
  return UNDEFINED;
}

class Checker {
  private readonly reaching = new Map<Iterable<Point>, ReadonlySet<Instance>>();
  private readonly reads = new Map<Point, boolean>();

  constructor(private readonly anyTime: ReadonlySet<Instance>) {}

  /** The instances that may run one of these points. */
  private leadingTo(points: Iterable<Point>): ReadonlySet<Instance> {
    const known = this.reaching.get(points);
    if (known) return known;
    const found = new Set([...points].map(({ instance }) => instance));
    for (const instance of found) for (const caller of instance.callers) found.add(caller.instance);
    this.reaching.set(points, found);
    return found;
  }

  /** Whether one of these points, or an interrupt, may run one of the `uses`. */
  private meets(stretch: readonly Point[], uses: Variable["readers"]): boolean {
    const meetsAt = (point: Point): boolean =>
      (uses.has(point) && point.step.operation.op !== "refine") ||
      [...point.calls.values()].some((callee) => this.leadingTo(uses).has(callee));
    return stretch.some(meetsAt) || [...uses].some(({ instance }) => this.anyTime.has(instance));
  }

  /** The points from this one to the steps that `ends` picks, in one direction, with those at the ends apart. */
  private stretchFrom(
    { instance, step: start }: Point,
    direction: 1 | -1,
    ends: (step: Step) => boolean,
  ): { between: Point[]; last: Point[] } | undefined {
    const [between, last]: Point[][] = [[], []];
    const blocks = new Set([start.block]);
    let left = LONGEST_STRETCH;
    const passes = (block: SsaBlock): boolean => {
      const steps = direction > 0 ? block.steps : block.steps.toReversed();
      for (const step of block === start.block ? steps.slice(steps.indexOf(start) + 1) : steps) {
        if (!instance.reaches(step)) continue;
        left--;
        if (ends(step)) return (last.push(instance.pointAt(step)), false);
        between.push(instance.pointAt(step));
      }
      return true;
    };
    for (const block of blocks) {
      if (left < 0) return undefined;
      if (!passes(block)) continue;
      // A handler is entered only by a throw, which fails the check by itself.
      const successors =
        block.steps.at(-1)!.operation.op === "guard" ? [block.successors[0]] : block.successors;
      for (const next of direction > 0 ? successors : block.predecessors)
        if (direction > 0 ? instance.takes(block, next) : instance.takes(next, block)) blocks.add(next);
    }
    return { between, last };
  }

  /** What an access reaches, if it is plain and its object is the one that its place is taken to be of. */
  private targetsOf(point: Point): Variable[] | undefined {
    const { instance, step, calls } = point;
    const variables = variablesAt(point);
    const isRepeat = ([read, original]: [Step, Step]): boolean =>
      !instance.reaches(read) || this.readHolds(instance.pointAt(read), original);
    const isSameObject = [...instance.fn.places.get(step)!.repeatedObjects].every(isRepeat);
    return calls.size === 0 && isSameObject && variables.every(isPlain) ? variables : undefined;
  }

  /** Whether a read gives what its place held at the `original`, or else at the last access. */
  readHolds(point: Point, original?: Step): boolean {
    if (this.reads.has(point)) return this.reads.get(point)!;
    const { places } = point.instance.fn;
    const isSource = (step: Step): boolean =>
      original ? step === original : places.get(step) === places.get(point.step);
    const variables = this.targetsOf(point);
    const stretch = variables && this.stretchFrom(point, -1, isSource);
    const holds =
      !!stretch &&
      stretch.last.every((source) => this.targetsOf(source)) &&
      !variables.some(({ writers }) => this.meets(stretch.between, writers));
    this.reads.set(point, holds);
    return holds;
  }

  /** Whether nothing else sees a stored value before it is replaced or published. */
  storeHolds(point: Point): boolean {
    const { places } = point.instance.fn;
    const place = places.get(point.step)!;
    const isOwn = (step: Step): boolean => places.get(step) === place;
    const ends = (step: Step): boolean =>
      step.operation.op === "publish" ? step.operation.place === place : isOwn(step) && isStore(step);
    const variables = this.targetsOf(point);
    const stretch = variables && this.stretchFrom(point, 1, ends);
    if (!stretch) return false;
    const all = [...stretch.between, ...stretch.last];
    const others = stretch.between.filter(({ step }) => !isOwn(step));
    const mayThrow = ({ calls }: Point): boolean =>
      [...calls.values()].some(({ thrown }) => !isNothing(thrown.type));
    return (
      !all.some(mayThrow) &&
      all.every((each) => !isOwn(each.step) || this.targetsOf(each)) &&
      !variables.some(({ readers }) => this.meets(others, readers))
    );
  }
}

/** `anyTime` can run between any two steps. */
export function checkForwarding(analysis: Analysis, anyTime: readonly Instance[]): void {
  const checker = new Checker(reachableFrom(anyTime));
  for (const { presumed, failed } of analysis.forwarding.values()) {
    for (const point of presumed) {
      if (isStore(point.step) ? checker.storeHolds(point) : checker.readHolds(point)) continue;
      presumed.delete(point);
      failed.add(point);
      point.wake();
    }
  }
}
