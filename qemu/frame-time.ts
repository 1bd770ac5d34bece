/**
 * Estimates what a frame of a drupe program takes on a real board. The costs are fitted to a model of each core's
 * pipeline and caches, over the five games: test/bench/games.bench.ts shows how closely.
 */
import type { BoardModel } from "./boards.ts";

/** Running totals, or what one frame added to them. */
export interface Work {
  readonly instructions: number;
  /** Pixels of frames that were drawn straight on a page of video memory. */
  readonly pixelsPainted: number;
  /** Pixels that were copied to a page, from the picture in cached memory. */
  readonly pixelsCopied: number;
}

const CYCLES: Record<"arm1176" | "cortex", Work> = {
  arm1176: { instructions: 2.6, pixelsPainted: 5, pixelsCopied: 17.5 },
  cortex: { instructions: 1.7, pixelsPainted: 5.5, pixelsCopied: 8 },
};

/** A Pi 3 or 4 is taken for a faster Pi 2, and will do better. */
export function estimateCycles({ core }: BoardModel, work: Work): number {
  const { instructions, pixelsPainted, pixelsCopied } = CYCLES[core === "arm1176" ? core : "cortex"];
  return (
    instructions * work.instructions + pixelsPainted * work.pixelsPainted + pixelsCopied * work.pixelsCopied
  );
}
