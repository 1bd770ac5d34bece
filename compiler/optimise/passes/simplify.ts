// Folds constants and algebra, gives equal values one node, and drops tests that a dominating one has made.
import { tidy } from "./tidy.ts";
import { removeDeadCode } from "./dead-code.ts";
import { union } from "../../analysis/ranges/range.ts";
import { append, graphOf, type Graph, keepOnlyEdge, Replacements } from "../lir/blocks.ts";
import type { Block, Exit, LirFunction, LirProgram, Node } from "../lir/lir.ts";
import { call, constant, int, isPure, valueOf, type Access } from "../lir/nodes.ts";
import { excludesZero, rangeOf } from "../analysis/ranges.ts";
import type { Context } from "../context.ts";
import { Builder } from "../fold/builder.ts";
import { isTagging } from "../fold/tags.ts";

/** How many earlier uses of a value are searched for an equal node. It keeps the pass linear. */
const MAX_CANDIDATES = 32;
const MAX_ROUNDS = 4;
const COMMUTING = new Set([
  "i32.add",
  "i32.mul",
  "i32.and",
  "i32.or",
  "i32.xor",
  "i32.eq",
  "i32.ne",
  "f64.add",
  "f64.mul",
]);

function areEqual(a: Node, b: Node): boolean {
  if (a.op !== b.op) return false;
  if (a.op === "load" && b.op === "load") {
    if (a.offset !== b.offset || a.width !== b.width || a.region !== b.region) return false;
  }
  if (a.args.every((arg, index) => arg === b.args[index])) return true;
  return a.args[0] === b.args[1] && a.args[1] === b.args[0] && COMMUTING.has(a.op);
}

/** The value of a load from the constant part of the image. */
function readImage({ args: [address], width, type }: Access, program: LirProgram): Node | undefined {
  const { data, dataStart, mutableDataEnd } = program;
  if (address.op !== "const" || address.value < mutableDataEnd) return undefined;
  const offset = address.value - dataStart;
  if (offset + 8 > data.length) return undefined;
  const view = new DataView(data.buffer, data.byteOffset);
  if (width === "word") return int(view.getInt32(offset, true));
  if (width === "u16") return int(view.getUint16(offset, true));
  // A constant does not keep the bits of a NaN, which may stand for undefined.
  const value = width === "f64" ? view.getFloat64(offset, true) : NaN;
  return Number.isNaN(value) ? undefined : constant(type!, value);
}

/** Strips a condition of its negations. */
function plainCondition(condition: Node): [tested: Node, sense: boolean] {
  if (condition.op === "i32.ne" && condition.args[1] === int(0)) return plainCondition(condition.args[0]);
  if (condition.op !== "i32.eqz") return [condition, true];
  const [tested, sense] = plainCondition(condition.args[0]);
  return [tested, !sense];
}

class Simplifier extends Builder {
  private readonly graph: Graph;
  private readonly replacements = new Replacements();
  private readonly users = new Map<Node, { node: Node; block: Block }[]>();
  private readonly tests = new Map<Node, { truth: boolean; block: Block }[]>();
  private block: Block;
  /** Whether an edge or a loop's phi went, after which another round may find more. */
  private unsettled = false;

  constructor(
    private readonly fn: LirFunction,
    private readonly context: Context,
  ) {
    super(fn.site);
    this.graph = graphOf(fn);
    this.block = fn.blocks[0];
  }

  run(): boolean {
    for (const block of this.graph.order) {
      const index = this.graph.indexOf(block);
      if (index === 0 || block.predecessors.some((from) => this.graph.indexOf(from) < index))
        this.visit(block);
      else {
        block.nodes = [];
        keepOnlyEdge(block, undefined);
      }
    }
    let late = false;
    for (const block of this.graph.order) {
      for (const node of block.nodes) {
        if (node.op !== "phi") break;
        if (this.dropIfTrivial(node)) late = true;
      }
    }
    if (late) this.replacements.applyTo(this.fn);
    return late || this.unsettled;
  }

  protected override place(node: Node): Node {
    const isFixed = node.op === "load" && node.region.immutable && !node.region.volatile;
    if (!isFixed && !isPure(node)) return super.place(node);
    return (isFixed && readImage(node, this.context.program)) || this.findEqual(node) || super.place(node);
  }

  /** Failing that, it remembers the node. */
  private findEqual(node: Node): Node | undefined {
    for (const arg of node.args) {
      const users = this.users.get(arg) ?? [];
      for (let index = users.length - 1; index >= 0 && index >= users.length - MAX_CANDIDATES; index--) {
        const other = users[index];
        if (node.op === "phi" && other.block !== this.block) break;
        if (areEqual(node, other.node) && this.graph.dominates(other.block, this.block)) return other.node;
      }
      if (!COMMUTING.has(node.op) || node.args[1].op === "const") break;
    }
    if (node.args.length > 0) append(this.users, node.args[0], { node, block: this.block });
    return undefined;
  }

  private dropIfTrivial(phi: Node): boolean {
    this.replacements.resolveAll(phi.args);
    let only: Node | undefined;
    for (const arg of phi.args) if (arg !== phi) only = only === undefined || only === arg ? arg : phi;
    if (only === undefined || only === phi) return false;
    this.replacements.set(phi, only);
    return true;
  }

  private visit(block: Block): void {
    this.block = block;
    const old = block.nodes;
    this.nodes = block.nodes = [];
    const [from] = block.predecessors;
    if (block.predecessors.length === 1 && from.exit.op === "branch") {
      this.learn(from.exit.args[0], from.exit.targets[0] === block);
    }
    for (const node of old) {
      this.site = node.site;
      if (!this.visitNode(node)) {
        if (block.exit.op !== "unreachable") this.unsettled = true;
        keepOnlyEdge(block, undefined);
        return;
      }
    }
    this.replacements.resolveAll(block.exit.args);
    this.visitExit(block.exit);
  }

  /** Says whether what follows the node can run. */
  private visitNode(node: Node): boolean {
    if (node.op === "phi") {
      if (this.dropIfTrivial(node)) return true;
      const equal = this.findEqual(node);
      if (equal) {
        equal.range = equal.range && node.range && union(equal.range, node.range);
        this.replacements.set(node, equal);
      } else this.nodes.push(node);
      return true;
    }
    this.replacements.resolveAll(node.args);
    if (node.op === "check") {
      const truth = this.truthOf(node.args[0]);
      if (truth === undefined) this.learn(node.args[0], true);
      if (truth !== true) this.nodes.push(truth === false ? call(node.failure, [], node.site) : node);
      return truth !== false;
    }
    if (node.op === "keepAlive" && node.args[0].op === "const") return true;
    const value = this.add(node);
    if (value !== node && node.type !== undefined) this.replacements.set(node, value);
    return node.op !== "call" || this.context.effects.returns(node.callee);
  }

  private visitExit(exit: Exit): void {
    let taken: Block | undefined;
    if (exit.op === "branch") {
      const [tested, sense] = plainCondition(exit.args[0]);
      exit.args[0] = tested;
      if (!sense) exit.targets.reverse();
      const truth = this.truthOf(tested);
      if (truth !== undefined) taken = exit.targets[truth ? 0 : 1];
    } else if (exit.op === "switch") {
      const value = valueOf(exit.args[0]);
      if (value !== undefined) taken = exit.targets[exit.table[value] ?? exit.targets.length - 1];
    }
    if (taken) {
      keepOnlyEdge(this.block, taken);
      this.unsettled = true;
    }
  }

  private learn(condition: Node, truth: boolean): void {
    const [tested, sense] = plainCondition(condition);
    append(this.tests, tested, { truth: truth === sense, block: this.block });
  }

  private truthOf(condition: Node): boolean | undefined {
    if (isTagging(condition)) return true;
    const [tested, sense] = plainCondition(condition);
    if (tested === int(0)) return !sense;
    if (excludesZero(rangeOf(tested))) return sense;
    const test = this.tests
      .get(tested)
      ?.slice(-MAX_CANDIDATES)
      .findLast(({ block }) => this.graph.dominates(block, this.block));
    return test && test.truth === sense;
  }
}

/** Assumes a tidy graph, and leaves one, with no dead code. */
export function simplify(fn: LirFunction, context: Context): void {
  for (let round = 0, unsettled = true; unsettled && round < MAX_ROUNDS; round++) {
    unsettled = new Simplifier(fn, context).run();
    removeDeadCode(fn);
    tidy(fn);
  }
}
