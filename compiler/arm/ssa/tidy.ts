// Removes what decoding leaves behind: needless parameters, chains of jumps, and values that nothing uses.
import { orderBlocks } from "./flow.ts";
import { type Block, type SsaFunction, type Value, hasEffect, resolve, resolveArguments } from "./ssa.ts";

function keepParameters(block: Block, keep: (parameter: Value) => boolean): void {
  const kept = block.parameters.map(keep);
  if (!kept.includes(false)) return;
  block.parameters = block.parameters.filter((_, index) => kept[index]);
  for (const { exit } of block.predecessors) exit.args = exit.args.filter((_, index) => kept[index]);
}

/** The one value that a parameter can hold, if so. It looks through the parameters in `undecided`. */
function onlyValueOf(parameter: Value, undecided: ReadonlySet<Value>): Value | undefined {
  let only: Value | undefined;
  const web = new Set([parameter]);
  for (const { block, index } of web) {
    for (const { exit } of block.predecessors) {
      const arg = resolve(exit.args[index]);
      if (undecided.has(arg)) web.add(arg);
      else if (only && arg !== only) return undefined;
      else only = arg;
    }
  }
  return only;
}

/** Replaces each parameter that only ever holds one value, even if a loop passes it round, by that value. */
export function removeTrivialParameters({ blocks }: SsaFunction): void {
  const joins = blocks.slice(1).filter((block) => block.parameters.length > 0);
  for (const { parameters } of joins) parameters.forEach((parameter, index) => (parameter.index = index));
  const undecided = new Set(joins.flatMap(({ parameters }) => parameters));
  for (const parameter of undecided) {
    parameter.replacement = onlyValueOf(parameter, undecided);
    undecided.delete(parameter);
  }
  for (const block of joins) keepParameters(block, ({ replacement }) => replacement === undefined);
}

/** Joins each block to the one that only it jumps to. Assumes that such a block has no parameters. */
export function mergeBlocks(fn: SsaFunction): void {
  const merged = new Set<Block>();
  for (const block of fn.blocks) {
    if (merged.has(block)) continue;
    while (block.exit.op === "jump" && block.exit.targets[0].predecessors.length === 1) {
      const next = block.exit.targets[0];
      for (const value of next.values) {
        block.adopt(value);
      }
      block.cold ||= next.cold;
      block.exit = next.exit;
      merged.add(next);
    }
  }
  orderBlocks(fn);
}

/** Gives each path its own return, so that one which needs no stack frame shares nothing with one that does. */
export function copyReturns(fn: SsaFunction): void {
  for (const block of fn.blocks.toReversed()) {
    const { op, args, targets } = block.exit;
    if (op !== "jump" || targets[0].values.length > 0 || targets[0].exit.op !== "return") continue;
    const { parameters, exit } = targets[0];
    block.exit = {
      ...exit,
      args: exit.args.map(resolve).map((result) => args[parameters.indexOf(result)] ?? result),
    };
  }
  orderBlocks(fn);
}

/** Drops the values and parameters that no effect depends on, and counts the uses of the others. */
export function countUses({ blocks, entry, valueCount }: SsaFunction): void {
  const isLive = new Uint8Array(valueCount);
  const pending: Value[] = [];
  const use = (value: Value): void => {
    if (isLive[value.id]) return void value.uses++;
    isLive[value.id] = 1;
    value.uses = 1;
    pending.push(value);
  };
  for (const { values, exit, parameters } of blocks) {
    parameters.forEach((parameter, index) => (parameter.index = index));
    for (const value of values) if (hasEffect(value)) use(value);
    resolveArguments(exit);
    if (exit.op !== "jump") exit.args.forEach(use);
  }
  for (const value of pending) {
    resolveArguments(value);
    value.args.forEach(use);
    if (value.op === "parameter")
      for (const { exit } of value.block.predecessors) use(exit.args[value.index]);
  }
  const isKept = ({ id }: Value): boolean => isLive[id] === 1;
  for (const block of blocks) {
    block.values = block.values.filter(isKept);
    if (block !== entry) keepParameters(block, isKept);
  }
}
