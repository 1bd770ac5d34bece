// Flow analysis gives many calls a copy of their callee. Copies that come out alike share one body, before
// time is spent on optimising each. Those that become equal only later are left to binaryen.
//
// Compact copies need only be similar: `generalise.ts` makes one serve them all.
import type { Site } from "../../linker/object.ts";
import type { Block, LirFunction, Node, Range, Region } from "./lir/lir.ts";
import { append } from "./lir/blocks.ts";
import { calleeOf, calleesOf, isRecursive } from "./analysis/effects.ts";
import { generalise, outerOf } from "./generalise.ts";
import { type AnyNode } from "./lir/nodes.ts";
import { isLibrary } from "./size.ts";

/** How many unlike copies a function is compared with. It keeps merging linear. */
const MAX_CANDIDATES = 12;

/** The same for all copies of one function. */
export const familyOf = ({ name, site }: LirFunction): string =>
  `${site.file}:${site.line}:${site.column}:${name}`;

function sameSite(a: Site | undefined, b: Site | undefined): boolean {
  for (; a !== b; a = a.caller, b = b.caller) {
    if (!a || !b || a.line !== b.line || a.column !== b.column || a.file !== b.file) return false;
    if (a.functionName !== b.functionName) return false;
  }
  return true;
}

function sameRange(a: Range | undefined, b: Range | undefined): boolean {
  if (!a || !b) return a === b;
  return (
    a.low === b.low &&
    a.high === b.high &&
    a.fraction === b.fraction &&
    a.nan === b.nan &&
    a.negativeZero === b.negativeZero
  );
}

const signatureOf = (fn: LirFunction): string => [...fn.parameters, fn.result].join();

/** How much two copies may differ. Similar ones may in their constants, ranges, inner regions and callbacks. */
type Likeness = "equal" | "similar";

function sameOperation(a: AnyNode, b: AnyNode, likeness: Likeness): boolean {
  const sameRegion = (first?: Region, second?: Region): boolean =>
    first === second || (likeness === "similar" && !!first && !!second && outerOf(first) === outerOf(second));
  return (
    a.op === b.op &&
    a.type === b.type &&
    a.offset === b.offset &&
    a.width === b.width &&
    a.index === b.index &&
    a.size === b.size &&
    a.symbol === b.symbol &&
    a.initial === b.initial &&
    a.integral === b.integral &&
    a.reenters === b.reenters &&
    sameRegion(a.region, b.region) &&
    sameRegion(a.changesOnly?.[0], b.changesOnly?.[0]) &&
    sameSite(a.site, b.site) &&
    (likeness === "similar" || sameRange(a.range, b.range))
  );
}

const isCallback = (node: Node): boolean =>
  node.op === "call" && isLibrary(node.site) && !isLibrary(node.callee.site);

function areAlike(first: LirFunction, second: LirFunction, likeness: Likeness): boolean {
  if (first.blocks.length !== second.blocks.length || signatureOf(first) !== signatureOf(second))
    return false;
  const partners = new Map<Node | Block | LirFunction, Node | Block | LirFunction>([[first, second]]);
  for (const [index, block] of first.blocks.entries()) {
    const other = second.blocks[index];
    if (block.nodes.length !== other.nodes.length || block.cold !== other.cold) return false;
    partners.set(block, other);
    block.nodes.forEach((node, position) => partners.set(node, other.nodes[position]));
  }
  const match = <T extends Node | Block | LirFunction>(a: T, b: T): boolean => (partners.get(a) ?? a) === b;
  const sameValue = (a: Node, b: Node): boolean =>
    match(a, b) || (likeness === "similar" && a.op === "const" && b.op === "const" && a.type === b.type);
  const correspond = <T>(a: readonly T[], b: readonly T[], same: (a: T, b: T) => boolean): boolean =>
    a.length === b.length && a.every((each, index) => same(each, b[index]));
  const sameNode = (a: Node, b: Node): boolean => {
    if (!sameOperation(a, b, likeness) || !correspond(a.args, b.args, sameValue)) return false;
    const [callee, other] = [calleeOf(a), calleeOf(b)!];
    if (callee === undefined || match(callee, other)) return true;
    return likeness === "similar" && [a, b].every(isCallback) && signatureOf(callee) === signatureOf(other);
  };
  return correspond(first.blocks, second.blocks, ({ nodes, exit, predecessors }, other) => {
    if (exit.op !== other.exit.op || !correspond(predecessors, other.predecessors, match)) return false;
    if (
      !correspond(exit.args, other.exit.args, sameValue) ||
      !correspond(exit.targets, other.exit.targets, match)
    )
      return false;
    if (exit.op === "switch" && other.exit.op === "switch" && exit.table.join() !== other.exit.table.join())
      return false;
    return correspond(nodes, other.nodes, sameNode);
  });
}

/** What a call of a merged copy becomes. */
interface Redirection {
  readonly callee: LirFunction;
  /** They follow its own arguments. */
  readonly args: readonly Node[];
}

class Merger {
  private readonly redirections = new Map<LirFunction, Redirection>();
  private readonly numbers = new Map<LirFunction, number>();

  redirectCalls(fn: LirFunction): void {
    for (const block of fn.blocks) {
      for (const node of block.nodes) {
        const { callee, args } = this.redirections.get(calleeOf(node)!) ?? {};
        if (callee && node.op === "check") Object.assign(node, { failure: callee });
        else if (callee) Object.assign(node, { callee, args: node.args.concat(args!) });
      }
    }
  }

  private numberOf(fn: LirFunction): number {
    return this.numbers.get(fn) ?? this.numbers.set(fn, this.numbers.size).size - 1;
  }

  /** Equal for copies that are alike, and seldom for others. */
  private hashOf(fn: LirFunction, likeness: Likeness): number {
    let hash = fn.parameters.length;
    const mix = (value: number): number => (hash = (Math.imul(hash, 31) + value) | 0);
    for (const { nodes } of fn.blocks) {
      mix(nodes.length);
      for (const node of nodes) {
        const callee = calleeOf(node);
        mix(callee && callee !== fn && !isCallback(node) ? this.numberOf(callee) : node.args.length);
        if (likeness === "equal") for (const arg of node.args) mix(arg.op === "const" ? arg.value : 0);
      }
    }
    return hash;
  }

  /** None of the copies may call another, however indirectly. */
  merge(copies: readonly LirFunction[], likeness: Likeness): void {
    const classes = new Map<number, LirFunction[][]>();
    for (const fn of copies.length > 1 ? copies : []) {
      const hash = this.hashOf(fn, likeness);
      const candidates = classes.get(hash)?.slice(-MAX_CANDIDATES);
      const alike = candidates?.findLast(([first]) => areAlike(fn, first, likeness));
      if (alike) alike.push(fn);
      else append(classes, hash, [fn]);
    }
    for (const members of [...classes.values()].flat().filter(({ length }) => length > 1)) {
      const extraArgs = likeness === "equal" ? members.map(() => []) : generalise(members);
      if (!extraArgs) this.merge(members, "equal");
      extraArgs?.forEach((args, index) =>
        this.redirections.set(members[index], { callee: members[0], args }),
      );
    }
  }
}

/** Puts each function with copies on a higher level than all that it calls, and any other on the level of its highest. */
function levelsOf(
  groups: readonly LirFunction[][],
  hasCopies: (fn: LirFunction) => boolean,
): LirFunction[][] {
  const levels: LirFunction[][] = [[]];
  const heights = new Map<LirFunction, number>();
  for (const group of groups) {
    const below = group.flatMap(calleesOf).reduce((most, fn) => Math.max(most, heights.get(fn) ?? 0), 0);
    const height = below + Number(group.some(hasCopies));
    for (const fn of group) {
      heights.set(fn, height);
      (levels[height] ??= []).push(fn);
    }
  }
  return levels;
}

/**
 * Each group comes after those that it calls, and none has been optimised yet. `pinned` functions stay, as something
 * other than a call names them.
 */
export function mergeCopies(groups: readonly LirFunction[][], pinned: ReadonlySet<LirFunction>): void {
  const all = new Map<string, LirFunction[]>();
  for (const [fn, other] of groups) if (!other && !pinned.has(fn)) append(all, familyOf(fn), fn);
  const families = new Map(
    [...all.values()].flatMap((family) => (family.length > 1 ? family.map((fn) => [fn, family]) : [])),
  );
  // A check gives its failure no arguments, and a function that recurs would have to pass them on.
  const takesMoreArgs = (fn: LirFunction): boolean =>
    fn.blocks.some(({ exit }) => exit.op === "return") && !isRecursive([fn]);
  const merger = new Merger();
  for (const level of levelsOf(groups, (fn) => families.has(fn))) {
    const [equal, similar] = [new Map<unknown, LirFunction[]>(), new Map<unknown, LirFunction[]>()];
    for (const fn of level.filter((each) => families.has(each))) {
      merger.redirectCalls(fn);
      append(fn.isCompact && takesMoreArgs(fn) ? similar : equal, families.get(fn), fn);
    }
    for (const copies of equal.values()) merger.merge(copies, "equal");
    for (const copies of similar.values()) merger.merge(copies, "similar");
    for (const fn of level) if (!families.has(fn)) merger.redirectCalls(fn);
  }
}
