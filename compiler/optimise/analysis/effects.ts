// What each function may do to memory, and the order of the call graph.
import type { LirFunction, Node, Region } from "../lir/lir.ts";

/** A set of regions. Each has two bits: one for itself, and the next for any region within it. */
export type RegionSet = bigint;
const NOTHING: RegionSet = 0n;
const EVERYTHING: RegionSet = -1n;
/** Stands for every region that assembly, C or a device may touch. */
const NATIVE: RegionSet = 1n;

interface RegionBits {
  readonly own: RegionSet;
  readonly written: RegionSet;
  readonly changedBy: RegionSet;
}

interface Summary {
  readonly writes: RegionSet;
  readonly allocates: boolean;
  readonly returns: boolean;
  readonly mayPanic: boolean;
}

export function calleeOf(node: Node): LirFunction | undefined {
  return node.op === "call" || node.op === "character"
    ? node.callee
    : node.op === "check"
      ? node.failure
      : undefined;
}

export function calleesOf(fn: LirFunction): LirFunction[] {
  const callees = new Set<LirFunction>();
  for (const block of fn.blocks) {
    for (const node of block.nodes) {
      const callee = calleeOf(node);
      if (callee) callees.add(callee);
    }
  }
  return [...callees];
}

/** Tarjan's algorithm: what the roots reach, in groups that call each other, each after those that it calls. */
export function callGroups(roots: readonly LirFunction[]): LirFunction[][] {
  const groups: LirFunction[][] = [];
  const open: LirFunction[] = [];
  /** A function's place in `open`, or Infinity once it is in a group. */
  const places = new Map<LirFunction, number>();
  const path: { place: number; lowest: number; pending: LirFunction[] }[] = [];
  path.push({ place: -1, lowest: -1, pending: roots.toReversed() });
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const next = top.pending.pop();
    if (next === undefined) {
      path.pop();
      if (top.place < 0) break;
      if (top.lowest === top.place) {
        groups.push(open.splice(top.place).reverse());
        for (const fn of groups.at(-1)!) places.set(fn, Infinity);
      } else path.at(-1)!.lowest = Math.min(path.at(-1)!.lowest, top.lowest);
    } else if (places.has(next)) top.lowest = Math.min(top.lowest, places.get(next)!);
    else {
      places.set(next, open.length);
      path.push({ place: open.length, lowest: open.length, pending: calleesOf(next) });
      open.push(next);
    }
  }
  return groups;
}

export const isRecursive = (group: readonly LirFunction[]): boolean =>
  group.length > 1 || calleesOf(group[0]).includes(group[0]);

export class Effects {
  private readonly bits = new Map<Region, RegionBits>();
  private readonly summaries = new Map<LirFunction, Summary>();

  constructor(private readonly allocator: LirFunction) {}

  private bitsOf(region: Region): RegionBits {
    let bits = this.bits.get(region);
    if (bits === undefined) {
      const outer = region.within ? this.bitsOf(region.within).own : NOTHING;
      const own = 2n << BigInt(2 * this.bits.size);
      const changedBy = own | (own << 1n) | outer | (region.native ? NATIVE : NOTHING);
      this.bits.set(region, (bits = { own, written: own | (outer << 1n), changedBy }));
    }
    return bits;
  }

  /** The regions that a node may change, other than by filling in a new block. */
  writesOf(node: Node): RegionSet {
    switch (node.op) {
      case "load":
        // What a device's register says may be that it has written to memory.
        return node.region.volatile ? NATIVE : NOTHING;
      case "store":
        if (node.region.volatile) return NATIVE;
        return node.initial ? NOTHING : this.bitsOf(node.region).written;
      case "call": {
        const summary = this.summaries.get(node.callee);
        const writes = summary === undefined ? EVERYTHING : summary.returns ? summary.writes : NOTHING;
        const changed = node.changesOnly?.filter((region) => this.changes(writes, region));
        return changed?.reduce((all, region) => all | this.bitsOf(region).written, NOTHING) ?? writes;
      }
      case "native":
        return node.reenters ? EVERYTHING : NATIVE;
      default:
        return NOTHING;
    }
  }

  /** Whether writes to those regions may change a load from this one. */
  changes(writes: RegionSet, region: Region): boolean {
    return writes !== NOTHING && !region.immutable && (writes & this.bitsOf(region).changedBy) !== NOTHING;
  }

  /** Whether a node may do what can be seen from outside the program. */
  reachesDevices(node: Node): boolean {
    return (this.writesOf(node) & NATIVE) !== NOTHING;
  }

  allocates(node: Node): boolean {
    switch (node.op) {
      case "allocate":
      case "character":
      case "tagInt":
      case "tagDouble":
        return true;
      case "call":
        return node.callee === this.allocator || (this.summaries.get(node.callee)?.allocates ?? true);
      case "native":
        return node.reenters;
      default:
        return false;
    }
  }

  /** Whether a node may end the program, for a reason other than a lack of memory. */
  mayPanic(node: Node): boolean {
    if (node.op !== "call") return node.op === "check";
    return node.callee !== this.allocator && (this.summaries.get(node.callee)?.mayPanic ?? true);
  }

  returns(fn: LirFunction): boolean {
    return this.summaries.get(fn)?.returns ?? true;
  }

  /** Sums up a group of functions that call each other. Those that they call besides must be summed up already. */
  summarise(group: readonly LirFunction[]): void {
    const members = new Set(group);
    let writes = NOTHING;
    let allocates = false;
    for (const fn of group) {
      for (const block of fn.blocks) {
        // No caller lives to see what such a block does.
        if (block.exit.op === "unreachable") continue;
        for (const node of block.nodes) {
          if (node.op === "call" && members.has(node.callee)) continue;
          allocates ||= this.allocates(node);
          if (node.op === "store" && node.args[0].op === "allocate") continue;
          const written = this.writesOf(node);
          if (written !== NOTHING) writes |= written;
        }
      }
    }
    allocates ||= members.has(this.allocator);
    const mayPanic = group.some(({ blocks }) =>
      blocks.some(
        ({ nodes, exit }) => exit.op === "unreachable" || nodes.some((node) => this.mayPanic(node)),
      ),
    );
    for (const fn of group) {
      const returns = fn.blocks.some((block) => block.exit.op === "return");
      this.summaries.set(fn, { writes, allocates, returns, mayPanic });
    }
  }
}
