// Putting values that are defined in several places back into SSA form.
import type { Site } from "../../../linker/object.ts";
import { union } from "../../analysis/ranges/range.ts";
import { Definitions } from "../../graph/definitions.ts";
import { append, graphOf, predecessorsOf, type Graph } from "../lir/blocks.ts";
import type { Block, LirFunction, Node, Range, ValueType } from "../lir/lir.ts";
import { constant, phi } from "../lir/nodes.ts";
import { rangeOf } from "./ranges.ts";

/** The type, site and range for the phis of a variable. */
interface PhiTemplate {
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
  private readonly definitions: Definitions<Block>;
  private readonly phis = new Map<Block, Node[]>();
  private readonly unfinished: (() => void)[] = [];

  constructor(graph: Graph) {
    this.definitions = new Definitions(graph, predecessorsOf);
  }

  /** `values` holds the value at the end of each block that sets it. */
  declare({ type, site, range }: PhiTemplate, values: ReadonlyMap<Block, Node>): Variable {
    const originOf = this.definitions.originsOf(values.keys());
    const merges = new Map<Block, Node>();
    const atEnd = (block: Block): Node => values.get(block) ?? atStart(block);
    const atStart = (start: Block): Node => {
      const origin = originOf(start);
      if (origin === undefined) return constant(type!, 0);
      const { block, isJoin } = origin;
      if (isJoin && !merges.has(block)) {
        const merged = phi(type, [], site, range);
        merges.set(block, merged);
        append(this.phis, block, merged);
        this.unfinished.push(() => (merged.args = block.predecessors.map(atEnd)));
      }
      return (isJoin ? merges : values).get(block)!;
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

  /** For a copy that was folded as it was made, perhaps to a constant or to a value from before `copyHome`. */
  recordFolded(original: Node, home: Block, value: Node, copyHome: Block): void {
    // An earlier value may itself have copies, and as a phi's argument it is repaired too.
    const isEarlier = value.op !== "const" && !copyHome.nodes.includes(value);
    if (isEarlier) copyHome.nodes.unshift(phi(value.type, [value], value.site));
    this.record(original, home, isEarlier ? copyHome.nodes[0] : value, copyHome);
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
        if (!declared.has(original)) {
          // More may be known of one copy than of another, as of a loop that has been given guards.
          const range = original.range && [...definitions.values()].map(rangeOf).reduce(union);
          declared.set(
            original,
            variables.declare({ type: original.type, site: original.site, range }, definitions),
          );
        }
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
