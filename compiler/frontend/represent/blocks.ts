// Makes the block of an object, a function or an array, and gives its fields their first values.
import type { Shape } from "../flow/heap.ts";
import type { Key } from "../hir/hir.ts";
import type { Node, Region } from "../lir/lir.ts";
import type { Code } from "./context.ts";
import { convert } from "./convert.ts";
import { FIRST_STAMP, regionOfFields } from "./fields.ts";
import { unit, VOID, widthOf, type Value } from "./reps.ts";
import { roundUp } from "./shapes.ts";

/** A key with no value is present, and is written before it is read or else reads as undefined. */
export type Contents = ReadonlyMap<Key, Value | undefined>;

/** With `extraSize`, there is room past the fields. The caller fills that in before anything else allocates. */
export function makeObject(code: Code, shape: Shape, contents: Contents, extraSize = 0): Value {
  const { shapes, regions, statics, constants, data } = code.program;
  const { size, slots } = shapes.layoutOf(shape);
  const isStatic = statics.has(shape);
  const words: { region: Region; offset: number; node: Node }[] = [];
  for (const [field, { rep, offset, stamp }] of slots) {
    const value = contents.get(field.key) ?? (rep === "tagged" && !isStatic ? VOID : undefined);
    if (value && rep !== "unit")
      words.push({ region: regionOfFields(code, [field]), offset, node: convert(code, value, rep) });
    if (stamp !== undefined)
      words.push({
        region: regions.presence,
        offset: stamp,
        node: code.constant(contents.has(field.key) ? FIRST_STAMP : 0),
      });
  }
  const store = (object: Node, { region, offset, node }: (typeof words)[number]): void =>
    code.store(region, object, offset, node, widthOf(node.type === "f64" ? "double" : "int"), !isStatic);
  if (isStatic) {
    for (const word of words) {
      if (word.node.op === "const") data.preset(constants.object(shape), word.offset, word.node);
      else store(code.addressOf(constants.object(shape)), word);
    }
    return unit(shape.type);
  }
  const node = code.emit({ op: "allocate", size: roundUp(size + extraSize, 8) }, "ref");
  for (const word of [
    { region: regions.header, offset: 0, node: code.constant(shapes.headerOf(shape)) },
    ...words,
  ])
    store(node, word);
  return { type: shape.type, rep: "tagged", node };
}
