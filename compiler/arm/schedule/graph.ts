// The dependence graph of a superblock: a run of blocks that is entered only at its top.
//
// Its edges say what must come first whichever registers are used. That one value must leave a register before
// another takes it is not among them, as the scheduler may find the second another register.
import { type CodeBlock, type Line, isCall, isReturn, written } from "../finish/code.ts";
import { type Cpu, SP } from "../isa/index.ts";
import { numberOf } from "../registers.ts";
import { type BlockEffects, type Effects, FLAGS, REGISTERS, exitReads } from "./effects.ts";
import { type Access, accessOf, isNear, mayOverlap } from "./memory.ts";
import { type Timing, earlyOperands, timingOf } from "./timing.ts";

/** No instruction passes as many others as this, which keeps the work linear. */
export const WINDOW = 32;

/** A value's stay in a register. */
export interface Life {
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
  /** The lives that it reads or updates, and those that it starts, by the register that they were given at first. */
  readonly uses = new Map<number, Life>();
  readonly starts = new Map<number, Life>();
  readonly successors: { readonly node: Node; readonly delay: number }[] = [];
  /** How many of its predecessors are still to be scheduled, and the cycle that the others let it start in. */
  pending = 0;
  earliest = 0;
  /** The longest path from its start to the end of the superblock, in cycles. */
  height = 0;
  /** Nothing passes it, in either direction. */
  isBarrier = false;
  /** Whether it is a branch that may well leave, and so make what follows it needless. */
  mayLeave = false;
  access: Access | undefined = undefined;
  /** The last way out that must come before it. */
  guard: Node | undefined = undefined;

  /** Without a line, it is the end of a block. */
  constructor(
    readonly position: number,
    readonly line: Line | undefined,
    readonly timing: Timing,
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
  return line.volatile || written(line).includes(SP) || /^(v?push|v?pop|udf)$/.test(line.mnemonic);
}

class GraphBuilder implements Graph {
  readonly nodes: Node[] = [];
  readonly lives: Life[][] = REGISTERS.map(() => []);
  private lastExit: Node | undefined;
  private storesSinceExit: Node[] = [];

  constructor(private readonly cpu: Cpu) {}

  private add(line: Line | undefined, timing: Timing): Node {
    const node = new Node(this.nodes.length, line, timing);
    this.nodes.push(node);
    return node;
  }

  private start(register: number, node: Node, first: Node | undefined): Life {
    const life: Life = {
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
    return life;
  }

  /** `slack` is how many cycles before its latency is over the node may start. */
  private use(node: Node, register: number, slack: number): Life {
    const life = this.lives[register].at(-1) ?? this.start(register, node, undefined);
    if (node.uses.has(register)) return life;
    node.uses.set(register, life);
    if (life.writer) order(life.writer, node, Math.max(0, life.latency - slack));
    life.readers.push(node);
    life.last = node;
    life.pending++;
    return life;
  }

  /** Stores stay on their side of a way out, and so do the loads that it may keep from a bad address. */
  private leaveAt(node: Node): void {
    order(this.lastExit, node);
    for (const store of this.storesSinceExit) order(store, node);
    [this.lastExit, this.storesSinceExit] = [node, []];
  }

  private orderAccess(node: Node, access: Access): void {
    const isSafe = !access.isStore && access.base.register === SP;
    node.guard = isSafe ? undefined : this.lastExit;
    for (let at = node.position - 1; at >= Math.max(0, node.position - WINDOW); at--) {
      const earlier = this.nodes[at];
      if (earlier.access === undefined) continue;
      if ((access.isStore || earlier.access.isStore) && mayOverlap(access, earlier.access))
        order(earlier, node);
      if (!access.isStore && earlier.line!.condition === "al" && isNear(access, earlier.access))
        node.guard = earlier.guard;
    }
    order(node.guard, node);
    if (access.isStore) this.storesSinceExit.push(node);
  }

  addLine(line: Line, effects: Effects): void {
    const node = this.add(line, timingOf(line, this.cpu));
    const early = earlyOperands(line, this.cpu);
    for (const register of effects.reads) this.use(node, register, early.includes(register) ? -1 : 0);
    node.access = accessOf(line, node.uses);
    for (const register of effects.updates) {
      const life = this.use(node, register, 0);
      for (const reader of life.readers) order(reader, node);
      [life.writer, life.readers] = [node, []];
      life.latency = register === node.access?.base.register ? 1 : node.timing[1];
    }
    for (const register of effects.writes) node.starts.set(register, this.start(register, node, node));

    node.isBarrier = isBarrier(line);
    node.mayLeave = isReturn(line);
    const leaves = node.isBarrier || isWayOut(line);
    const isFixed = leaves || /^(v?(ld|st)m|(ld|st)rd)/.test(line.mnemonic);
    if (isFixed) for (const life of [...node.uses.values(), ...node.starts.values()]) life.isFixed = true;
    for (const operand of line.operands) {
      if (operand.kind !== "single") continue;
      for (const life of [node.uses.get(numberOf(operand)), node.starts.get(numberOf(operand))])
        if (life) life.isSingle = true;
    }
    if (leaves) this.leaveAt(node);
    else if (node.access) this.orderAccess(node, node.access);
  }

  /** The end of a block, from which the superblock goes on to `next`, if it does. */
  addExit(
    block: CodeBlock,
    next: CodeBlock | undefined,
    effects: ReadonlyMap<CodeBlock, BlockEffects>,
  ): void {
    const node = this.add(undefined, [1, 1]);
    for (const register of exitReads(block)) this.use(node, register, 0).isFixed = true;
    for (const target of block.successors) {
      if (target === next) continue;
      const { live } = effects.get(target)!;
      for (const register of REGISTERS) if (live[register]) this.use(node, register, Infinity).isFixed = true;
      node.mayLeave ||= !target.cold;
    }
    node.isBarrier = next === undefined;
    this.leaveAt(node);
  }
}

export function buildGraph(
  superblock: readonly CodeBlock[],
  effects: ReadonlyMap<CodeBlock, BlockEffects>,
  cpu: Cpu,
): Graph {
  const graph = new GraphBuilder(cpu);
  superblock.forEach((block, index) => {
    effects.get(block)!.lines.forEach((each, at) => graph.addLine(block.lines[at], each));
    graph.addExit(block, superblock.at(index + 1), effects);
  });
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
