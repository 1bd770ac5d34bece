// Rewrites each pure value, and shares those that a dominating block has already computed.
import type { Dominators } from "../../graph/dominators.ts";
import { Builder } from "./builder.ts";
import { dominatorsOf } from "./flow.ts";
import { keyOf, rewrite } from "./rewrite.ts";
import { type Block, type SsaFunction, type Value, isPure, resolveArguments } from "./ssa.ts";

/** Whatever a rewrite adds is itself rewritten and numbered. */
class NumberingBuilder extends Builder {
  private readonly latest = new Map<string, Value>();
  private readonly dominators: Dominators<Block> = dominatorsOf(this.fn.blocks);

  override append(value: Value): Value {
    if (!isPure(value)) return super.append(value);
    const better = rewrite(this, value);
    if (better) return better;
    const key = keyOf(value);
    const earlier = this.latest.get(key);
    if (earlier && this.dominators.dominates(earlier.block, this.block)) return earlier;
    this.latest.set(key, value);
    return super.append(value);
  }
}

export function numberValues(fn: SsaFunction): void {
  const builder = new NumberingBuilder(fn);
  for (const block of fn.blocks) {
    const { values } = block;
    block.values = [];
    builder.block = block;
    for (const value of values) {
      resolveArguments(value);
      builder.site = value.site;
      const standIn = builder.append(value);
      if (standIn !== value) value.replacement = standIn;
    }
  }
}
