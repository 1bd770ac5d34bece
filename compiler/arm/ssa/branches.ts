// Turns every decision into control flow: ARM has no selects and no truth values, only flags.
//
// Assumes that uses are counted. Leaves no select and no test among the values, and a test in place of each
// `branch`. Short arms become conditional instructions again once registers are allocated.
import { orderBlocks } from "./flow.ts";
import { Block, type SsaFunction, type Value, edgeTo, integerOf, isTest, jumpTo } from "./ssa.ts";
import { countUses } from "./tidy.ts";

/** Whether a condition is a select with no other use, so that its arms can branch in its place. */
const steersOnly = ({ op, uses }: Value): boolean => op === "select" && uses === 1;

/** Makes a block that ends in a `branch` end in a test, and adds to `pending` any new block that branches. */
function branchOnFlags(fn: SsaFunction, block: Block, pending: Block[]): void {
  const { args, targets, site } = block.exit;
  const [condition] = args;
  const known = integerOf(condition);
  const branch = (on: Value, to: Block[], from = new Block()): Block => {
    from.exit = { op: "branch", args: [on], targets: to, site };
    pending.push(from);
    return from;
  };
  if (known !== undefined) {
    block.exit = jumpTo(targets[known === 0 ? 1 : 0]);
  } else if (steersOnly(condition)) {
    const arms = condition.args.slice(0, 2).map((arm) =>
      branch(
        arm,
        targets.map((target) => edgeTo(target)),
      ),
    );
    branch(condition.args[2], arms, block);
  } else if (isTest(condition)) {
    block.exit = {
      op: condition.op,
      args: [...condition.args],
      condition: condition.condition,
      targets,
      site,
    };
  } else {
    block.exit = { op: "compare", args: [condition, fn.integer(0)], condition: "ne", targets, site };
  }
}

/** Cuts a block at each of `decisions`. A run of selects on one condition shares a pair of arms. */
function expandDecisions(
  fn: SsaFunction,
  first: Block,
  decisions: Map<Value, Value>,
  pending: Block[],
): void {
  const { values, exit } = first;
  let block = first;
  let last: { condition: Value; arms: Block[] } | undefined;
  block.values = [];
  for (const value of values) {
    if (value.op !== "select" && !isTest(value)) {
      block.adopt(value);
      continue;
    }
    const parameter = decisions.get(value);
    if (parameter === undefined) continue;
    const [whenTrue, whenFalse, condition] = isTest(value)
      ? [fn.integer(1), fn.integer(0), value]
      : value.args;
    const isLocal = (arm: Value): boolean => (decisions.get(arm) ?? arm).block === block;
    if (last?.condition !== condition || isLocal(whenTrue) || isLocal(whenFalse)) {
      const join = new Block();
      last = { condition, arms: [edgeTo(join), edgeTo(join)] };
      block.exit = { op: "branch", args: [condition], targets: last.arms, site: value.site };
      pending.push(block);
      block = join;
    }
    last.arms[0].exit.args.push(whenTrue);
    last.arms[1].exit.args.push(whenFalse);
    parameter.block = block;
    block.parameters.push(parameter);
  }
  block.exit = exit;
  if (exit.op === "branch") pending.push(block);
}

/** The selects and tests whose result must be in a register, each with the parameter that will hold it. */
function findDecisions(fn: SsaFunction): Map<Value, Value> {
  const decisions = new Map<Value, Value>();
  /** Selects that only steer a branch, as do their arms. */
  const steering = new Set<Value>();
  const needValue = (value: Value): void => {
    if (decisions.has(value) || (value.op !== "select" && !isTest(value))) return;
    decisions.set(value, fn.create("parameter", value.type, [], value.block));
  };
  const needCondition = (value: Value): void => {
    if (steersOnly(value)) steering.add(value);
    else if (!isTest(value)) needValue(value);
  };
  for (const { values, exit } of fn.blocks) {
    exit.args.forEach(exit.op === "branch" ? needCondition : needValue);
    for (const value of values) if (value.op !== "select") value.args.forEach(needValue);
  }
  for (const block of fn.blocks.toReversed()) {
    for (const value of block.values.toReversed()) {
      if (value.op !== "select") continue;
      needCondition(value.args[2]);
      value.args.slice(0, 2).forEach(steering.has(value) ? needCondition : needValue);
    }
  }
  return decisions;
}

export function expandToBranches(fn: SsaFunction): void {
  const decisions = findDecisions(fn);
  const pending: Block[] = [];
  for (const block of fn.blocks) expandDecisions(fn, block, decisions, pending);
  for (const block of pending) branchOnFlags(fn, block, pending);
  for (const [value, parameter] of decisions) value.replacement = parameter;
  orderBlocks(fn);
  countUses(fn);
}
