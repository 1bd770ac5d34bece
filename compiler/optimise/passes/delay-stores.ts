// Moves the store of a double below the loads that cannot see it. The AOT step knows no regions, so its scheduler
// could not start those loads, and all that follows from them, until the double was ready to be stored.
import { overlapOf } from "../analysis/aliases.ts";
import type { LirFunction, Node } from "../lir/lir.ts";
import type { Access } from "../lir/nodes.ts";

/** The most nodes that a store passes. Its value holds a register all that way. */
const WINDOW = 24;

/** The runtime's raw accesses may touch any region. */
const isOrdinary = ({ region }: Access): boolean => !region.volatile && !(region.native && !region.within);

function canPass(store: Access, node: Node): boolean {
  if (node.op === "load" || node.op === "store") return isOrdinary(node) && overlapOf(store, node) === "none";
  return /^(i32|f32|f64)\./.test(node.op);
}

export function delayStores({ blocks }: LirFunction): void {
  for (const { nodes } of blocks.filter(({ cold }) => !cold)) {
    for (let index = nodes.length - 1; index >= 0; index--) {
      const store = nodes[index];
      if (store.op !== "store" || store.args[1].type !== "f64" || store.initial || !isOrdinary(store))
        continue;
      let place = index;
      for (let at = index + 1; at < Math.min(nodes.length, index + WINDOW) && canPass(store, nodes[at]); at++)
        if (nodes[at].op === "load") place = at;
      nodes.copyWithin(index, index + 1, place + 1);
      nodes[place] = store;
    }
  }
}
