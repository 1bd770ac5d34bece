// Tests, before a loop, that an index which follows a counter is in bounds in every iteration.
import type { Loop } from "../../graph/loops.ts";
import { phisOf, preheaderOf } from "../lir/blocks.ts";
import type { Block, Node } from "../lir/lir.ts";
import { int, type PlainOp } from "../lir/nodes.ts";
import { rangeOf } from "../analysis/ranges.ts";
import type { Guards } from "./copies.ts";
import { countsUp, stepOf, type Counter } from "./counters.ts";

/** A counter that stays within this, and moves by less, does not wrap. */
const SAFE = 2 ** 30 - 1;

/** `index <u length`, where the index moves by `scale` for each unit of the counter, up or else down. */
export interface Bound {
  readonly counter: Counter;
  readonly index: Node;
  readonly length: Node;
  readonly slope: Slope;
  /** It is the counter less something, and is known not to be negative where it is used. */
  readonly isBelowCounter: boolean;
}

interface Slope {
  readonly rising: boolean;
  readonly scale?: Node;
  /** The index comes from a second induction variable, like `at` in `pixels[at++]`, and not from the counter. */
  readonly follower?: { readonly phi: Node; readonly first: Node; readonly step: Node };
}

function slopeOfFollower(
  phi: Node,
  counter: Counter,
  loop: Loop<Block>,
  isInvariant: (value: Node) => boolean,
): Slope | undefined {
  const up = countsUp(counter);
  if (counter.step !== int(up ? 1 : -1) || !phisOf(loop.header).includes(phi)) return undefined;
  const entry = loop.header.predecessors.indexOf(preheaderOf(loop));
  const step = stepOf(phi, entry);
  if (step === undefined || !isInvariant(step)) return undefined;
  const follower = { phi, first: phi.args[entry], step };
  // A step that may be negative would often fail the test before the loop.
  if (step.op !== "const") return rangeOf(step).low >= 0 ? { rising: up, scale: step, follower } : undefined;
  const scale = Math.abs(step.value) === 1 ? undefined : int(Math.abs(step.value) | 0);
  return { rising: up === step.value > 0, scale, follower };
}

export function slopeOf(
  value: Node,
  counter: Counter,
  loop: Loop<Block>,
  isInvariant: (value: Node) => boolean,
): Slope | undefined {
  if (value === counter.phi) return { rising: true };
  if (value.op === "phi") return slopeOfFollower(value, counter, loop, isInvariant);
  const [x, y] = value.args;
  if (!["i32.add", "i32.sub", "i32.mul", "i32.shl"].includes(value.op) || isInvariant(x) === isInvariant(y))
    return undefined;
  const [moving, fixed] = isInvariant(x) ? [y, x] : [x, y];
  const inner = slopeOf(moving, counter, loop, isInvariant);
  if (inner === undefined || value.op === "i32.add") return inner;
  if (value.op === "i32.sub") return moving === x ? inner : { ...inner, rising: !inner.rising };
  if (inner.scale) return undefined;
  if (value.op === "i32.mul") return { ...inner, scale: fixed };
  return y.op === "const" ? { ...inner, scale: int(1 << y.value) } : undefined;
}

/** Requires that the counter does not wrap, and gives the least and the most that the loop's body sees of it. */
function requireSpan(make: Guards, counter: Counter): [least: Node, most: Node] {
  const { first, step, offset, relation, limit } = counter;
  const up = countsUp(counter);
  const isStrict = relation === "lt" || relation === "gt";
  const isSafe = (value: Node): Node => make.op("i32.le_u", make.op("i32.add", value, SAFE), 2 * SAFE);
  if (offset !== 0 || !isStrict || step !== int(up ? 1 : -1)) {
    make.require(make.op("i32.le_u", up ? step : make.op("i32.sub", 0, step), SAFE - 2048));
    make.require(
      offset === 0 ? make.op(up ? "i32.le_s" : "i32.ge_s", limit, up ? SAFE : -SAFE) : isSafe(limit),
    );
    if (offset !== 0) make.require(isSafe(first));
  }
  const last = make.op("i32.add", limit, (isStrict ? (up ? -1 : 1) : 0) - offset);
  return up ? [first, last] : [last, first];
}

/**
 * If the index moves by less than 2^32 in all, and its ends are in order below the length, then it has not
 * wrapped between them. When the span is empty, no index is used.
 */
export function requireBound(
  make: Guards,
  { counter, index, length, slope, isBelowCounter }: Bound,
  moving: ReadonlySet<Node>,
): void {
  const span = requireSpan(make, counter);
  const indexAt = (value: Node, node = index): Node => {
    if (node === counter.phi) return value;
    if (node === slope.follower?.phi) {
      const trips = make.op("i32.mul", make.op("i32.sub", value, counter.first), counter.step);
      return make.op("i32.add", slope.follower.first, make.op("i32.mul", trips, slope.follower.step));
    }
    return moving.has(node)
      ? make.op(node.op as PlainOp, ...node.args.map((arg) => indexAt(value, arg)))
      : node;
  };
  if (slope.scale) {
    make.require(make.op("i32.ge_s", slope.scale, 0));
    make.require(
      make.op("i32.eqz", make.op("multiplyHigh", make.op("i32.sub", span[1], span[0]), slope.scale)),
    );
  }
  const [low, high] = (slope.rising ? span : span.toReversed()).map((end) => indexAt(end));
  make.require(make.op(isBelowCounter ? "i32.lt_s" : "i32.lt_u", high, length));
  make.require(make.op(isBelowCounter ? "i32.le_s" : "i32.le_u", low, high));
}
