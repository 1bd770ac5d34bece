import { RUNTIME_PREFIX } from "../../../linker/object.ts";
import { Dominators } from "../../graph/dominators.ts";
import { findLoops } from "../../graph/loops.ts";
import type { HirFunction } from "../hir/hir.ts";
import { addAnswers } from "./answers.ts";
import { draftBlocks } from "./blocks.ts";
import { addFacts } from "./facts.ts";
import { followPlaces } from "./places.ts";
import { rename } from "./rename.ts";
import type { SsaBlock, SsaFunction, Step, StepOperation } from "./ssa.ts";

const WITHOUT_EFFECT = new Set<StepOperation["op"]>([
  "phi",
  "refine",
  "parameter",
  "unset",
  "const",
  "closure",
]);

function dropUnused(blocks: readonly SsaBlock[]): Set<Step> {
  const used = new Set(
    blocks.flatMap((block) => block.steps.filter((step) => !WITHOUT_EFFECT.has(step.operation.op))),
  );
  for (const step of used) for (const arg of step.args) used.add(arg);
  for (const block of blocks) block.steps = block.steps.filter((step) => used.has(step));
  return used;
}

export function toSsa(hir: HirFunction): SsaFunction {
  const blocks = draftBlocks(hir);
  const dominators = new Dominators(blocks, (block) => block.predecessors);
  const parameters = rename(hir, dominators);
  dropUnused(blocks);
  // The runtime says by itself how its numbers are bounded.
  const ownBlocks = hir.file.startsWith(RUNTIME_PREFIX) ? [] : blocks;
  const [places, answered] = [followPlaces(ownBlocks), addAnswers(ownBlocks, parameters)];
  addFacts(dominators);
  const used = dropUnused(blocks);

  for (const loop of findLoops(dominators, (block) => block.predecessors).loops) {
    loop.header.isLoopHeader = true;
    if (!loop.parent) for (const block of loop.blocks) block.loop = loop.header;
  }
  // A block that ends in a throw has no edge of its own to lead it round again.
  for (const block of blocks) block.loop ??= block.guard?.loop;
  const steps = blocks.flatMap((block) => block.steps);
  steps.forEach((step, index) => {
    step.index = index;
    for (const arg of step.args) arg.users.push(step);
  });
  // An array that has been pushed to keeps room for many more, and a large program has millions of these.
  for (const step of steps) step.users = step.users.slice();
  return {
    hir,
    blocks,
    steps,
    places,
    answered,
    parameters: parameters.map((step) => (used.has(step) ? step : undefined)),
  };
}
