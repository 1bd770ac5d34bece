// Loop versioning: makes a loop's checks once, before it: those that are the same in every iteration, and the bounds
// checks of indices that follow a counter. If one would fail in any iteration, a copy of the loop runs with its
// checks in place.
import type { Loop } from "../../graph/loops.ts";
import { addPreheaders, phisOf, type Graph } from "../lir/blocks.ts";
import type { Block, LirFunction, Node } from "../lir/lir.ts";
import { constant, int, isHarmless, isPure } from "../lir/nodes.ts";
import { excludesZero, rangeOf } from "../analysis/ranges.ts";
import { Copies } from "../analysis/variables.ts";
import type { Context } from "../context.ts";
import { phiUnder, valueWith } from "../passes/fail-early.ts";
import { hotSizeOf, sizeOf } from "../size.ts";
import { requireBound, slopeOf, type Bound } from "./bounds.ts";
import { Guards, innermostLoops, isFallback, lastLoopFirst, nodesIn } from "./copies.ts";
import { countersOf, countsUp, type Counter } from "./counters.ts";
import { guardsBefore, LoopWrites, needsNoGuard, type Guard } from "./invariants.ts";
import { comparing } from "../fold/comparisons.ts";

const MAX_SIZE = 160;
/** How much may be copied for each test that leaves the loop, which saves two instructions an iteration. */
const SIZE_FOR_ONE_TEST = 40;

/** A check, or a branch with a cold side, and the outcome that the fast version assumes. */
interface Test {
  readonly args: Node[];
  readonly truth: boolean;
}

/** What is to be done before the loop, in order. */
type Action =
  | { readonly node: Node; readonly home: Block; readonly soleValue?: Node }
  | { readonly entered: Counter }
  /** With `first`, only that value of a phi can fail the test. */
  | { readonly test: Test; readonly bound?: Bound; readonly first?: Node };

function isUsable(counter: Counter): boolean {
  const { phi, step, offset, relation, body } = counter;
  if (phi.type !== "i32" || relation === "eq" || relation === "ne" || body.predecessors.length > 1)
    return false;
  if (Math.abs(offset) > 1024) return false;
  return countsUp(counter) ? rangeOf(step).high > 0 : rangeOf(step).low < 0;
}

/** Whether a condition is computed from a value. */
const involves = (node: Node, value: Node, depth = 3): boolean =>
  node === value || (depth > 0 && isPure(node) && node.args.some((arg) => involves(arg, value, depth - 1)));

const passes = (outcome: Node, truth: boolean): boolean =>
  truth ? excludesZero(rangeOf(outcome)) : outcome === int(0);
const isHarmlessOver = (node: Node): boolean =>
  node.op === "phi" || (isHarmless(node) && node.args.every(isHarmlessOver));

/** Whether an index is the counter less something, and is known not to be negative. */
function isNaturalBelow(index: Node, length: Node, { phi }: Counter): boolean {
  if (rangeOf(index).low < 0 || rangeOf(length).low < 0 || index.args[0] !== phi) return false;
  return index.op === "i32.sub" || rangeOf(index.args[1]).high < 0;
}

/** Whether the program itself tests the counter on the way, other than to end the loop or to check a bound. */
function testsCounter(guards: Guard | undefined, { phi, test }: Counter): boolean {
  for (let guard = guards; guard; guard = guard.previous) {
    const { condition, controls } = guard;
    const isRoutine = condition === test.exit.args[0] || condition.op.endsWith("_u");
    if (controls && !isRoutine && involves(condition, phi)) return true;
  }
  return false;
}

class Planner {
  readonly actions: Action[] = [];
  /** The cold blocks that stay in the loop, as the branch to them cannot be decided before it. */
  readonly kept = new Set<Block>();
  private readonly homes = new Map<Node, Block>();
  private readonly varying: Set<Node>;
  private readonly isInvariant = (value: Node): boolean => !this.varying.has(value);

  constructor(
    private readonly loop: Loop<Block>,
    private readonly graph: Graph,
    /** The blocks that are taken to stay in the loop. */
    private readonly present: ReadonlySet<Block>,
    private readonly writes: LoopWrites,
  ) {
    for (const block of loop.blocks) for (const phi of phisOf(block)) this.homes.set(phi, block);
    this.varying = nodesIn(loop);
    const guardsAtEnd = new Map<Block, Guard | undefined>();
    const hoistedBranches = new Set<Block>();
    for (const block of loop.blocks) {
      if (block.cold) {
        const stillLeadsHere = (from: Block): boolean =>
          from.cold ? this.kept.has(from) : !hoistedBranches.has(from);
        if (block.predecessors.some(stillLeadsHere)) this.kept.add(block);
        continue;
      }
      let guards = guardsBefore(block, loop, graph, guardsAtEnd);
      if (guards && hoistedBranches.has(graph.parentOf(block)) && this.isInvariant(guards.condition))
        guards = guards.previous;
      for (const node of block.nodes) {
        if (node.op === "phi") this.tryToReplacePhi(node, block);
        else if (node.op !== "check") this.tryToHoist(node, block, guards);
        else guards = this.visitCheck(node, block, guards);
      }
      const { op, args, targets } = block.exit;
      const hasColdSide = op === "branch" && targets[0].cold !== targets[1].cold;
      if (hasColdSide && this.tryToHoistTest({ args, truth: targets[1].cold }, block, guards))
        hoistedBranches.add(block);
      guardsAtEnd.set(block, guards);
    }
  }

  /** Gives the tests that guard what follows. A check that leaves the loop whole is no longer among them. */
  private visitCheck({ args }: Node, block: Block, guards: Guard | undefined): Guard | undefined {
    const isHoisted = this.tryToHoistTest({ args, truth: true }, block, guards);
    return isHoisted && this.isInvariant(args[0])
      ? guards
      : { condition: args[0], controls: true, previous: guards };
  }

  /** A phi may have only one value left, once the cold blocks that change it are out of the loop. */
  private tryToReplacePhi(node: Node, home: Block): void {
    const web = new Set([node]);
    const left = new Set<Node>();
    for (const member of web) {
      this.homes.get(member)!.predecessors.forEach((from, index) => {
        const arg = member.args[index];
        if (this.loop.blocks.has(from) && !this.present.has(from)) return;
        (arg.op === "phi" && this.varying.has(arg) ? web : left).add(arg);
      });
    }
    const [soleValue] = left;
    if (left.size !== 1 || !this.isInvariant(soleValue) || node.type === "f32") return;
    this.varying.delete(node);
    this.actions.push({ node, home, soleValue });
  }

  private tryToHoist(node: Node, home: Block, guards: Guard | undefined): void {
    if ((node.op !== "load" && !isPure(node)) || !node.args.every(this.isInvariant)) return;
    if (node.op === "load" && this.writes.invarianceOf(node) !== "fixed") return;
    const isSafe =
      isHarmless(node) ||
      needsNoGuard(node, guards, this.isInvariant) ||
      this.isSafeOnceEntered(node, guards);
    if (!isSafe) return;
    this.varying.delete(node);
    this.actions.push({ node, home });
  }

  /** If only the counter's test guards a load, it is enough that the first iteration passes that test. */
  private isSafeOnceEntered(node: Node, guards: Guard | undefined): boolean {
    const counter = countersOf(this.loop, this.graph, this.isInvariant).find(isUsable);
    if (counter === undefined || counter.test !== this.loop.header) return false;
    const [condition] = counter.test.exit.args;
    const without = (guard: Guard | undefined): Guard | undefined =>
      guard?.condition === condition
        ? without(guard.previous)
        : guard && { ...guard, previous: without(guard.previous) };
    if (!needsNoGuard(node, without(guards), this.isInvariant)) return false;
    if (!this.actions.some((action) => "entered" in action)) this.actions.push({ entered: counter });
    return true;
  }

  private tryToHoistTest(test: Test, block: Block, guards: Guard | undefined): boolean {
    const [condition] = test.args;
    const first = this.onlyFailingValueOf(test);
    const isFixed = first !== undefined || this.isInvariant(condition);
    const bound = isFixed ? undefined : this.boundOf(test, block, guards);
    if (!isFixed && !bound) return false;
    this.actions.push({ test, first, bound });
    return true;
  }

  /** The value from before the loop, if a test is of a phi whose others all pass, as in `best = items[0]`. */
  private onlyFailingValueOf({ args: [condition], truth }: Test): Node | undefined {
    const tested = this.isInvariant(condition) ? undefined : phiUnder(condition);
    const web = new Set(tested && this.varying.has(tested) ? [tested] : []);
    const mayFail = new Set<Node>();
    for (const { args } of web) {
      for (const arg of args) {
        if (arg.op === "phi" && this.varying.has(arg)) web.add(arg);
        else if (!passes(valueWith(condition, arg), truth)) mayFail.add(arg);
      }
    }
    const [first] = mayFail;
    return mayFail.size === 1 && this.isInvariant(first) && isHarmlessOver(condition) ? first : undefined;
  }

  private boundOf(
    { args: [condition], truth }: Test,
    block: Block,
    guards: Guard | undefined,
  ): Bound | undefined {
    const isBelow = condition.op === (truth ? "i32.lt_u" : "i32.ge_u");
    if (!isBelow && condition.op !== (truth ? "i32.gt_u" : "i32.le_u")) return undefined;
    const [index, length] = isBelow ? condition.args : condition.args.toReversed();
    if (!this.isInvariant(length)) return undefined;
    for (const counter of countersOf(this.loop, this.graph, this.isInvariant).filter(isUsable)) {
      const slope = slopeOf(index, counter, this.loop, this.isInvariant);
      if (slope === undefined || !this.graph.dominates(counter.body, block)) continue;
      const isBelowCounter = isNaturalBelow(index, length, counter);
      // A test such as `x < last && row[x + 1]` is likely to be there because the index fails at an end.
      if (index !== counter.phi && !isBelowCounter && testsCounter(guards, counter)) return undefined;
      return { counter, index, length, slope, isBelowCounter };
    }
    return undefined;
  }
}

/** First assumes that no cold block stays, and plans again with those that do, as they may write to memory. */
function planFor(loop: Loop<Block>, graph: Graph, { effects }: Context): Action[] {
  const present = new Set([...loop.blocks].filter((block) => !block.cold));
  for (;;) {
    const ordered = [...loop.blocks].filter((block) => present.has(block));
    const { actions, kept } = new Planner(loop, graph, present, new LoopWrites(ordered, effects));
    if ([...kept].every((block) => present.has(block))) return actions;
    for (const block of kept) present.add(block);
  }
}

function applyPlan(actions: readonly Action[], make: Guards, loop: Loop<Block>, copies: Copies): void {
  const moving = nodesIn(loop);
  for (const action of actions) {
    if ("node" in action) {
      const { node, home, soleValue } = action;
      // It is to fold into its one value.
      if (soleValue)
        Object.assign(node, {
          op: node.type === "f64" ? "f64.sub" : "i32.add",
          args: [soleValue, constant(node.type!, 0)],
        });
      if (node.op !== "load") node.range = undefined;
      make.nodes.push(node);
      moving.delete(node);
      copies.get(node)!.delete(home);
      copies.get(node)!.set(make.block, node);
    } else if ("entered" in action) {
      const { first, offset, relation, limit } = action.entered;
      make.require(make.op(comparing(relation, "signed"), make.op("i32.add", first, offset), limit));
    } else {
      const { args, truth } = action.test;
      const condition = action.first ? valueWith(args[0], action.first, make) : args[0];
      if (action.bound) requireBound(make, action.bound, moving);
      else make.require(truth ? condition : make.op("i32.eqz", condition));
      args[0] = int(truth);
    }
  }
  for (const block of loop.blocks) block.nodes = block.nodes.filter((node) => moving.has(node));
}

export function versionLoops(fn: LirFunction, context: Context): boolean {
  const graph = addPreheaders(fn);
  const plans = innermostLoops(graph.loops).flatMap((loop) => {
    const size = sizeOf(loop.blocks);
    const actions =
      hotSizeOf(loop.blocks) > MAX_SIZE || isFallback(loop) ? [] : planFor(loop, graph, context);
    const tests = actions.filter((action) => "test" in action).length;
    const paysOff =
      tests === 0
        ? actions.some((action) => "entered" in action)
        : hotSizeOf(loop.blocks) <= SIZE_FOR_ONE_TEST * tests &&
          context.budget.spend(loop.header.exit.site, size);
    return paysOff ? [{ loop, actions, tests }] : [];
  });
  const copies = new Copies();
  for (const { loop, actions, tests } of lastLoopFirst(plans, graph)) {
    const guards = new Guards(fn, loop, copies);
    // The copy then runs only when the loop makes no iteration, so nothing of it stays but its way out.
    if (tests === 0) guards.leaveCopyAtOnce();
    applyPlan(actions, guards, loop, copies);
  }
  if (plans.length > 0) copies.repair(fn);
  return plans.length > 0;
}
