// The passes that take one function from SSA to ARM code, in order.
import { printCode } from "./finish/print.ts";
import { printAllocated } from "./allocate/print.ts";
import { printMachine } from "./select/print.ts";
import { printSsa } from "./ssa/print.ts";
import { Runner, type Form } from "../passes/runner.ts";
import type { PassOptions } from "../passes/options.ts";
import type { Pass, PassHeading } from "../passes/pass.ts";
import { allocateRegisters } from "./allocate/allocate.ts";
import { checkAllocation } from "./allocate/check.ts";
import type { CodeBlock } from "./finish/code.ts";
import { CODE_PASSES } from "./finish/finish.ts";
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

const trivialParameters: Pass<SsaFunction> = {
  name: "trivial-parameters",
  run: removeTrivialParameters,
  required: true,
};
const merge: Pass<SsaFunction> = {
  name: "merge-blocks",
  run: mergeBlocks,
  required: true,
  after: ["trivial-parameters"],
};
const count: Pass<SsaFunction> = { name: "count-uses", run: countUses, required: true };

const SSA_PASSES: readonly Pass<SsaFunction>[] = [
  trivialParameters,
  merge,
  { name: "number-values", run: numberValues, required: true },
  count,
  { name: "thread-tests", run: threadJumps, after: ["count-uses"] },
  { name: "sink-decisions", run: sinkDecisions },
  { name: "expand-selects", run: expandToBranches, required: true, after: ["count-uses"] },
  trivialParameters, // a branch on a constant leaves some
  merge,
  { name: "copy-returns", run: copyReturns },
  count,
  { name: "frequencies", run: analyseFlow, required: true },
  { name: "undo-overflows", run: undoOnOverflow, after: ["expand-selects", "frequencies"] },
  // Each arm of a select then computes only its own value.
  { name: "sink-values", run: sinkValues, after: ["expand-selects", "frequencies"] },
  { name: "step-at-accesses", run: stepAtAccesses, after: ["frequencies"] },
  { name: "pair-loads", run: pairLoads, after: ["frequencies"] },
];

const MACHINE_PASSES: readonly Pass<MachineFunction>[] = [
  { name: "shrink-wrap", run: (fn) => isolateRegions(fn, findRegions(fn, hasHotCall)) },
  {
    name: "place-constants",
    run: (fn) => placeConstants(fn, findRegions(fn, hasHotCall)),
    required: true,
    after: ["shrink-wrap"],
  },
];

export const ARM_PASSES: readonly PassHeading[] = [...SSA_PASSES, ...MACHINE_PASSES, ...CODE_PASSES];

/** For one function, so it has a `trace` only if that function is to be shown. */
export interface PipelineOptions extends Target, PassOptions {
  readonly clobbersOf: Selector["clobbersOf"];
}

/** Shows what a stage has made, and runs the passes over that form. */
function through<Unit>(
  stage: string,
  unit: Unit,
  form: Form<Unit>,
  passes: readonly Pass<Unit, Target>[],
  options: PipelineOptions,
): Unit {
  const runner = new Runner<Unit, Target>(form, options, options);
  runner.inspect(unit, stage);
  runner.run(unit, passes);
  return unit;
}

/** As far as ARM code over virtual registers. */
export function selectFunction(ssa: SsaFunction, options: PipelineOptions): MachineFunction {
  through("decode", ssa, { print: printSsa }, SSA_PASSES, options);
  const machine = selectInstructions(ssa, options.cpu, options.clobbersOf);
  return through("select", machine, { print: printMachine }, MACHINE_PASSES, options);
}

export function compileFunction(ssa: SsaFunction, options: PipelineOptions): CodeBlock[] {
  const allocated = allocateRegisters(selectFunction(ssa, options), options);
  through("allocate", allocated, { print: printAllocated, verify: checkAllocation }, [], options);
  return through("build-frame", lower(allocated, options.cpu), { print: printCode }, CODE_PASSES, options);
}
