// Which doubles of a loop would be better off as words, and what must be small and whole for them to be so.
import type { Loop } from "../../graph/loops.ts";
import { layout } from "../../contract/layout.ts";
import { phisOf, preheaderOf, type Graph } from "../lir/blocks.ts";
import type { Block, Node } from "../lir/lir.ts";
import { valueOf } from "../lir/nodes.ts";
import { magnitude, rangeOf, within } from "../analysis/ranges.ts";
import { comparisonOf } from "../fold/comparisons.ts";
import { isConversion } from "../fold/doubles.ts";
import { frequencyOf, ASSUMED_TRIP_COUNT } from "../size.ts";
import { nodesIn } from "./copies.ts";
import { countersOf, stepOf } from "./counters.ts";

/** Sums of a few numbers of the first size, and of a few products of the second, fit in a word. */
const TERM_LIMIT = 2 ** 27;
const FACTOR_LIMIT = 2 ** 14;

// Costs are in cycles, which for doubles are mostly spent waiting.
const CONVERSION = 5;
const COMPARISON = 4;
const ENTRY_GUARD = 12;
const ITERATION_GUARD = 3;
const OVERFLOW_GUARD = 1;
const SAVINGS: Partial<Record<Node["op"], number>> = {
  toIndex: CONVERSION,
  "i32.trunc_sat_f64_s": CONVERSION,
  toInt32: 8,
  remainder: 20,
};
export const ARITHMETIC = new Set(
  ["add", "sub", "mul", "neg", "abs", "min", "max"].map((name) => `f64.${name}`),
);

export interface Speculation {
  readonly loop: Loop<Block>;
  /** Values from before the loop, each with the bound on its size that a guard is to test. */
  readonly onEntry: ReadonlyMap<Node, number>;
  /** The same for the loop's own phis, in every iteration. */
  readonly eachIteration: ReadonlyMap<Node, number>;
  /** The phis that may take any word, as they are only compared and added to. Their sums are tested for overflow. */
  readonly totals: readonly Node[];
  /** The counters of inner loops, which are whole if the rest are. */
  readonly counters: readonly Node[];
  /** In cycles saved for each call of the function. */
  readonly gain: number;
}

/** The doubles of a loop that are whole if those from before it are, each with the values that bound it. */
function findWhole(loop: Loop<Block>, graph: Graph, inside: ReadonlySet<Node>): Map<Node, readonly Node[]> {
  const whole = new Map<Node, readonly Node[]>();
  for (const block of loop.blocks) {
    const inner = graph.loopOf(block)!;
    const isInnerHeader = inner !== loop && inner.header === block;
    for (const node of block.nodes) {
      if (node.type !== "f64") continue;
      const byConstant = node.op === "remainder" && within(rangeOf(node.args[1]), 1, TERM_LIMIT);
      if (isConversion(node) && magnitude(rangeOf(node)) <= 8 * TERM_LIMIT) whole.set(node, []);
      else if (node.op === "phi" ? !isInnerHeader : ARITHMETIC.has(node.op) || byConstant)
        whole.set(node, node.args);
    }
    if (!isInnerHeader) continue;
    const own = nodesIn(inner);
    for (const { phi, relation, limit } of countersOf(inner, graph, (value) => !own.has(value))) {
      if (phi.type === "f64" && relation !== "eq" && relation !== "ne") whole.set(phi, [...phi.args, limit]);
    }
    for (const phi of phisOf(block)) {
      if (phi.args.every((arg) => !own.has(arg) || isConversion(arg))) whole.set(phi, phi.args);
    }
  }
  const isUsable = (value: Node): boolean =>
    inside.has(value)
      ? whole.has(value)
      : value.op !== "const" || within(rangeOf(value), -TERM_LIMIT, TERM_LIMIT);
  for (let before = Infinity; whole.size < before;) {
    before = whole.size;
    for (const [node, sources] of whole)
      if (node.type !== "f64" || !sources.every(isUsable)) whole.delete(node);
  }
  return whole;
}

/** What a node would save if its operands were words, if they are likely to be whole. */
export function savingOf(node: Node): number | undefined {
  // An index is surely meant to be whole. Anything else may as well be a fraction, unless it is known not to be.
  if (node.op !== "toIndex" && node.args.some((arg) => rangeOf(arg).fraction)) return undefined;
  return comparisonOf(node)?.domain === "double" ? COMPARISON : SAVINGS[node.op];
}

/** A number that is known to be bounded, such as a seed or a hash, tends to use all of its range. A length does not. */
export function isLikelyToExceed(value: Node, bound: number): boolean {
  const most = magnitude(rangeOf(value));
  const isLength = most >= layout.maxLength / 2 && most <= 4 * layout.maxLength;
  const isWordInSum = isConversion(value) && bound === TERM_LIMIT;
  return most > 2 * bound && most <= 2 ** 32 && !isLength && !isWordInSum;
}

const isKnownWithin = (value: Node, bound: number): boolean => within(rangeOf(value), -bound, bound);

class Planner {
  private readonly inside: ReadonlySet<Node>;
  private readonly whole: ReadonlyMap<Node, readonly Node[]>;
  /** The loop's nodes, each with how often it runs. */
  private readonly frequencies = new Map<Node, number>();
  /** The doubles that are assumed to be whole, each with the bound that is assumed of its size. */
  private readonly bounds = new Map<Node, number>();
  /** The nodes that would then work on words. */
  private readonly users = new Set<Node>();
  private gain = 0;

  constructor(
    private readonly loop: Loop<Block>,
    private readonly graph: Graph,
  ) {
    this.inside = nodesIn(loop);
    this.whole = findWhole(loop, graph, this.inside);
    for (const block of loop.blocks)
      for (const node of block.nodes) this.frequencies.set(node, frequencyOf(block, graph));
  }

  private readonly isInvariant = (value: Node): boolean => !this.inside.has(value);

  private assume(value: Node, bound: number): void {
    if (value.op === "const" || bound >= (this.bounds.get(value) ?? Infinity)) return;
    this.bounds.set(value, bound);
    const isProduct = value.op === "f64.mul" && Math.abs(rangeOf(value.args[1]).high) > 4;
    for (const source of this.whole.get(value) ?? []) this.assume(source, isProduct ? FACTOR_LIMIT : bound);
  }

  private findUsers(): void {
    for (const [node, frequency] of this.frequencies) {
      const saving = frequency > 0 ? savingOf(node) : undefined;
      if (saving === undefined) continue;
      const canBeWords = node.args.every((arg) => this.whole.has(arg) || this.isInvariant(arg));
      // `compareInWords` needs no guard for a word beside an invariant double.
      const needsNoGuard =
        node.op !== "remainder" && node.args.every((arg) => this.isInvariant(arg) || isConversion(arg));
      if (!canBeWords || needsNoGuard) continue;
      for (const operand of node.args) this.assume(operand, TERM_LIMIT);
      this.users.add(node);
      this.gain += saving * frequency;
    }
  }

  /** Words no longer become doubles on the way in, but what else uses the results needs them converted back. */
  private countConversions(): void {
    const wantedAsDouble = new Set<Node>();
    for (const [node, frequency] of this.frequencies) {
      if (frequency === 0 || this.users.has(node) || this.bounds.has(node)) continue;
      for (const arg of node.args) wantedAsDouble.add(arg);
    }
    for (const [node, frequency] of this.frequencies) {
      if (!this.bounds.has(node)) continue;
      if (isConversion(node)) this.gain += CONVERSION * frequency;
      if (wantedAsDouble.has(node)) this.gain -= CONVERSION * frequency;
    }
  }

  private entryGuards(): Map<Node, number> {
    const needsGuard = ([value, bound]: [Node, number]): boolean =>
      this.isInvariant(value) && (!isKnownWithin(value, bound) || rangeOf(value).negativeZero);
    return new Map([...this.bounds].filter(needsGuard));
  }

  private isTotal(phi: Node, entry: number): boolean {
    const step = stepOf(phi, entry);
    const isSum = (node: Node): boolean => phi.args.includes(node) && !this.isInvariant(node);
    const isLimited = (node: Node): boolean => node.args.some((arg) => arg === phi || isSum(arg));
    const isHarmless = (node: Node): boolean =>
      node === phi || isSum(node) || comparisonOf(node) !== undefined;
    return !!step && this.isInvariant(step) && [...this.inside].filter(isLimited).every(isHarmless);
  }

  /** It also charges for them, unless the loop's own test or a conversion from a word will do in their place. */
  private iterationGuards(): Pick<Speculation, "eachIteration" | "totals"> {
    const { loop, graph } = this;
    const entry = loop.header.predecessors.indexOf(preheaderOf(loop));
    const counters = new Set(countersOf(loop, graph, this.isInvariant).map(({ phi }) => phi));
    const [eachIteration, totals] = [new Map<Node, number>(), new Array<Node>()];
    for (const phi of phisOf(loop.header).filter((each) => this.bounds.has(each))) {
      const bound = 2 * Math.max(this.bounds.get(phi)!, Math.abs(valueOf(phi.args[entry]) ?? 0));
      if (isKnownWithin(phi, bound)) continue;
      const isFree = counters.has(phi) || phi.args.toSpliced(entry, 1).every(isConversion);
      const isTotal = !isFree && this.isTotal(phi, entry);
      if (isTotal) totals.push(phi);
      else eachIteration.set(phi, bound);
      const movesOneWay = stepOf(phi, entry)?.op === "const";
      const cost = isFree ? 0 : isTotal ? OVERFLOW_GUARD : ITERATION_GUARD - Number(movesOneWay);
      this.gain -= cost * frequencyOf(loop.header, graph);
    }
    return { eachIteration, totals };
  }

  plan(): Speculation | undefined {
    const { loop, graph, bounds } = this;
    this.findUsers();
    const inputs = [...bounds].filter(([value]) => value.op === "phi" || this.isInvariant(value));
    if (this.users.size === 0 || inputs.some(([value, bound]) => isLikelyToExceed(value, bound)))
      return undefined;
    this.countConversions();
    const [onEntry, { eachIteration, totals }] = [this.entryGuards(), this.iterationGuards()];
    if (onEntry.size + eachIteration.size + totals.length === 0) return undefined;
    const entries = frequencyOf(loop.header, graph) / ASSUMED_TRIP_COUNT;
    const counters = [...bounds.keys()].filter(
      (value) =>
        value.op === "phi" &&
        !this.isInvariant(value) &&
        !eachIteration.has(value) &&
        !totals.includes(value),
    );
    return {
      loop,
      onEntry,
      eachIteration,
      totals,
      counters,
      gain: this.gain - ENTRY_GUARD * onEntry.size * entries,
    };
  }
}

export const planSpeculation = (loop: Loop<Block>, graph: Graph): Speculation | undefined =>
  new Planner(loop, graph).plan();
