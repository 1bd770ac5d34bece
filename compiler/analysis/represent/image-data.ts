// The image's data. Items are added as code needs them, and get their addresses once all are known.
import { alignUp, DATA_START } from "../../../linker/memory-map.ts";
import type { Node, Width } from "../../optimise/lir/lir.ts";

/** In the order that they lie in. Globals come first, where one base register reaches them all. */
const SECTIONS = ["scalars", "globals", "objects", "elements", "constants"] as const;
export type Section = (typeof SECTIONS)[number];

export class Item {
  address = 0;
  bytes: Uint8Array;
  readonly pointers: { readonly offset: number; readonly target: Item; readonly addend: number }[] = [];

  constructor(size: number) {
    this.bytes = new Uint8Array(size);
  }

  private get view(): DataView {
    return new DataView(this.bytes.buffer, this.bytes.byteOffset);
  }

  resize(size: number): void {
    const old = this.bytes;
    this.bytes = new Uint8Array(size);
    this.bytes.set(old);
  }

  setWord(offset: number, value: number): void {
    this.view.setInt32(offset, value, true);
  }

  setDouble(offset: number, value: number): void {
    // Hosts differ in the bits of the NaN that arithmetic gives.
    if (Number.isNaN(value)) this.setWord(offset + 4, 0x7ff8_0000);
    else this.view.setFloat64(offset, value, true);
  }

  setPointer(offset: number, target: Item, addend = 0): void {
    this.pointers.push({ offset, target, addend });
  }
}

export class ImageData {
  private readonly sections = new Map<Section, Item[]>(SECTIONS.map((section) => [section, [new Item(0)]]));
  private readonly nodes = new Map<Item, { value: number } & Node>();
  private readonly itemsOfNodes = new Map<Node, Item>();

  add(section: Section, size: number): Item {
    const item = new Item(size);
    this.sections.get(section)?.push(item);
    return item;
  }

  startOf(section: Section): Item {
    return this.sections.get(section)?.[0] ?? this.add(section, 0);
  }

  /** A constant for the item's address, which is filled in by `finish`. */
  addressOf(item: Item, site: Node["site"]): Node {
    const node = this.nodes.get(item) ?? { op: "const", value: 0, type: "i32", args: [], site };
    this.nodes.set(item, node);
    this.itemsOfNodes.set(node, item);
    return node;
  }

  /** Writes a value of the code into an item if it is a constant, and says whether it was. */
  preset(item: Item, offset: number, node: Node, width?: Width): boolean {
    if (node.op === "fromWords" && node.args.every(({ op }) => op === "const"))
      return this.preset(item, offset + 4, node.args[0]) && this.preset(item, offset, node.args[1]);
    if (node.op !== "const") return false;
    const target = this.itemsOfNodes.get(node);
    if (target) item.setPointer(offset, target);
    else if (node.type === "f64") item.setDouble(offset, node.value);
    else if (width === "u8" || width === "s8") item.bytes[offset] = node.value;
    else item.setWord(offset, node.value);
    return true;
  }

  finish(): Uint8Array {
    const items = [...this.sections.values()].flat();
    let end = DATA_START;
    for (const item of items) {
      item.address = alignUp(end, item.bytes.length === 4 ? 4 : 8);
      end = item.address + item.bytes.length;
    }
    const data = new Uint8Array(alignUp(end - DATA_START, 8));
    for (const item of items) {
      for (const { offset, target, addend } of item.pointers) item.setWord(offset, target.address + addend);
      data.set(item.bytes, item.address - DATA_START);
    }
    for (const [item, node] of this.nodes) node.value = item.address;
    return data;
  }
}
