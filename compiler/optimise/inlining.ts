// Which calls are worth inlining.
import { isRecursive } from "./analysis/effects.ts";
import { graphOf } from "./lir/blocks.ts";
import type { LirFunction, LirProgram } from "./lir/lir.ts";
import { inlineCalls, type InliningPolicy } from "./passes/inline.ts";
import { familyOf } from "./merge.ts";
import { growthFactorFor, isLibrary, sizeOf } from "./size.ts";
import { isConcatFunction } from "./strings/concats.ts";

// Sizes are about one for each machine instruction.
/** No larger than the call that it replaces. */
const TINY = 6;
const SMALL = 24;
const IN_LOOP = 90;
const BEHIND_WRAPPER = 50;
const ONLY_CALL = 150;
const ONLY_CALL_IN_LOOP = 600;
const RECURSIVE = 60;
const RECURSION_ROOM = 120;
const MAX_CALLER = 4000;
/** What copies of functions with several callers may add to a program, besides a share of its own size. */
const GROWTH_ALLOWANCE = 2000;
const GROWTH_SHARE = 0.1;

/**
 * The functions that some loop calls, however indirectly, or that recur. Each group comes after those that it calls.
 */
export function findRepeated(
  { stringHelpers }: LirProgram,
  groups: readonly LirFunction[][],
): Set<LirFunction> {
  // The calls of these are made later.
  const repeated = new Set<LirFunction>(Object.values(stringHelpers ?? {}));
  for (const group of groups.toReversed()) {
    for (const fn of group) if (isRecursive(group)) repeated.add(fn);
    for (const fn of group) {
      const graph = graphOf(fn);
      for (const block of fn.blocks.filter(({ cold }) => !cold)) {
        for (const node of block.nodes) {
          if (node.op === "call" && (repeated.has(fn) || graph.loopOf(block))) repeated.add(node.callee);
        }
      }
    }
  }
  return repeated;
}

export class Inlining {
  /** By family: flow makes many copies of one function, and those that come out alike are merged in the end. */
  private readonly callCounts = new Map<string, number>();
  private readonly sizes = new Map<LirFunction, number>();
  private readonly recursive: ReadonlySet<LirFunction>;
  private readonly inLoop: number;
  private allowance = GROWTH_ALLOWANCE;

  constructor(
    private readonly program: LirProgram,
    /** The functions that call each other, each group after those that it calls. */
    readonly groups: readonly LirFunction[][],
    private readonly repeated: ReadonlySet<LirFunction>,
  ) {
    this.recursive = new Set(groups.filter(isRecursive).flat());
    this.inLoop = growthFactorFor(groups.flat()) * IN_LOOP;
    for (const node of groups.flat().flatMap(({ blocks }) => blocks.flatMap(({ nodes }) => nodes))) {
      if (node.op !== "call") continue;
      const family = familyOf(node.callee);
      this.callCounts.set(family, (this.callCounts.get(family) ?? 0) + 1);
    }
  }

  recurs(fn: LirFunction): boolean {
    return this.recursive.has(fn);
  }

  /** Makes a function, now in its simplest form, available to its callers. */
  offer(fn: LirFunction): void {
    const size = sizeOf(fn.blocks);
    if (!fn.isCompact) this.allowance += GROWTH_SHARE * Math.min(size, ONLY_CALL);
    const returns = fn.blocks.some((block) => block.exit.op === "return");
    const staysWhole = fn === this.program.helpers.allocate || isConcatFunction(fn);
    // One that the compiler made up would show in a backtrace, under its callee's name.
    const isMadeUp = fn.site.line === 0;
    if ((returns || isMadeUp) && !fn.blocks[0].cold && !staysWhole) this.sizes.set(fn, size);
  }

  /** A small function that recurs takes in itself once, which spares it half of its calls or more. */
  inlineIntoItself(fn: LirFunction): boolean {
    if (!this.recurs(fn) || fn.isCompact) return false;
    const size = sizeOf(fn.blocks);
    let room = isLibrary(fn.site) ? 0 : RECURSION_ROOM;
    return inlineCalls(
      fn,
      ({ callee }, block) => callee === fn && !block.cold && size <= RECURSIVE && (room -= size) >= 0,
    );
  }

  inlineInto(fn: LirFunction): void {
    const inlined = inlineCalls(fn, this.policyFor(fn, "first"));
    // The library keeps itself small, but what its wrappers call may be worth having in the program's loops.
    if (inlined && !isLibrary(fn.site)) inlineCalls(fn, this.policyFor(fn, "second"));
  }

  /** The calls of a second round came with inlined code, so they may be the only ones no longer. */
  private policyFor(caller: LirFunction, round: "first" | "second"): InliningPolicy {
    let room = MAX_CALLER - sizeOf(caller.blocks);
    return ({ callee, args }, block, depth) => {
      const size = this.sizes.get(callee);
      if (size === undefined || callee === caller) return false;
      const growth = size - TINY - args.length;
      if (growth <= 0) return true;
      if (block.cold || size > room) return false;
      // Hot code would lose its speed in a compact caller.
      if (caller.isCompact && !callee.isCompact) return false;
      const repeats = !caller.isCompact && (depth > 0 || this.repeated.has(caller));
      if (round === "first" && this.callCounts.get(familyOf(callee)) === 1) {
        if (size > (depth > 0 ? ONLY_CALL_IN_LOOP : ONLY_CALL)) return false;
      } else {
        const limit = isLibrary(caller.site) ? SMALL : round === "first" ? this.inLoop : BEHIND_WRAPPER;
        // An iterator that is left in memory costs its loop far more than the calls do.
        const stepsIterator = depth > 0 && size <= IN_LOOP && callee.isCursorMethod;
        if (!repeats || size > limit || (growth > this.allowance && !stepsIterator)) return false;
        this.allowance -= growth;
      }
      room -= size;
      return true;
    };
  }
}
