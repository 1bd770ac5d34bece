import type { LirFunction, LirProgram } from "../lir/lir.ts";
import type { Effects } from "./analysis/effects.ts";

export interface Context {
  readonly program: LirProgram;
  readonly effects: Effects;
}

/** Rewrites one function, and says whether that may have left something to clean up. */
export type Pass = (fn: LirFunction, context: Context) => boolean;
