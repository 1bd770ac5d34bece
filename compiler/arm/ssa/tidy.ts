// Removes what decoding leaves behind: needless parameters, chains of jumps, and values that nothing uses.
import { orderBlocks } from "./flow.ts";
import { type Block, type SsaFunction, type Value, hasEffect, resolve, resolveArguments } from "./ssa.ts";

function keepParameters(block: Block, keep: (parameter: Value, index: number) => boolean): boolean {
  const kept = block.parameters.map(keep);
  if (!kept.includes(false)) return false;
  block.parameters = block.parameters.filter((_, index) => kept[index]);
  for (const { exit } of block.predecessors) exit.args = exit.args.filter((_, index) => kept[index]);
  return true;
}

/** Replaces each parameter that is only ever given one value by that value. */
export function removeTrivialParameters({ blocks }: SsaFunction): void {
  const joins = blocks.slice(1).filter((block) => block.parameters.length > 0);
  const isNeeded = (parameter: Value, index: number): boolean => {
    let only: Value | undefined;
    for (const { exit } of parameter.block.predecessors) {
      const arg = resolve(exit.args[index]);
      if (arg === parameter || arg === only) continue;
      if (only) return true;
      only = arg;
    }
    parameter.replacement = only;
    return only === undefined;
  };
  for (let changed = true; changed;) {
    changed = false;
    for (const block of joins) if (keepParameters(block, isNeeded)) changed = true;
  }
}

/** Joins each block to the one that only it jumps to. Assumes that such a block has no parameters. */
export function mergeBlocks(fn: SsaFunction): void {
  const merged = new Set<Block>();
  for (const block of fn.blocks) {
    if (merged.has(block)) continue;
    while (block.exit.op === "jump" && block.exit.targets[0].predecessors.length === 1) {
      const next = block.exit.targets[0];
      for (const value of next.values) {
        for (const defined of [value, ...value.results]) defined.block = block;
        block.values.push(value);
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
export function countUses({ blocks, entry }: SsaFunction): void {
  const live = new Set<Value>();
  const use = (value: Value): void => {
    value.uses = live.has(value) ? value.uses + 1 : 1;
    live.add(value);
  };
  for (const { values, exit, parameters } of blocks) {
    parameters.forEach((parameter, index) => (parameter.index = index));
    for (const value of values) if (hasEffect(value)) live.add(value);
    resolveArguments(exit);
    if (exit.op !== "jump") exit.args.forEach(use);
  }
  for (const value of live) {
    resolveArguments(value);
    value.args.forEach(use);
    if (value.op === "parameter")
      for (const { exit } of value.block.predecessors) use(exit.args[value.index]);
  }
  for (const block of blocks) {
    block.values = block.values.filter((value) => live.has(value));
    if (block !== entry) keepParameters(block, (parameter) => live.has(parameter));
  }
}
