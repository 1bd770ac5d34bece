// Makes the block of an object, a function or an array, and gives its fields their first values.
import { alignUp } from "../../../linker/memory-map.ts";
import type { Shape } from "../flow/heap.ts";
import type { Key } from "../hir/hir.ts";
import type { Node, Region, Width } from "../../optimise/lir/lir.ts";
import type { Code, Here } from "./context.ts";
import { convert } from "./convert.ts";
import { FIRST_STAMP, regionOfFields } from "./fields.ts";
import { isOptional, unit, type Value, VOID } from "./reps.ts";

/** A key with no value is present, and is written before it is read or else reads as undefined. */
export type Contents = ReadonlyMap<Key, Value | undefined>;

/** A word or a double of a new block, unless it has another `width`. With `interior`, it is an address that far into the block itself. */
export type Word = { readonly region: Region; readonly offset: number; readonly width?: Width } & (
  { readonly node: Node } | { readonly interior: number }
);

export function fieldWords(code: Code, shape: Shape, contents: Contents): Word[] {
  const { shapes, regions, statics } = code.program;
  const words: Word[] = [];
  for (const [field, { rep, offset, stamp }] of shapes.layoutOf(shape).slots) {
    const startsUndefined = isOptional(rep) || (rep === "tagged" && !statics.has(shape));
    const value = contents.get(field.key) ?? (startsUndefined ? VOID : undefined);
    if (value && rep !== "unit")
      words.push({ region: regionOfFields(code, [field]), offset, node: convert(code, value, rep) });
    const node = code.constant(contents.has(field.key) ? FIRST_STAMP : 0);
    if (stamp !== undefined) words.push({ region: regions.presence, offset: stamp, node });
  }
  return words;
}

function storeWord(code: Code, block: Node, word: Word, initial: boolean): void {
  const node = "node" in word ? word.node : code.op("i32.add", block, word.interior);
  code.store(
    word.region,
    block,
    word.offset,
    node,
    word.width ?? (node.type === "f64" ? "f64" : "word"),
    initial,
  );
}

/** `size` takes in any elements that follow the fields. */
export function makeBlock({ code, point }: Here, shape: Shape, size: number, words: readonly Word[]): Value {
  const { shapes, regions, statics, constants, constantLiterals, data } = code.program;
  // Most functions and prototypes have nothing to store. They get a block only if some code needs their address.
  if (statics.has(shape) && words.length === 0) return unit(shape.type);
  if (statics.has(shape) || (point.made.get(undefined) === shape && constantLiterals.has(point))) {
    const item = statics.has(shape) ? constants.object(shape) : constants.literal(point, shape);
    item.resize(size);
    for (const word of words) {
      if ("interior" in word) item.setPointer(word.offset, item, word.interior);
      else if (!data.preset(item, word.offset, word.node, word.width))
        storeWord(code, code.addressOf(item), word, false);
    }
    return statics.has(shape)
      ? unit(shape.type)
      : { type: shape.type, rep: "tagged", node: code.addressOf(item) };
  }
  const node = code.emit({ op: "allocate", size: alignUp(size, 8) }, "ref");
  const header = { region: regions.header, offset: 0, node: code.constant(shapes.headerOf(shape)) };
  for (const word of [header, ...words]) storeWord(code, node, word, true);
  return { type: shape.type, rep: "tagged", node };
}

export const makeObject = (here: Here, shape: Shape, contents: Contents): Value =>
  makeBlock(
    here,
    shape,
    here.code.program.shapes.layoutOf(shape).size,
    fieldWords(here.code, shape, contents),
  );
