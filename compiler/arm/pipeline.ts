// The passes that take one function from SSA to ARM code, in order.
import { allocateRegisters } from "./allocate/allocate.ts";
import { checkAllocation } from "./allocate/check.ts";
import type { CodeBlock } from "./finish/code.ts";
import { finish } from "./finish/finish.ts";
import { lower } from "./finish/lower.ts";
import type { Target } from "./registers.ts";
import { placeConstants } from "./select/constants.ts";
import type { MachineFunction } from "./select/machine.ts";
import { findRegions, hasHotCall, isolateRegions } from "./select/regions.ts";
import { selectInstructions } from "./select/select.ts";
import type { Selector } from "./select/selector.ts";
import { pairLoads, stepAtAccesses } from "./ssa/accesses.ts";
import { expandToBranches } from "./ssa/branches.ts";
import { analyseFlow } from "./ssa/flow.ts";
import { numberValues } from "./ssa/number-values.ts";
import { undoOnOverflow } from "./ssa/overflows.ts";
import { sinkDecisions, sinkValues } from "./ssa/sink.ts";
import type { SsaFunction } from "./ssa/ssa.ts";
import { threadJumps } from "./ssa/thread.ts";
import { copyReturns, countUses, mergeBlocks, removeTrivialParameters } from "./ssa/tidy.ts";

const SSA_PASSES: readonly ((fn: SsaFunction) => void)[] = [
  removeTrivialParameters,
  mergeBlocks,
  numberValues,
  countUses,
  threadJumps,
  sinkDecisions,
  expandToBranches,
  removeTrivialParameters, // a branch on a constant leaves some
  mergeBlocks,
  copyReturns,
  countUses,
  analyseFlow,
  undoOnOverflow,
  sinkValues, // after expansion, so that each arm of a select computes only its own value
  stepAtAccesses,
  pairLoads,
];

export interface PipelineOptions extends Target {
  readonly clobbersOf: Selector["clobbersOf"];
  readonly verify: boolean;
}

/** As far as ARM code over virtual registers. */
export function selectFunction(ssa: SsaFunction, { cpu, clobbersOf }: PipelineOptions): MachineFunction {
  for (const pass of SSA_PASSES) pass(ssa);
  const machine = selectInstructions(ssa, cpu, clobbersOf);
  const regions = findRegions(machine, hasHotCall);
  isolateRegions(machine, regions);
  placeConstants(machine, regions);
  return machine;
}

export function compileFunction(ssa: SsaFunction, options: PipelineOptions): CodeBlock[] {
  const allocated = allocateRegisters(selectFunction(ssa, options), options);
  if (options.verify) checkAllocation(allocated);
  return finish(lower(allocated, options.cpu));
}
