import type { Expanders } from "./expand/expansion.ts";
import type { Inlining } from "./inlining.ts";
import type { LirFunction, LirProgram } from "./lir/lir.ts";
import type { Effects } from "./analysis/effects.ts";
import type { LoopBudget } from "./size.ts";
import type { Contents } from "./analysis/contents.ts";

export interface Context {
  readonly program: LirProgram;
  readonly effects: Effects;
  readonly contents: Contents;
  readonly inlining: Inlining;
  readonly expanders: Expanders;
  /** The functions that are likely to run more than once. */
  readonly repeated: Set<LirFunction>;
  /** The functions that `outline-allocations.ts` has made so far, by what they store. */
  readonly blockMakers: Map<string, LirFunction>;
  readonly budget: LoopBudget;
  /** Partial unrolling gains less than loop versioning, so it must not use up the same budget. */
  readonly partialUnrollingBudget: LoopBudget;
}
