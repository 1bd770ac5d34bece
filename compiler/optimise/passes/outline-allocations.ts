// Gives the start of each allocation to a function that all like ones share. That makes the block, and stores its header and
// the words that are usually the same: zeros, an array's counts, and the address of its own elements.
import { RUNTIME_PREFIX, type Site } from "../../../linker/object.ts";
import type { Context } from "../context.ts";
import { addBlock, exitOf, Replacements } from "../lir/blocks.ts";
import type { LirFunction, Node } from "../lir/lir.ts";
import { call, copyOf, type NodeOf } from "../lir/nodes.ts";

type Store = NodeOf<"store">;

const SITE: Site = { functionName: "newBlock", file: `${RUNTIME_PREFIX}std/hooks.ts`, line: 1, column: 1 };
/** Larger constants are likely to be the program's own, and would make a function for every allocation. */
const LARGEST_SHARED = 8;

const isInterior = ({ op, args }: Node, block: Node): boolean =>
  op === "i32.add" && args[0] === block && args[1].op === "const";

function isShared({ args: [block, value], width }: Store): boolean {
  if (value.op !== "const") return isInterior(value, block);
  return width === "word" && value.value >= 0 && value.value <= LARGEST_SHARED;
}

/** A function from a header to a block. */
function makerOf(block: NodeOf<"allocate">, header: Store, stores: readonly Store[]): LirFunction {
  const fn: LirFunction = {
    name: SITE.functionName,
    site: SITE,
    parameters: ["i32"],
    result: "ref",
    blocks: [],
  };
  const entry = addBlock(fn, false, SITE);
  const add = (node: Node, args: Node[]): Node => entry.nodes[entry.nodes.push(copyOf(node, args, SITE)) - 1];
  const parameter = add({ op: "parameter", index: 0, type: "i32", args: [], site: SITE }, []);
  const made = add(block, []);
  add(header, [made, parameter]);
  for (const store of stores) {
    const value = store.args[1];
    add(store, [made, value.op === "const" ? value : add(value, [made, value.args[1]])]);
  }
  entry.exit = exitOf("return", [made], [], SITE);
  return fn;
}

export function outlineAllocations(fn: LirFunction, { blockMakers, repeated }: Context): boolean {
  const calls = new Replacements();
  for (const block of fn.blocks) {
    const fillings = new Map<NodeOf<"allocate">, Store[]>();
    for (const node of block.nodes) {
      if (node.op === "allocate") fillings.set(node, []);
      else if (node.op === "store" && node.initial)
        fillings.get(node.args[0] as NodeOf<"allocate">)?.push(node);
    }
    const outlined = new Map<Node, Node[]>();
    for (const [allocation, [header, ...rest]] of fillings) {
      if (header?.offset !== 0 || !["const", "parameter"].includes(header.args[1].op)) continue;
      const stores = rest.filter(isShared);
      const words = stores.map(({ offset, args: [, value] }) =>
        value.op === "const"
          ? `${offset}=${value.value}`
          : `${offset}@${(value.args[1] as NodeOf<"const">).value}`,
      );
      const key = `${allocation.size} ${words.join()}`;
      if (!blockMakers.has(key)) blockMakers.set(key, makerOf(allocation, header, stores));
      const maker = blockMakers.get(key)!;
      repeated.add(maker);
      const made = call(maker, [header.args[1]], allocation.site);
      made.range = allocation.range;
      calls.set(allocation, made);
      outlined.set(allocation, [made]);
      for (const store of [header, ...stores]) outlined.set(store, []);
    }
    if (outlined.size > 0) block.nodes = block.nodes.flatMap((node) => outlined.get(node) ?? node);
  }
  return calls.applyTo(fn);
}
