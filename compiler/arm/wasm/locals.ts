// Turns Wasm's locals into SSA values, after Braun and others, "Simple and Efficient Construction of SSA Form".
import { dominatorsOf, orderBlocks } from "../ssa/flow.ts";
import type { Block, SsaFunction, Type, Value } from "../ssa/ssa.ts";

export interface Local {
  readonly type: Type;
  /** The value that it has at the end of each block that reads or writes it. */
  readonly values: Map<Block, Value>;
  readonly writers: Block[];
}

export class Locals {
  /** Reads of a local's value on entry to a block. They are answered once every edge is known. */
  private readonly open: { local: Local; value: Value }[] = [];

  constructor(private readonly fn: SsaFunction) {}

  declare(type: Type): Local {
    return { type, values: new Map(), writers: [] };
  }

  write(local: Local, block: Block, value: Value): void {
    local.values.set(block, value);
    local.writers.push(block);
  }

  read(local: Local, block: Block): Value {
    let value = local.values.get(block);
    if (value === undefined) {
      value = this.fn.create("parameter", local.type, [], block);
      local.values.set(block, value);
      this.open.push({ local, value });
    }
    return value;
  }

  /** Makes each open read an earlier value, or a parameter of its block where paths join. */
  finish(): void {
    const { fn } = this;
    orderBlocks(fn);
    const dominators = dominatorsOf(fn.blocks);
    const isReached = (block: Block): boolean => dominators.indexOf(block) >= 0;
    for (const { local, value } of this.open) {
      const { block } = value;
      if (!isReached(block)) continue;
      const writer = local.writers.length === 1 && isReached(local.writers[0]) ? local.writers[0] : block;
      if (block === fn.entry) {
        value.replacement = fn.constant({ type: local.type, low: 0, high: 0 });
      } else if (writer !== block && dominators.dominates(writer, block)) {
        value.replacement = this.read(local, writer);
      } else if (block.predecessors.length === 1) {
        value.replacement = this.readAtEnd(local, block.predecessors[0]);
      } else {
        block.parameters.push(value);
        for (const from of block.predecessors) from.exit.args.push(this.readAtEnd(local, from));
      }
    }
  }

  private readAtEnd(local: Local, last: Block): Value {
    let block = last;
    while (block.predecessors.length === 1 && !local.values.has(block)) block = block.predecessors[0];
    return this.read(local, block);
  }
}
