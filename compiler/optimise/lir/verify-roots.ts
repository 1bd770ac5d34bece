// Checks that the collector can find whatever the code goes on to use. It sees only the values that are live, and two
// kinds of address are not enough for it: a `derived` one needs the reference that it was computed from, and
// `elements` from which references are still to be loaded need their array.
import type { Block, LirFunction, Node } from "./lir.ts";
import { append } from "./blocks.ts";
import { isReference } from "./nodes.ts";

/** Before the node at `index`. The exit comes after all the nodes. */
interface Position {
  readonly block: Block;
  readonly index: number;
}

const endOf = (block: Block): Position => ({ block, index: block.nodes.length });

/** The references that an address is an offset from. */
function basesOf(address: Node): Node[] {
  const parts = new Set([address]);
  for (const { op, args } of parts) {
    if (op === "i32.add") parts.add(args[0]).add(args[1]);
    if (op === "i32.sub") parts.add(args[0]);
  }
  return [...parts].filter(isReference);
}

/** What must be live with an address. An address that is a phi needs all that any of its arguments do. */
function holdersOf(address: Node, loadsReferences: boolean): Set<Node> {
  const holders = new Set<Node>();
  const sources = new Set([address]);
  for (const { op, type, args } of sources) {
    if (type === "elements" && op === "load" && loadsReferences) holders.add(args[0]);
    if (op !== "phi" || (type !== "derived" && type !== "elements")) continue;
    for (const base of args.flatMap(basesOf)) {
      sources.add(base);
      if (type === "derived" && base.type !== "derived") holders.add(base);
    }
  }
  return holders;
}

class Liveness {
  private readonly uses = new Map<Node, Position[]>();
  private readonly phisOf = new Map<Node, Node[]>();
  private readonly kept = new Map<Node, Set<Node>>();

  constructor(
    fn: LirFunction,
    private readonly mayCollect: (node: Node) => boolean,
  ) {
    for (const block of fn.blocks) {
      block.nodes.forEach((node, index) => {
        node.args.forEach((arg, position) => {
          append(this.uses, arg, node.op === "phi" ? endOf(block.predecessors[position]) : { block, index });
          if (node.op === "phi") append(this.phisOf, arg, node);
        });
      });
      for (const arg of block.exit.args) append(this.uses, arg, endOf(block));
    }
  }

  /** The nodes that may collect on the way from a value's definition to any of these uses. */
  collectionsBefore(uses: readonly Position[], value: Node): Set<Node> {
    const collections = new Set<Node>();
    const passed = new Set<Node | Block>([value]);
    const pending = [...uses];
    for (const { block, index: start } of pending) {
      let index = start;
      for (; index > 0 && !passed.has(block.nodes[index - 1]); index--) {
        const node = block.nodes[index - 1];
        passed.add(node);
        if (this.mayCollect(node)) collections.add(node);
      }
      if (index > 0 || passed.has(block)) continue;
      passed.add(block);
      for (const from of block.predecessors) pending.push(endOf(from));
    }
    return collections;
  }

  /** The nodes that may collect while a value is live, itself or as a phi that it flows to. */
  collectionsThatKeep(value: Node): ReadonlySet<Node> {
    let kept = this.kept.get(value);
    if (kept) return kept;
    this.kept.set(value, (kept = new Set()));
    const names = new Set([value]);
    for (const name of names) {
      for (const phi of this.phisOf.get(name) ?? []) names.add(phi);
      for (const node of this.collectionsBefore(this.uses.get(name) ?? [], name)) kept.add(node);
    }
    return kept;
  }
}

/** Gives the first fault. */
export function findLostReference(fn: LirFunction, mayCollect: (node: Node) => boolean): string | undefined {
  const accesses = new Map<Node, Position[]>();
  for (const block of fn.blocks) {
    block.nodes.forEach(({ op, type, args }, index) => {
      if (op !== "load" && op !== "store") return;
      for (const base of basesOf(args[0])) {
        if (base.type === "derived" || (base.type === "elements" && type === "ref"))
          append(accesses, base, { block, index });
      }
    });
  }
  if (accesses.size === 0 || !fn.blocks.some(({ nodes }) => nodes.some(mayCollect))) return undefined;

  const liveness = new Liveness(fn, mayCollect);
  for (const [address, positions] of accesses) {
    const loadsReferences = positions.some(({ block, index }) => block.nodes[index].type === "ref");
    const collections = [...liveness.collectionsBefore(positions, address)];
    for (const holder of collections.length > 0 ? holdersOf(address, loadsReferences) : []) {
      // Such an array lies in the image.
      if (!isReference(holder)) continue;
      const lostAt = collections.find((node) => !liveness.collectionsThatKeep(holder).has(node));
      if (lostAt)
        return `the ${lostAt.op} of ${lostAt.site.file}:${lostAt.site.line} may collect, and no ${holder.type} is kept for the ${address.type} ${address.op} that is used after it`;
    }
  }
  return undefined;
}
