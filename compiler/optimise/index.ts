// The optimiser: the order of its passes. Each is in a file of its own, which says what it does.
import { simplify } from "./passes/simplify.ts";
import { verifyFunction } from "./lir/verify.ts";
import { printFunction } from "./lir/print.ts";
import type { Context } from "./context.ts";
import { type Form, Runner } from "../passes/runner.ts";
import type { PassOptions } from "../passes/options.ts";
import type { Pass, PassHeading } from "../passes/pass.ts";
import type { LirFunction, LirProgram } from "./lir/lir.ts";
import { calleesOf, callGroups, Effects } from "./analysis/effects.ts";
import { checkWords } from "./expand/checked-words.ts";
import { divisionExpanders } from "./expand/division.ts";
import { expandNodes } from "./expand/expansion.ts";
import { heapExpanders } from "./expand/heap.ts";
import { numberExpanders } from "./expand/numbers.ts";
import { placeKeeps } from "./expand/roots.ts";
import { findRepeated, Inlining } from "./inlining.ts";
import { hoistInvariants, hoistPastColdBlocks } from "./loops/hoist.ts";
import { versionLoops } from "./loops/versioning.ts";
import { speculateOnLoops } from "./loops/speculate.ts";
import { countDown } from "./loops/count-down.ts";
import { stepPointers, stepProducts } from "./loops/pointers.ts";
import { unrollFully } from "./loops/unroll.ts";
import { unrollPartly } from "./loops/unroll-partly.ts";
import { findCompact } from "./hot.ts";
import { mergeCopies } from "./merge.ts";
import { removeDeadStores } from "./passes/dead-stores.ts";
import { delayStores } from "./passes/delay-stores.ts";
import { forwardLoads } from "./passes/forward-loads.ts";
import { inferRanges } from "./passes/infer-ranges.ts";
import { compareInWords } from "./passes/compare-words.ts";
import { compareRoots } from "./passes/compare-roots.ts";
import { speculateOnValues } from "./passes/speculate-values.ts";
import { compareWholeBits, skipRangeTests } from "./passes/compare-bits.ts";
import { convertChoices } from "./passes/convert-choices.ts";
import { expandRoundings } from "./expand/rounding.ts";
import { splitObjectPhis } from "./passes/split-objects.ts";
import { duplicateTails } from "./passes/duplicate-tails.ts";
import { mergeRangeTests } from "./passes/range-tests.ts";
import { narrow } from "./passes/narrow.ts";
import { outlineAllocations } from "./passes/outline-allocations.ts";
import { prepare } from "./passes/prepare.ts";
import { replaceScalars } from "./passes/scalars.ts";
import { sink } from "./passes/sink.ts";
import { splitTaggedPhis } from "./passes/split-tags.ts";
import { formSwitches } from "./passes/switches.ts";
import { threadJumps } from "./passes/thread-jumps.ts";
import { tidy } from "./passes/tidy.ts";
import { removeUnreadGlobals } from "./passes/unread-globals.ts";
import { growthFactorFor, LOOP_ALLOWANCE, LoopBudget, PARTIAL_UNROLLING_ALLOWANCE } from "./size.ts";
import { Contents } from "./analysis/contents.ts";
import { expandCharacters, hasCharacters, splitCharacterPhis } from "./passes/characters.ts";
import { failEarly } from "./passes/fail-early.ts";
import { mergeEqualPhis } from "./passes/equal-phis.ts";
import { foldFallbacks } from "./passes/fold-fallbacks.ts";
import { buildInRegisters } from "./strings/builders.ts";
import { compareCharacters } from "./strings/comparisons.ts";
import { fuseConcats, markStringCalls, rotateConcats } from "./strings/concats.ts";
import { unboxSignatures } from "./unbox.ts";

type FunctionPass = Pass<LirFunction, Context>;

const hasBranches = (fn: LirFunction): boolean => fn.blocks.length > 1;

/** Whether an edge leads back up the blocks, which are in reverse postorder. */
function hasLoops({ blocks }: LirFunction): boolean {
  const seen = new Set();
  return blocks.some((block) => seen.add(block) && block.exit.targets.some((target) => seen.has(target)));
}

const cleanUp: readonly FunctionPass[] = [
  { name: "tidy", run: tidy, required: true },
  { name: "simplify", run: simplify },
];
const thread: FunctionPass = { name: "thread", run: threadJumps, appliesTo: hasBranches, rounds: 4 };
const forward: FunctionPass = { name: "forward", run: forwardLoads, rounds: 2 };
const scalars: FunctionPass = { name: "scalars", run: replaceScalars, rounds: 5 };
const ranges: FunctionPass = { name: "ranges", run: inferRanges, appliesTo: hasBranches };
/** Relations are known only between words, so there is more to learn afterwards. */
const narrowing: FunctionPass = { name: "narrow", run: narrow, after: ["ranges"], rounds: 2, then: [ranges] };
const equalPhis: FunctionPass = { name: "equal-phis", run: mergeEqualPhis, appliesTo: hasLoops };
const hoist: FunctionPass = { name: "hoist", run: hoistInvariants, appliesTo: hasLoops };

/** For every function, as it comes from the front end. */
const preparation: readonly Pass<LirFunction, LirProgram>[] = [
  { name: "mark-string-calls", run: markStringCalls },
  { name: "prepare", run: prepare, required: true },
  { name: "compare-characters", run: compareCharacters, after: ["mark-string-calls"] },
];

/** For every function, once its callees are inlined and before its own size is judged. */
const early: readonly FunctionPass[] = [
  thread,
  { name: "fail-early", run: failEarly, appliesTo: hasBranches, then: [thread] },
  { name: "fold-fallbacks", run: foldFallbacks, appliesTo: hasBranches, rounds: 2 },
  { name: "split-tags", run: splitTaggedPhis, appliesTo: hasBranches, then: [thread] },
  { ...forward, then: [thread] },
  { ...scalars, then: [thread] },
  {
    name: "split-objects",
    run: splitObjectPhis,
    appliesTo: hasBranches,
    rounds: 2,
    then: [forward, scalars],
  },
];

const inlining: readonly FunctionPass[] = [
  cleanUp[0],
  { name: "inline", run: (fn, { inlining }) => inlining.inlineInto(fn), after: ["compare-characters"] },
  ...cleanUp,
  ...early,
  { name: "inline-recursion", run: (fn, { inlining }) => inlining.inlineIntoItself(fn), then: early },
];

const unrolling: FunctionPass = {
  name: "unroll",
  run: unrollFully,
  appliesTo: hasLoops,
  rounds: 2,
  then: [...early, hoist, ranges, narrowing],
};

/** For the functions that are still called after inlining. */
const late: readonly FunctionPass[] = [
  { name: "split-characters", run: splitCharacterPhis, appliesTo: hasBranches },
  { ...hoist, then: [forward, equalPhis] },
  // Forwarding and hoisting make equal lengths one value.
  { ...ranges, appliesTo: undefined, after: ["forward", "hoist"] },
  narrowing,
  { name: "speculate-values", run: speculateOnValues, after: ["narrow"], then: [ranges, narrowing, hoist] },
  unrolling,
  {
    name: "speculate",
    run: speculateOnLoops,
    appliesTo: hasLoops,
    after: ["narrow"],
    then: [ranges, narrowing, hoist],
  },
  { name: "compare-roots", run: compareRoots, after: ["ranges"], then: [thread, hoist] },
  { name: "compare-words", run: compareInWords, appliesTo: hasBranches, then: [ranges] },
  { name: "version-loops", run: versionLoops, appliesTo: hasLoops, after: ["speculate"], then: [ranges] },
  { name: "duplicate-tails", run: duplicateTails, appliesTo: hasBranches, then: [forward, thread, ranges] },
  {
    name: "hoist-past-cold",
    run: hoistPastColdBlocks,
    appliesTo: hasBranches,
    rounds: 2,
    then: [equalPhis, { ...ranges, appliesTo: hasLoops }],
  },
  thread,
  { name: "rotate-concats", run: rotateConcats },
  // Its loads and stores share one region, whatever they touch.
  { name: "string-builders", run: buildInRegisters, appliesTo: hasLoops, neverBefore: ["forward", "hoist"] },
  { name: "fuse-concats", run: fuseConcats, after: ["string-builders"] },
  { name: "sink-characters", run: sink, appliesTo: hasCharacters },
  { name: "expand-characters", run: expandCharacters, appliesTo: hasCharacters, required: true },
];

/** These hide from the passes that follow a counter how an index depends on it. */
const lastInLoops = { appliesTo: hasLoops, neverBefore: ["ranges", "version-loops"] };

/** Once all functions have come that far. */
const final: readonly FunctionPass[] = [
  { name: "dead-stores", run: removeDeadStores },
  { name: "check-words", run: checkWords },
  { name: "convert-choices", run: convertChoices },
  { name: "roundings", run: expandRoundings },
  { name: "compare-bits", run: compareWholeBits, after: ["check-words"] },
  { name: "range-tests", run: mergeRangeTests, appliesTo: hasBranches },
  { name: "skip-range-tests", run: skipRangeTests, appliesTo: hasBranches },
  { name: "step-pointers", run: stepPointers, ...lastInLoops },
  { name: "step-products", run: stepProducts, ...lastInLoops },
  { name: "count-down", run: countDown, ...lastInLoops },
  { name: "switches", run: formSwitches, appliesTo: hasBranches },
  { name: "sink", run: sink, appliesTo: hasBranches },
  // What it starts early, the pass before would put off again.
  {
    name: "unroll-partly",
    run: unrollPartly,
    appliesTo: hasLoops,
    neverBefore: ["ranges", "version-loops", "sink"],
    then: [thread],
  },
  { name: "delay-stores", run: delayStores },
  {
    name: "outline-allocations",
    run: outlineAllocations,
    appliesTo: (fn) => !!fn.isCompact,
    after: ["sink"],
  },
  {
    name: "expand",
    run: (fn, { expanders, repeated }) => expandNodes(fn, expanders, repeated.has(fn)),
    required: true,
    neverBefore: ["forward", "hoist", "scalars"],
    then: [thread],
  },
  { name: "place-keeps", run: placeKeeps, required: true, after: ["expand"] },
];

/** Of the late and final passes, a compact function gets these and the required ones. None of them copies code. */
const FOR_SIZE = [
  "hoist",
  "step-pointers",
  "count-down",
  "ranges",
  "narrow",
  "thread",
  "rotate-concats",
  "fuse-concats",
  "sink-characters",
  "dead-stores",
  "range-tests",
  "switches",
  "sink",
  "outline-allocations",
];

const passesFor = ({ isCompact }: LirFunction, passes: readonly FunctionPass[]): readonly FunctionPass[] =>
  isCompact ? passes.filter(({ name, required }) => required || FOR_SIZE.includes(name)) : passes;

const exportsOf = ({ functions }: LirProgram): LirFunction[] =>
  functions.filter((fn) => fn.exportedAs !== undefined);
/** The exports, and the helpers that a later pass may call. */
const rootsOf = (program: LirProgram): LirFunction[] => [
  ...Object.values({ ...program.helpers, ...program.stringHelpers }),
  ...exportsOf(program),
];
const calledIn = (program: LirProgram): LirFunction[] => callGroups(rootsOf(program)).flat();

interface Stage extends Context {
  readonly functions: Runner<LirFunction, Context>;
}

/** Takes callees before their callers, so that each is inlined in its simplest form. */
function inlineBottomUp(_: LirProgram, { functions, effects, inlining: inliner }: Stage): void {
  for (const group of inliner.groups) {
    if (inliner.recurs(group[0])) effects.summarise(group);
    for (const fn of group) {
      functions.run(fn, inlining);
      inliner.offer(fn);
    }
    effects.summarise(group);
  }
}

function unbox(program: LirProgram, { functions }: Stage): void {
  for (const fn of unboxSignatures(calledIn(program), new Set(rootsOf(program)))) {
    functions.inspect(fn, "unbox");
    functions.run(fn, [...cleanUp, ...early]);
  }
}

function runLate(program: LirProgram, { functions }: Stage): void {
  for (const fn of calledIn(program)) functions.run(fn, passesFor(fn, late));
}

function runFinal(program: LirProgram, { functions }: Stage): void {
  const reached = new Set(exportsOf(program));
  for (const fn of reached) {
    functions.run(fn, passesFor(fn, final));
    for (const callee of calleesOf(fn)) reached.add(callee);
  }
  program.functions = callGroups(exportsOf(program)).flat();
}

const stages: readonly Pass<LirProgram, Stage>[] = [
  { name: "bottom-up", run: inlineBottomUp, required: true, parts: inlining },
  { name: "unbox", run: unbox, parts: early },
  { name: "late", run: runLate, required: true, parts: late },
  { name: "unread-globals", run: (program) => removeUnreadGlobals(calledIn(program)), after: ["forward"] },
  { name: "final", run: runFinal, required: true, parts: final },
];

export const OPTIMISER_PASSES: readonly PassHeading[] = [...preparation, ...stages];

export function contextOf(program: LirProgram, { programs = 1 }: PassOptions = {}): Context {
  const groups = callGroups(rootsOf(program));
  const repeated = findRepeated(program, groups);
  const growthFactor = programs * growthFactorFor(program.functions);
  return {
    program,
    repeated,
    effects: new Effects(program.helpers.allocate),
    contents: new Contents(program.functions),
    inlining: new Inlining(program, groups, repeated),
    expanders: { ...heapExpanders(program), ...numberExpanders(program), ...divisionExpanders },
    blockMakers: new Map(),
    budget: new LoopBudget(growthFactor * LOOP_ALLOWANCE),
    partialUnrollingBudget: new LoopBudget(growthFactor * PARTIAL_UNROLLING_ALLOWANCE),
  };
}

const LOW_IR = { print: printFunction, nameOf: (fn: LirFunction): string => fn.name };

/** No reference is kept alive until `prepare` has run, so the roots are checked from the next stage on. */
const UNPREPARED: Form<LirFunction, LirProgram> = { ...LOW_IR, verify: (fn) => verifyFunction(fn) };
export const PREPARED: Form<LirFunction, Context> = {
  ...LOW_IR,
  cleanUp,
  verify: (fn, { effects }) => verifyFunction(fn, (node) => effects.allocates(node)),
};

/** Apart from `optimise`, so that the copies which it drops are not held for the rest of the build. */
function compactAndMerge(program: LirProgram, options: PassOptions): void {
  const groups = callGroups(rootsOf(program));
  for (const fn of options.compact ? groups.flat() : findCompact(groups, options.programs))
    fn.isCompact = true;
  mergeCopies(groups, new Set(rootsOf(program)));
  program.functions = calledIn(program);
}

/** Leaves in the program only what its exports reach, in operations that Wasm has. */
export function optimise(program: LirProgram, options: PassOptions = {}): void {
  const preparing = new Runner(UNPREPARED, options, program);
  for (const fn of program.functions) {
    preparing.inspect(fn, "represent");
    preparing.run(fn, preparation);
  }
  compactAndMerge(program, options);
  const context = contextOf(program, options);
  const functions = new Runner(PREPARED, options, context);
  new Runner<LirProgram, Stage>({}, options, { ...context, functions }).run(program, stages);
}
