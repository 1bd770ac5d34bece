// The passes over real instructions, in order.
import { forwardSpills, mergeSteps, mergeWords } from "./accesses.ts";
import { chainBranches, chainChecks } from "./chains.ts";
import type { CodeBlock } from "./code.ts";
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
  for (const block of blocks) {
    forwardSpills(block);
    reuseFlags(block);
    mergeSteps(block);
    mergeWords(block);
  }
  blocks = chainChecks(chainBranches(blocks));
  dropRepeatedComparisons(blocks);
  return blocks;
}
