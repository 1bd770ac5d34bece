// Putting values that are defined in several places back into SSA form.
import type { Site } from "../../../debug-tables.ts";
import { append, graphOf, type Graph } from "../../lir/blocks.ts";
import type { Block, LirFunction, Node, Range, ValueType } from "../../lir/lir.ts";
import { constant, phi } from "../../lir/nodes.ts";

/** What the phis of a variable are to be like. */
interface Likeness {
  readonly type: ValueType | undefined;
  readonly site: Site;
  readonly range?: Range;
}

export interface Variable {
  atStart(block: Block): Node;
  atEnd(block: Block): Node;
}

/** Makes phis at iterated dominance frontiers, but only those that a lookup comes to. */
export class Variables {
  private readonly frontiers = new Map<Block, Block[]>();
  private readonly phis = new Map<Block, Node[]>();
  private readonly unfinished: (() => void)[] = [];

  constructor(private readonly graph: Graph) {
    for (const block of graph.order) {
      if (block.predecessors.length < 2) continue;
      const dominator = graph.parentOf(block);
      for (let from of block.predecessors) {
        for (
          ;
          from !== dominator && this.frontiers.get(from)?.at(-1) !== block;
          from = graph.parentOf(from)
        ) {
          append(this.frontiers, from, block);
        }
      }
    }
  }

  /** `definitions` holds the value at the end of each block that sets it. */
  declare({ type, site, range }: Likeness, definitions: ReadonlyMap<Block, Node>): Variable {
    const joins = new Set<Block>();
    for (const block of definitions.keys())
      for (const join of this.frontiers.get(block) ?? []) joins.add(join);
    for (const block of joins) for (const join of this.frontiers.get(block) ?? []) joins.add(join);
    const starts = new Map<Block, Node>([[this.graph.order[0], constant(type!, 0)]]);

    const atEnd = (block: Block): Node => definitions.get(block) ?? atStart(block);
    const atStart = (block: Block): Node => {
      const passed: Block[] = [];
      let value = starts.get(block);
      while (value === undefined) {
        passed.push(block);
        if (joins.has(block)) {
          const merged = (value = phi(type, [], site, range));
          const { predecessors } = block;
          append(this.phis, block, merged);
          this.unfinished.push(() => (merged.args = predecessors.map(atEnd)));
        } else {
          block = this.graph.parentOf(block);
          value = definitions.get(block) ?? starts.get(block);
        }
      }
      for (const each of passed) starts.set(each, value);
      return value;
    };
    return { atStart, atEnd };
  }

  /** Completes the phis, and puts them in their blocks. */
  finish(): void {
    for (const complete of this.unfinished) complete();
    for (const [block, phis] of this.phis) block.nodes = phis.concat(block.nodes);
  }
}

/** For each value that was copied, the blocks that now define it, its own among them. */
export class Copies extends Map<Node, Map<Block, Node>> {
  record(original: Node, home: Block, copy: Node, copyHome: Block): void {
    if (original.type === undefined) return;
    if (!this.has(original)) this.set(original, new Map([[home, original]]));
    this.get(original)!.set(copyHome, copy);
  }

  /** Turns each use of an original to whichever copies reach it. */
  repair(fn: LirFunction): void {
    const variables = new Variables(graphOf(fn));
    const declared = new Map<Node, Variable>();
    const mend = (args: Node[], blockOf: (index: number) => Block): void => {
      for (let index = 0; index < args.length; index++) {
        const original = args[index];
        const definitions = this.get(original);
        if (definitions === undefined) continue;
        if (!declared.has(original)) declared.set(original, variables.declare(original, definitions));
        args[index] = declared.get(original)!.atEnd(blockOf(index));
      }
    };
    for (const block of fn.blocks) {
      const here = (): Block => block;
      const edge = (index: number): Block => block.predecessors[index];
      for (const node of block.nodes) mend(node.args, node.op === "phi" ? edge : here);
      mend(block.exit.args, here);
    }
    variables.finish();
  }
}
