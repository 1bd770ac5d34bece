// Flow analysis gives many calls a copy of their callee. Copies that come out alike share one body, before
// time is spent on optimising each. Those that become equal only later are left to binaryen.
import type { Site } from "../../linker/object.ts";
import type { Block, LirFunction, Node, Range } from "./lir/lir.ts";
import { append } from "./lir/blocks.ts";
import { calleeOf } from "./analysis/effects.ts";
import { type AnyNode } from "./lir/nodes.ts";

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

const OPERATION_PROPERTIES = [
  "op",
  "type",
  "offset",
  "width",
  "index",
  "size",
  "symbol",
  "region",
  "initial",
  "integral",
  "reenters",
] as const;

function sameOperation(a: AnyNode, b: AnyNode): boolean {
  return (
    OPERATION_PROPERTIES.every((key) => a[key] === b[key]) &&
    a.changesOnly?.[0] === b.changesOnly?.[0] &&
    sameSite(a.site, b.site) &&
    sameRange(a.range, b.range)
  );
}

function areAlike(first: LirFunction, second: LirFunction): boolean {
  if (first.blocks.length !== second.blocks.length) return false;
  const signature = (fn: LirFunction): string => [...fn.parameters, fn.result].join();
  if (signature(first) !== signature(second)) return false;
  const partners = new Map<Node | Block | LirFunction, Node | Block | LirFunction>([[first, second]]);
  for (const [index, block] of first.blocks.entries()) {
    const other = second.blocks[index];
    if (block.nodes.length !== other.nodes.length || block.cold !== other.cold) return false;
    partners.set(block, other);
    block.nodes.forEach((node, position) => partners.set(node, other.nodes[position]));
  }
  const correspond = <T extends Node | Block | LirFunction>(a: readonly T[], b: readonly T[]): boolean =>
    a.length === b.length && a.every((each, index) => (partners.get(each) ?? each) === b[index]);
  return first.blocks.every(({ nodes, exit, predecessors }, index) => {
    const other = second.blocks[index];
    if (exit.op !== other.exit.op || !correspond(predecessors, other.predecessors)) return false;
    if (!correspond(exit.args, other.exit.args) || !correspond(exit.targets, other.exit.targets))
      return false;
    if (exit.op === "switch" && other.exit.op === "switch" && exit.table.join() !== other.exit.table.join())
      return false;
    return nodes.every((node, position) => {
      const partner = other.nodes[position];
      if (!sameOperation(node, partner) || !correspond(node.args, partner.args)) return false;
      const callee = calleeOf(node);
      return callee === undefined || correspond([callee], [calleeOf(partner)!]);
    });
  });
}

/** Takes functions after those that they call. */
export class Merger {
  private readonly families = new Map<string, LirFunction[]>();
  private readonly merged = new Map<LirFunction, LirFunction>();

  /** `pinned` functions stay, as something other than a call names them. */
  constructor(
    private readonly pinned: ReadonlySet<LirFunction>,
    private readonly repeated: Set<LirFunction>,
  ) {}

  private redirectCalls(fn: LirFunction): void {
    for (const block of fn.blocks) {
      for (const node of block.nodes) {
        const callee = calleeOf(node);
        const survivor = callee && this.merged.get(callee);
        if (survivor) Object.assign(node, node.op === "check" ? { failure: survivor } : { callee: survivor });
      }
    }
  }

  /** Turns a group's calls to the copies that stay, and says whether the group itself is no longer needed. */
  absorbs(group: readonly LirFunction[]): boolean {
    for (const fn of group) this.redirectCalls(fn);
    const [fn] = group;
    if (group.length > 1 || this.pinned.has(fn)) return false;
    const family = `${familyOf(fn)}:${fn.blocks.length}`;
    const candidates = this.families.get(family)?.slice(-MAX_CANDIDATES);
    const equal = candidates?.findLast((candidate) => areAlike(fn, candidate));
    if (equal) this.merged.set(fn, equal);
    else append(this.families, family, fn);
    if (equal && this.repeated.has(fn)) this.repeated.add(equal);
    return equal !== undefined;
  }
}
