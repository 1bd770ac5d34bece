// The dependence graph of a trace.
//
// Its edges say what must come first whichever registers are used. That one value must leave a register before
// another takes it is not among them, as the scheduler may find the second another register.
import { type CodeBlock, type Line, isCall, isReturn, movesStack } from "../finish/code.ts";
import { type Cpu, SP } from "../isa/index.ts";
import { numberOf } from "../registers.ts";
import { type BlockEffects, type Effects, FLAGS, REGISTERS, changedBy, exitReads } from "./effects.ts";
import { type Access, accessOf, isNear, isStore, mayOverlap } from "./memory.ts";
import { type Timing, earlyOperands, timingOf } from "./timing.ts";
import { type Step, dominates } from "./traces.ts";

/** No instruction passes as many others as this, which keeps the work linear. */
export const WINDOW = 32;

/** A value's stay in a register. */
export interface Life {
  /** Where the allocator put it, and where it is now. */
  readonly given: number;
  register: number;
  /** The node that writes it first, unless it comes from outside. */
  readonly first: Node | undefined;
  last: Node;
  isBegun: boolean;
  /** How many of the nodes that mention it are still to be scheduled. */
  pending: number;
  /** Whether code outside, or an instruction's form, wants it in this very register. */
  isFixed: boolean;
  /** Whether it is used as a single, which only the lower doubles have. */
  isSingle: boolean;
  /** While the graph is built: the latest node to write it, how long that takes, and those that have read it since. */
  writer: Node | undefined;
  latency: number;
  readers: Node[];
}

export class Node {
  /** The lives that it reads or updates, and those that it starts. */
  readonly uses: Life[] = [];
  readonly starts: Life[] = [];
  readonly successors: { readonly node: Node; readonly delay: number }[] = [];
  /** How many of its predecessors are still to be scheduled, and the cycle that the others let it start in. */
  pending = 0;
  earliest = 0;
  /** The longest path from its start to the end of the trace, in cycles. */
  height = 0;
  /** Nothing passes it, in either direction. */
  isBarrier = false;
  /** Whether it is a branch that may well leave, and so make what follows it needless. */
  mayLeave = false;
  /** Whether it ends a block before a join. Nothing may be put off until after that. */
  isJoin = false;
  access: Access | undefined = undefined;
  /** Of an access: the last way out that may be there to keep it from a bad address. */
  guard: Node | undefined = undefined;

  /** Without a line, it is the end of a block. */
  constructor(
    readonly position: number,
    readonly line: Line | undefined,
    readonly timing: Timing,
    readonly step: Step,
  ) {}
}

export interface Graph {
  readonly nodes: readonly Node[];
  /** By register, in order. */
  readonly lives: readonly Life[][];
}

function order(before: Node | undefined, node: Node, delay = 0): void {
  if (before === undefined || before === node) return;
  before.successors.push({ node, delay });
  node.pending++;
}

const isWayOut = (line: Line): boolean => line.condition !== "al" && (isCall(line) || isReturn(line));

/** Calls and returns, changes to the frame, and accesses that a device, an interrupt or a debugger may see. */
function isBarrier(line: Line): boolean {
  if (isCall(line) || isReturn(line)) return line.condition === "al";
  return line.volatile || movesStack(line) || line.mnemonic === "udf";
}

class GraphBuilder implements Graph {
  readonly nodes: Node[] = [];
  readonly lives: Life[][] = REGISTERS.map(() => []);
  private lastExit: Node | undefined;
  private storesSinceExit: Node[] = [];
  /** The guard for a load that comes now, and as it was at the end of each block. */
  private guard: Node | undefined;
  private readonly guards = new Map<Step, Node | undefined>();
  /** The last join whose arms may have changed memory. */
  private fence: Node | undefined;

  constructor(
    private readonly effects: ReadonlyMap<CodeBlock, BlockEffects>,
    private readonly cpu: Cpu,
  ) {}

  private add(line: Line | undefined, timing: Timing, step: Step): Node {
    const node = new Node(this.nodes.length, line, timing, step);
    this.nodes.push(node);
    return node;
  }

  private start(register: number, node: Node, first: Node | undefined): Life {
    const life: Life = {
      given: register,
      register,
      first,
      last: node,
      isBegun: !first,
      pending: first ? 1 : 0,
      isFixed: !first || register >= FLAGS,
      isSingle: false,
      writer: first,
      latency: node.timing[1],
      readers: [],
    };
    this.lives[register].push(life);
    first?.starts.push(life);
    return life;
  }

  /** `slack` is how many cycles before its latency is over the node may start. */
  private use(node: Node, register: number, slack: number): Life {
    const life = this.lives[register].at(-1) ?? this.start(register, node, undefined);
    if (life.last === node && life.pending > 0) return life;
    node.uses.push(life);
    if (life.writer) order(life.writer, node, Math.max(0, life.latency - slack));
    life.readers.push(node);
    life.last = node;
    life.pending++;
    return life;
  }

  private update(node: Node, register: number, latency: number): Life {
    const life = this.use(node, register, node.line ? 0 : Infinity);
    for (const reader of life.readers) order(reader, node);
    return Object.assign(life, { writer: node, latency, readers: [] });
  }

  /** Stores stay on their side of a way out. */
  private leaveAt(node: Node): void {
    order(this.lastExit, node);
    for (const store of this.storesSinceExit) order(store, node);
    [this.lastExit, this.guard, this.storesSinceExit] = [node, node, []];
  }

  private orderAccess(node: Node, access: Access): void {
    node.guard = access.base.register === SP ? undefined : this.guard;
    for (let at = node.position - 1; at >= Math.max(0, node.position - WINDOW); at--) {
      const earlier = this.nodes[at];
      if (earlier.access === undefined) continue;
      if ((access.isStore || earlier.access.isStore) && mayOverlap(access, earlier.access))
        order(earlier, node);
      if (
        earlier.line!.condition === "al" &&
        isNear(access, earlier.access) &&
        dominates(earlier.step, node.step)
      )
        node.guard = earlier.guard;
    }
    order(access.isStore ? this.lastExit : node.guard, node);
    order(this.fence, node);
    if (access.isStore) this.storesSinceExit.push(node);
  }

  private addLine(line: Line, effects: Effects, step: Step): void {
    const node = this.add(line, timingOf(line, this.cpu), step);
    const early = earlyOperands(line, this.cpu);
    for (const register of effects.reads) this.use(node, register, early.includes(register) ? -1 : 0);
    node.access = accessOf(line, (register) => this.lives[register].at(-1)!);
    for (const register of effects.updates)
      this.update(node, register, register === node.access?.base.register ? 1 : node.timing[1]);
    for (const register of effects.writes) this.start(register, node, node);

    node.isBarrier = isBarrier(line);
    node.mayLeave = isReturn(line);
    const leaves = node.isBarrier || isWayOut(line);
    const isFixed = leaves || /^(v?(ld|st)m|(ld|st)rd)/.test(line.mnemonic);
    for (const life of node.uses.concat(node.starts)) {
      life.isFixed ||= isFixed;
      life.isSingle ||= line.operands.some((each) => each.kind === "single" && numberOf(each) === life.given);
    }
    if (leaves) this.leaveAt(node);
    else if (node.access) this.orderAccess(node, node.access);
  }

  /** What the arms do may have been done when a join is reached, so its code passes them only if that is no matter. */
  private join(node: Node, { block, parent }: Step, arms: readonly CodeBlock[]): void {
    const lines = arms.flatMap((arm) => arm.lines);
    const { live } = this.effects.get(block)!;
    for (const register of new Set(lines.flatMap(changedBy))) {
      if (live[register]) this.update(node, register, 1).isFixed = true;
      else this.start(register, node, node).isFixed = true;
    }
    node.isJoin = true;
    const staysInside = ({ successors }: CodeBlock): boolean =>
      successors.every((next) => next === block || (arms.includes(next) && next.loop === block.loop));
    // The join's loads are as safe before the arms as after them, if the arms can lead nowhere else.
    const isSure = [parent!.block, ...arms].every(staysInside) && !lines.some(isWayOut);
    if (lines.some((each) => isBarrier(each) || isStore(each))) this.fence = node;
    else if (isSure) this.guard = this.guards.get(parent!);
  }

  addStep(step: Step, next: Step | undefined): void {
    const { block } = step;
    this.effects.get(block)!.lines.forEach((each, at) => this.addLine(block.lines[at], each, step));
    const node = this.add(undefined, [1, 1], step);
    for (const register of exitReads(block)) this.use(node, register, 0).isFixed = true;
    for (const target of block.successors) {
      if (target === next?.block) continue;
      const { live } = this.effects.get(target)!;
      for (const register of REGISTERS) if (live[register]) this.use(node, register, Infinity).isFixed = true;
      node.mayLeave ||= !target.cold;
    }
    node.isBarrier = next === undefined;
    this.guards.set(step, this.guard);
    this.leaveAt(node);
    if (next?.arms) this.join(node, next, [...next.arms]);
  }
}

export function buildGraph(
  trace: readonly Step[],
  effects: ReadonlyMap<CodeBlock, BlockEffects>,
  cpu: Cpu,
): Graph {
  const graph = new GraphBuilder(effects, cpu);
  trace.forEach((step, index) => graph.addStep(step, trace.at(index + 1)));
  let highest = 0;
  for (const node of graph.nodes.toReversed()) {
    // All that follows a branch waits for it, unless there is a stall to fill.
    node.height = node.mayLeave ? highest + 1 : node.timing[1];
    for (const { node: next, delay } of node.successors)
      node.height = Math.max(node.height, next.height + delay);
    highest = Math.max(highest, node.height);
  }
  return graph;
}
