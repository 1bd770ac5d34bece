// Keeps blocks alive for a collector that sees only what is in registers and on the stack.
import { append, homesOf } from "../lir/blocks.ts";
import type { Block, LirFunction, Node } from "../lir/lir.ts";
import type { Context } from "../context.ts";
import { copyOf } from "../lir/nodes.ts";

export const keepAlive = (value: Node, { site }: Node): Node =>
  copyOf<Node>({ op: "keepAlive", type: undefined, args: [value], site });

/** The array whose store pointer an address is computed from. */
function ownerOf(address: Node): Node | undefined {
  while (address.op === "i32.add") address = address.args[0];
  return address.op === "load" && address.type === "elements" ? address.args[0] : undefined;
}

/**
 * The collector finds an array's elements only through the array, so the array must outlive every read of
 * them, however early its store pointer comes to be loaded. This runs first, while the two are still linked.
 */
export function keepOwnersAlive(fn: LirFunction): void {
  for (const { nodes } of fn.blocks) {
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index];
      const owner = node.op === "load" && node.type === "ref" && ownerOf(node.args[0]);
      if (owner) nodes.splice(++index, 0, keepAlive(owner, node));
    }
  }
}

/** Moves each `keepAlive` back to the calls before it that may collect, as it matters nowhere else. */
export function placeKeeps(fn: LirFunction, { effects }: Context): void {
  const keeps = new Map<Node, { block: Block; index: number }[]>();
  for (const block of fn.blocks) {
    block.nodes.forEach(
      (node, index) => node.op === "keepAlive" && append(keeps, node.args[0], { block, index }),
    );
  }
  if (keeps.size === 0) return;

  const keptAfter = new Map<Node, Node[]>();
  const homes = homesOf(fn);
  const collects = fn.blocks.some((block) => block.nodes.some((node) => effects.allocates(node)));
  for (const [value, places] of collects ? keeps : []) {
    const entered = new Set<Block>();
    for (const { block, index } of places) {
      let position = index - 1;
      for (; position >= 0; position--) {
        const node = block.nodes[position];
        // What lies before an earlier keep of the value is that one's to cover.
        if (node === value || (node.op === "keepAlive" && node.args[0] === value)) break;
        if (effects.allocates(node)) append(keptAfter, node, value);
      }
      if (position >= 0 || !homes.has(value)) continue;
      for (const from of block.predecessors) {
        if (!entered.has(from)) places.push({ block: from, index: from.nodes.length });
        entered.add(from);
      }
    }
  }
  for (const block of fn.blocks) {
    block.nodes = block.nodes.flatMap((node) => {
      if (node.op === "keepAlive") return [];
      return [node, ...(keptAfter.get(node) ?? []).map((value) => keepAlive(value, node))];
    });
  }
}
