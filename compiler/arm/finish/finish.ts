// The passes over real instructions, in order.
import type { Pass } from "../../passes/pass.ts";
import type { Target } from "../registers.ts";
import { schedule } from "../schedule/schedule.ts";
import { mergeSteps, mergeWords } from "./accesses.ts";
import { chainBranches, chainChecks } from "./chains.ts";
import type { CodeBlock } from "./code.ts";
import { dropNeedlessCopies } from "./copies.ts";
import { dropRepeatedComparisons, foldKnownBranch, reuseFlags } from "./flags.ts";
import { ifConvert } from "./if-convert.ts";
import { shareReturns, simplifyJumps } from "./jumps.ts";
import { coldLast, copyTails, rotateLoops, separateJumps } from "./layout.ts";

/** For a pass that gives a new list of blocks. */
const replacing =
  (pass: (blocks: readonly CodeBlock[]) => CodeBlock[]) =>
  (blocks: CodeBlock[]): void => {
    const result = pass(blocks);
    blocks.length = 0;
    for (const block of result) blocks.push(block);
  };
const inEachBlock =
  (pass: (block: CodeBlock) => void) =>
  (blocks: CodeBlock[]): void =>
    blocks.forEach(pass);

const jumps: Pass<CodeBlock[]> = { name: "simplify-jumps", run: replacing(simplifyJumps), required: true };

export const CODE_PASSES: readonly Pass<CodeBlock[], Target>[] = [
  jumps,
  { name: "if-convert", run: replacing(ifConvert) },
  { name: "cold-last", run: replacing(coldLast) },
  { name: "separate-jumps", run: replacing(separateJumps), after: ["cold-last"] },
  { name: "share-returns", run: shareReturns },
  { name: "copy-tails", run: copyTails },
  jumps,
  { name: "known-branches", run: inEachBlock(foldKnownBranch), after: ["copy-tails"] },
  jumps,
  { name: "rotate-loops", run: rotateLoops },
  { name: "drop-copies", run: dropNeedlessCopies },
  { name: "reuse-flags", run: inEachBlock(reuseFlags) },
  { name: "post-index", run: inEachBlock((block) => block.loop && mergeSteps(block)) },
  { name: "merge-accesses", run: inEachBlock(mergeWords) },
  { name: "chain-branches", run: replacing(chainBranches) },
  { name: "chain-checks", run: replacing(chainChecks) },
  // Only now may a block read flags that another has set.
  {
    name: "drop-comparisons",
    run: dropRepeatedComparisons,
    neverBefore: ["simplify-jumps", "if-convert", "reuse-flags", "chain-branches", "chain-checks"],
  },
  { name: "schedule", run: (blocks, { cpu }) => schedule(blocks, cpu), neverBefore: ["drop-comparisons"] },
];
