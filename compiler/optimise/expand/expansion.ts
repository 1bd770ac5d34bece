// Replacing single nodes by code that may branch.
import { addBlock, branch, graphOf, jump, moveExit, Replacements } from "../lir/blocks.ts";
import type { Block, LirFunction, Node } from "../lir/lir.ts";
import { phi } from "../lir/nodes.ts";
import { intersection, rangeOf } from "../analysis/ranges.ts";
import { Builder } from "../fold/builder.ts";

/** Gives the code for a node, whose arguments are `x` and `y`, or nothing if it is to stay. */
export type Expander = (make: Expansion, x: Node, y: Node, node: Node) => Node | undefined;
export type Expanders = Partial<Record<Node["op"], Expander>>;
type Arm = () => Node;

/** Writes code at the end of a block that has no exit yet. What it writes is itself expanded. */
export class Expansion extends Builder {
  constructor(
    private readonly fn: LirFunction,
    public block: Block,
    private readonly expanders: Expanders,
    /** It runs so seldom that short code is better than quick code. */
    readonly isSeldom = false,
  ) {
    super(fn.site, block.nodes);
  }

  /** Whether a call is better here than any longer code. */
  get isCompact(): boolean {
    return this.block.cold || !!this.fn.isCompact;
  }

  enter(block: Block): void {
    this.block = block;
    this.nodes = block.nodes;
  }

  override place(node: Node): Node {
    return this.expanders[node.op]?.(this, node.args[0], node.args[1], node) ?? super.place(node);
  }

  /** Appends a node as it is. */
  keep(node: Node): Node {
    return super.place(node);
  }

  /** `condition ? whenTrue() : whenFalse()` */
  choose(condition: Node, whenTrue: Arm, whenFalse: Arm): Node {
    return this.fork([condition], whenTrue, whenFalse, false);
  }

  /** The `usual` value if all the conditions hold, and otherwise the `rare` one. */
  guarded(conditions: readonly Node[], usual: Arm, rare: Arm): Node {
    return this.fork(conditions, usual, rare, true);
  }

  private fork(conditions: readonly Node[], whenTrue: Arm, whenFalse: Arm, isRare: boolean): Node {
    if (conditions.some((each) => each.op === "const" && each.value === 0)) return whenFalse();
    const open = conditions.filter((each) => each.op !== "const");
    if (open.length === 0) return whenTrue();
    const { cold } = this.block;
    const otherwise = addBlock(this.fn, cold || isRare, this.site);
    const join = addBlock(this.fn, cold, this.site);
    for (const condition of open) {
      const next = addBlock(this.fn, cold, this.site);
      this.block.exit.site = this.site;
      branch(this.block, condition, next, otherwise);
      this.enter(next);
    }
    const first = whenTrue();
    jump(this.block, join);
    this.enter(otherwise);
    const second = whenFalse();
    jump(this.block, join);
    this.enter(join);
    return super.place(phi(first.type, [first, second], this.site));
  }
}

/** Unless the function `repeats`, only its loops run often. */
export function expandNodes(fn: LirFunction, expanders: Expanders, repeats = true): boolean {
  const replacements = new Replacements();
  const graph = repeats ? undefined : graphOf(fn);
  const seldom = new Set(graph?.order.filter((block) => !graph.loopOf(block)));
  for (const block of fn.blocks.slice()) {
    if (!block.nodes.some((node) => node.op in expanders)) continue;
    const old = block.nodes;
    const parked: Block = { ...block };
    moveExit(block, parked);
    block.nodes = [];
    const make = new Expansion(fn, block, expanders, seldom.has(block));
    for (const node of old) {
      if (node.op !== "phi") replacements.resolveAll(node.args);
      make.site = node.site;
      const value = make.place(node);
      if (value === node) continue;
      replacements.set(node, value);
      if (node.range && value.op === "phi" && value === make.nodes.at(-1) && !node.args.includes(value)) {
        value.range = intersection(node.range, rangeOf(value));
      }
    }
    moveExit(parked, make.block);
  }
  return replacements.applyTo(fn);
}
