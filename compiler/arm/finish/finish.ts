// The passes over real instructions, in order.
import { mergeSteps, mergeWords } from "./accesses.ts";
import { chainBranches, chainChecks } from "./chains.ts";
import type { CodeBlock } from "./code.ts";
import { dropNeedlessCopies } from "./copies.ts";
import { dropRepeatedComparisons, foldKnownBranch, reuseFlags } from "./flags.ts";
import { shareReturns, simplifyJumps } from "./jumps.ts";
import { coldLast, copyTails, rotateLoops, separateJumps } from "./layout.ts";
import { predicate } from "./predicate.ts";

export function finish(lowered: readonly CodeBlock[]): CodeBlock[] {
  let blocks = separateJumps(coldLast(predicate(simplifyJumps(lowered))));
  shareReturns(blocks);
  copyTails(blocks);
  blocks = simplifyJumps(blocks);
  blocks.forEach(foldKnownBranch);
  blocks = simplifyJumps(blocks);
  rotateLoops(blocks);
  dropNeedlessCopies(blocks);
  for (const block of blocks) {
    reuseFlags(block);
    if (block.loop) mergeSteps(block);
    mergeWords(block);
  }
  blocks = chainChecks(chainBranches(blocks));
  dropRepeatedComparisons(blocks);
  return blocks;
}
