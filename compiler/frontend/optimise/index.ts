// The optimiser: the order of its passes. Each is in a file of its own, which says what it does.
import type { LirFunction, LirProgram } from "../lir/lir.ts";
import { printFunction } from "../lir/print.ts";
import { verifyFunction } from "../lir/verify.ts";
import { calleesOf, callGroups, Effects } from "./analysis/effects.ts";
import type { Context, Pass } from "./context.ts";
import { checkWords } from "./expand/checked-words.ts";
import { divisionExpanders } from "./expand/division.ts";
import { expandNodes } from "./expand/expansion.ts";
import { heapExpanders } from "./expand/heap.ts";
import { numberExpanders } from "./expand/numbers.ts";
import { placeKeeps } from "./expand/roots.ts";
import { Inlining } from "./inlining.ts";
import { hoistInvariants, hoistPastColdBlocks } from "./loops/hoist.ts";
import { predicateLoops } from "./loops/predicate.ts";
import { speculateOnLoops } from "./loops/speculate.ts";
import { unrollLoops } from "./loops/unroll.ts";
import { Merger } from "./merge.ts";
import { removeDeadCode } from "./passes/dead-code.ts";
import { removeDeadStores } from "./passes/dead-stores.ts";
import { forwardLoads } from "./passes/forward-loads.ts";
import { inferRanges } from "./passes/infer-ranges.ts";
import { inlineCalls } from "./passes/inline.ts";
import { narrow } from "./passes/narrow.ts";
import { prepare } from "./passes/prepare.ts";
import { replaceScalars } from "./passes/scalars.ts";
import { simplify } from "./passes/simplify.ts";
import { sink } from "./passes/sink.ts";
import { splitTaggedPhis } from "./passes/split-tags.ts";
import { formSwitches } from "./passes/switches.ts";
import { threadJumps } from "./passes/thread-jumps.ts";
import { tidy } from "./passes/tidy.ts";
import { removeUnreadGlobals } from "./passes/unread-globals.ts";
import { LoopBudget } from "./size.ts";
import { Contents } from "./analysis/contents.ts";
import { expandCharacters, splitCharacterPhis } from "./passes/characters.ts";
import { failEarly } from "./passes/fail-early.ts";

interface Step {
  readonly name: string;
  readonly run: Pass;
  /** It runs again while it finds something, at most this many times in all. */
  readonly rounds?: number;
  readonly needsLoops?: boolean;
  /** What follows each run that finds something. */
  readonly then?: readonly Step[];
}

const thread: Step = { name: "thread", run: threadJumps, rounds: 4 };
const forward: Step = { name: "forward", run: forwardLoads, rounds: 2 };
const scalars: Step = { name: "scalars", run: replaceScalars, rounds: 5 };
const ranges: Step = { name: "ranges", run: inferRanges };
const narrowing: Step = { name: "narrow", run: narrow };
const hoist: Step = { name: "hoist", run: hoistInvariants, needsLoops: true };

/** For every function, before its size is judged for inlining. */
const early: readonly Step[] = [
  thread,
  { name: "fail-early", run: failEarly, then: [thread] },
  { name: "split-tags", run: splitTaggedPhis },
  forward,
  scalars,
  thread,
];

/** For the functions that are still called after inlining. */
const late: readonly Step[] = [
  { name: "characters", run: splitCharacterPhis },
  hoist,
  { ...forward, needsLoops: true },
  ranges, // after forwarding and hoisting, so that equal lengths are one value
  { ...narrowing, then: [ranges] }, // relations are known only between words
  {
    name: "unroll",
    run: unrollLoops,
    needsLoops: true,
    rounds: 2,
    then: [thread, forward, scalars, hoist, ranges, narrowing],
  },
  { name: "speculate", run: speculateOnLoops, needsLoops: true, then: [ranges, narrowing, ranges, hoist] },
  { name: "predicate", run: predicateLoops, needsLoops: true, then: [ranges] },
  { name: "hoist", run: hoistPastColdBlocks, rounds: 2, then: [ranges] },
  thread,
];

/** Once all functions have come that far. */
const final: readonly Step[] = [
  { name: "dead-stores", run: removeDeadStores },
  { name: "check-words", run: checkWords },
  { name: "switch", run: formSwitches },
  { name: "sink", run: sink },
];

/** For finding a faulty pass. Each defaults to an environment variable: see `optionsFrom`. */
export interface OptimiseOptions {
  /** Check the IR after every pass. */
  readonly verify?: boolean;
  /** The names of passes to leave out, `inline` among them. */
  readonly skip?: readonly string[];
  /** The name of a function to print after every pass. */
  readonly trace?: string;
}

function optionsFrom({ DRUPE_VERIFY, DRUPE_SKIP, DRUPE_TRACE }: NodeJS.ProcessEnv): OptimiseOptions {
  return { verify: Boolean(DRUPE_VERIFY), skip: DRUPE_SKIP?.split(","), trace: DRUPE_TRACE };
}

const MAX_CLEANING_ROUNDS = 4;

/** Whether an edge leads back up the blocks, which are in reverse postorder. */
function hasLoops({ blocks }: LirFunction): boolean {
  const seen = new Set();
  return blocks.some((block) => seen.add(block) && block.exit.targets.some((target) => seen.has(target)));
}

class Runner {
  constructor(
    private readonly context: Context,
    private readonly options: OptimiseOptions,
  ) {}

  inspect(fn: LirFunction, after: string): void {
    if (fn.name === this.options.trace) process.stderr.write(`After ${after}:\n${printFunction(fn)}\n`);
    if (!this.options.verify) return;
    try {
      verifyFunction(fn);
    } catch (cause) {
      throw new Error(`After the pass "${after}": ${(cause as Error).message}`, { cause });
    }
  }

  clean(fn: LirFunction): void {
    tidy(fn);
    for (let round = 1; ; round++) {
      const unsettled = simplify(fn, this.context);
      removeDeadCode(fn);
      tidy(fn);
      if (!unsettled || round === MAX_CLEANING_ROUNDS) break;
    }
    this.inspect(fn, "simplify");
  }

  run(fn: LirFunction, steps: readonly Step[]): void {
    const loops = hasLoops(fn);
    for (const { name, run, rounds = 1, needsLoops, then = [] } of steps) {
      if ((needsLoops && !loops) || this.options.skip?.includes(name)) continue;
      for (let round = 0; round < rounds && run(fn, this.context); round++) {
        this.inspect(fn, name);
        this.clean(fn);
        if (then.length > 0) this.run(fn, then);
      }
    }
  }
}

/** Leaves in the program only what its exports reach, in operations that Wasm has. */
export function optimise(program: LirProgram, options: OptimiseOptions = optionsFrom(process.env)): void {
  const effects = new Effects(program.helpers.allocate);
  const context = { program, effects, contents: new Contents(program.functions), budget: new LoopBudget() };
  const runner = new Runner(context, options);
  const exports = program.functions.filter((fn) => fn.exportedAs !== undefined);
  const roots = [...Object.values(program.helpers), ...exports];

  for (const fn of program.functions) {
    runner.inspect(fn, "represent");
    prepare(fn);
  }
  const groups = callGroups(roots);
  const inlining = new Inlining(program, groups);
  const copies = new Merger(new Set(roots), true);
  for (const group of groups) {
    if (copies.absorbs(group)) continue;
    effects.summarise(group);
    for (const fn of group) {
      runner.clean(fn);
      runner.run(fn, [{ name: "inline", run: () => inlineCalls(fn, inlining.policyFor(fn)) }, ...early]);
      runner.run(fn, [
        { name: "inline", run: () => inlineCalls(fn, inlining.recursionPolicyFor(fn)), then: early },
      ]);
      inlining.offer(fn);
    }
    effects.summarise(group);
  }

  const expanders = { ...heapExpanders(program), ...numberExpanders(program), ...divisionExpanders };
  const expansion: Step = { name: "expand", run: (fn) => expandNodes(fn, expanders) };
  const called = callGroups(roots).flat();
  for (const fn of called.toReversed()) runner.run(fn, [...late, { name: "expand", run: expandCharacters }]);
  removeUnreadGlobals(called);

  const reached = new Set(exports);
  for (const fn of reached) {
    runner.run(fn, [...final, expansion, thread]);
    placeKeeps(fn, context);
    for (const callee of calleesOf(fn)) reached.add(callee);
  }

  const bodies = new Merger(new Set(roots), false);
  const survivors = callGroups(exports).filter((group) => !bodies.absorbs(group));
  program.functions.splice(0, Infinity, ...survivors.flat());
}
