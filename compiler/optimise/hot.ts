// A large program cannot have all its code copied and specialised for speed, or its build and its image would grow
// too much. The functions that are likely to run most get that, up to a budget, and the rest are compiled for size.
import { calleesOf, isRecursive } from "./analysis/effects.ts";
import { append, type Graph, graphOf } from "./lir/blocks.ts";
import type { Block, LirFunction } from "./lir/lir.ts";
import { familyOf } from "./merge.ts";
import { ASSUMED_TRIP_COUNT, frequencyOf, isLibrary, sizeOf } from "./size.ts";

/** The size of the program's own hot functions, with their copies of the library. */
const HOT_ALLOWANCE = 20_000;
/** A function of the library with no more copies than this is always hot, as it does not grow with the program. */
const FEW_COPIES = 8;

/** The share of its loop's iterations, or else of the calls, in which each block runs, if every choice is even. */
function sharesOf(graph: Graph): Map<Block, number> {
  const shares = new Map<Block, number>([[graph.order[0], 1]]);
  for (const block of graph.order) {
    const share = Math.min(shares.get(block) ?? 0, shares.get(graph.parentOf(block))!);
    shares.set(block, share);
    const loop = graph.loopOf(block);
    const targets = block.exit.targets.filter(({ cold }) => !cold);
    const staying = targets.filter((target) => !loop || loop.blocks.has(target));
    for (const target of targets.filter((each) => !graph.dominates(each, block)))
      shares.set(target, (shares.get(target) ?? 0) + share / (staying.includes(target) ? staying.length : 1));
  }
  return shares;
}

/** How often the busiest block of each of the program's own functions is likely to run. */
function estimateFrequencies(groups: readonly LirFunction[][]): Map<LirFunction, number> {
  const calls = new Map<LirFunction, number>();
  const peaks = new Map<LirFunction, number>();
  // Most of a large program is copies of the library that lead to none of its own code.
  const relevant = new Set<LirFunction>();
  for (const group of groups) {
    if (group.some((fn) => !isLibrary(fn.site) || calleesOf(fn).some((callee) => relevant.has(callee))))
      for (const fn of group) relevant.add(fn);
  }
  for (const group of groups.filter(([fn]) => relevant.has(fn)).reverse()) {
    const entries = group.reduce((most, fn) => Math.max(most, calls.get(fn) ?? 1), 0);
    const count = isRecursive(group) ? ASSUMED_TRIP_COUNT * entries : entries;
    for (const fn of group) {
      const graph = graphOf(fn);
      for (const [block, share] of sharesOf(graph)) {
        const frequency = count * share * frequencyOf(block, graph);
        peaks.set(fn, Math.max(peaks.get(fn) ?? 0, frequency));
        for (const node of block.nodes)
          if (node.op === "call") calls.set(node.callee, (calls.get(node.callee) ?? 0) + frequency);
      }
    }
  }
  return peaks;
}

/** The functions that are not hot. Each group comes after those that it calls. */
export function findCompact(groups: readonly LirFunction[][], programs = 1): LirFunction[] {
  const copies = new Map<string, LirFunction[]>();
  for (const fn of groups.flat()) if (isLibrary(fn.site)) append(copies, familyOf(fn), fn);
  const own = groups.flat().filter((fn) => !isLibrary(fn.site));
  const copied = [...copies.values()].filter((family) => family.length > FEW_COPIES).flat();
  const rest = new Set([...own, ...copied]);
  let allowance = programs * HOT_ALLOWANCE;
  if (sizeOf([...rest].flatMap((fn) => fn.blocks)) <= allowance) return [];

  const takeWithLibrary = (functions: readonly LirFunction[]): void => {
    const taken = new Set(functions);
    for (const fn of taken) {
      if (rest.delete(fn)) allowance -= sizeOf(fn.blocks);
      for (const callee of calleesOf(fn)) if (isLibrary(callee.site) && rest.has(callee)) taken.add(callee);
    }
  };
  const libraryCallers = new Map<LirFunction, LirFunction[]>();
  for (const fn of copied) for (const callee of calleesOf(fn)) append(libraryCallers, callee, fn);
  takeWithLibrary(groups.flat().filter((fn) => !rest.has(fn)));
  const peaks = estimateFrequencies(groups);
  // A callback's loop is in the library's code.
  for (const fn of own.sort((a, b) => peaks.get(b)! - peaks.get(a)!))
    if (allowance > 0) takeWithLibrary([fn, ...(libraryCallers.get(fn) ?? [])]);
  return [...rest];
}
