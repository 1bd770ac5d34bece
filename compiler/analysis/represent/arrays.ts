// Makes arrays, and reads and writes their headers and their elements with no checks.
import type { Shape } from "../flow/heap.ts";
import {
  constantOf,
  constantType,
  INT,
  integerType,
  joinAll,
  STRINGS,
  textOf,
  type Type,
} from "../flow/types.ts";
import { layout } from "../../contract/layout.ts";
import type { Node } from "../../optimise/lir/lir.ts";
import { typeError } from "../hir/hir.ts";
import { fieldWords, makeBlock, type Contents, type Word } from "./blocks.ts";
import { callHook } from "./calls.ts";
import type { Code, Here } from "./context.ts";
import { when } from "./control.ts";
import { convert, narrowed, withRange } from "./convert.ts";
import { known } from "./dispatch.ts";
import { insist } from "./failures.ts";
import type { ArrayWord } from "./regions.ts";
import { unit, valueTypeOf, VOID, type Value } from "./reps.ts";
import { alignUp } from "../../../linker/memory-map.ts";
import type { ElementForm } from "./shapes.ts";

const LENGTH = integerType(0, layout.maxLength);

export const int = (node: Node, type: Type = INT): Value => ({
  type,
  rep: "int",
  node: withRange(node, "int", type),
});
export const mayHaveHoles = (array: Value): boolean =>
  array.type.shapes.some((shape) => shape.elements?.holey.value);

export function loadWord(code: Code, array: Value, word: ArrayWord): Node {
  const { regions, shapes } = code.program;
  const region = regions.arrayWord(shapes.groupsOf(array.type.shapes), word);
  return code.load(
    word === "arrayStore" ? "elements" : "i32",
    region,
    convert(code, array, "tagged"),
    layout[word],
  );
}

export function storeWord(code: Code, array: Value, word: ArrayWord, value: Node): void {
  const { regions, shapes } = code.program;
  const region = regions.arrayWord(shapes.groupsOf(array.type.shapes), word);
  code.store(region, convert(code, array, "tagged"), layout[word], value);
}

/** Of a string, or of an array. */
export function lengthOf(code: Code, value: Value): Value {
  const { atoms, shapes } = value.type;
  const text = textOf(value.type);
  if (text !== undefined) return unit(constantType(text.length));
  if (atoms & STRINGS)
    return int(
      code.load("i32", code.program.regions.string, convert(code, value, "tagged"), layout.stringLength),
      LENGTH,
    );
  const type = joinAll(shapes.flatMap((shape) => shape.elements?.length.type ?? []));
  return code.program.repOf(type) === "unit" ? unit(type) : int(loadWord(code, value, "arrayLength"), type);
}

export function denseOf(code: Code, array: Value): Value {
  return mayHaveHoles(array) ? int(loadWord(code, array, "arrayDense"), LENGTH) : lengthOf(code, array);
}

/** A handful of elements may be the seeds of an array that grows by index. More are likely all that it gets. */
export const LEAST_PRESIZED = 4;

/** An index below this is that of an element. For an array that was made at its full size, it is a constant. */
export function quickLimitOf(code: Code, array: Value): Value {
  const type = joinAll(array.type.shapes.flatMap((shape) => shape.elements?.plainLength.type ?? []));
  const size = constantOf(type)?.value;
  return typeof size === "number" && size >= LEAST_PRESIZED ? unit(type) : denseOf(code, array);
}

export const offsetBy = (code: Code, base: Node, index: Node, shift: number): Node =>
  code.op("i32.add", base, code.op("i32.shl", index, shift));

/** Whether the elements follow the header for good, as a tuple's do. */
function holdsOwnElements({ program }: Code, shape: Shape): boolean {
  if (program.statics.has(shape)) return program.constantLiterals.hasAll(shape);
  if (shape.fields.size > 0 || !shape.elements?.staysPut) return false;
  // A long row of constants may share the shape, and has its elements apart.
  return [...shape.creators].every(({ step }) => step.operation.op === "array");
}

/** The array's shapes must agree on the form of their elements, as they must for the functions that follow. */
export const formOf = ({ program }: Code, array: Value): ElementForm =>
  program.shapes.elementForm(array.type.shapes[0]);

export function slotAt(code: Code, array: Value, index: Node): Node {
  // The collector looks for an array through its store, so only a fixed offset may be taken from the array itself.
  const isDirect = index.op === "const" && array.type.shapes.every((shape) => holdsOwnElements(code, shape));
  const store = isDirect
    ? code.op("i32.add", convert(code, array, "tagged"), layout.arraySize)
    : loadWord(code, array, "arrayStore");
  return offsetBy(code, store, index, formOf(code, array).shift);
}

export function loadElement(code: Code, array: Value, slot: Node, type: Type): Value {
  const { regions, shapes } = code.program;
  if (code.program.repOf(type) === "unit") return unit(type);
  const { rep, width } = formOf(code, array);
  const region = regions.elements(shapes.groupsOf(array.type.shapes));
  const node = code.load(valueTypeOf(rep), region, slot, 0, width);
  return narrowed(code, { type, rep, node: withRange(node, rep, type) }, type);
}

export const elementNode = (code: Code, array: Value, value: Value): Node =>
  convert(code, value, formOf(code, array).rep);

export function checkArrayNotFrozen(here: Here, array: Value): void {
  if (!array.type.shapes.some((shape) => shape.elements?.freezable.value)) return;
  const isThawed = here.code.op("i32.ge_s", loadWord(here.code, array, "arrayCapacity"), 0);
  insist(here, isThawed, typeError("Cannot change a frozen array"));
}

export function storeElement(code: Code, array: Value, slot: Node, element: Node): Value {
  const { regions, shapes } = code.program;
  code.store(
    regions.elements(shapes.groupsOf(array.type.shapes)),
    slot,
    0,
    element,
    formOf(code, array).width,
  );
  return VOID;
}

const SIZE_WORDS = ["arrayLength", "arrayDense", "arrayCapacity"] as const;

/** A static array that can change has its elements apart, so that the collector need not scan those that are not tagged. */
function makeStaticArray(here: Here, shape: Shape, words: readonly Word[], nodes: readonly Node[]): Value {
  const { code } = here;
  const { data, constants, shapes } = code.program;
  const { rep, width, shift } = shapes.elementForm(shape);
  const array = makeBlock(here, shape, shapes.layoutOf(shape).size, words);
  const store = data.add(rep === "tagged" ? "objects" : "elements", nodes.length << shift);
  constants.object(shape).setPointer(layout.arrayStore, store);
  nodes.forEach((node, index) => {
    if (!data.preset(store, index << shift, node, width))
      storeElement(code, array, slotAt(code, array, code.constant(index)), node);
  });
  return array;
}

/** An array that grows starts with room for this many, which spares a short one a second block. */
const FIRST_CAPACITY = 6;
const MOST_OWN_ELEMENTS = 12;

/** An array literal. Its elements lie in its own block, until it outgrows that. */
export function makeArray(
  here: Here,
  shape: Shape,
  values: readonly Value[],
  fields: Contents = new Map(),
  room?: number,
): Value {
  const { code } = here;
  const { regions, shapes, statics, constantLiterals } = code.program;
  const { rep, width, shift } = shapes.elementForm(shape);
  const groups = shapes.groupsOf([shape]);
  const nodes = values.map((value) => convert(code, value, rep));
  const placeOf = (word: ArrayWord): Pick<Word, "region" | "offset"> => ({
    region: regions.arrayWord(groups, word),
    offset: layout[word],
  });
  const capacity = Math.max(
    nodes.length,
    statics.has(shape) ? 0 : (room ?? (shape.elements?.resized ? FIRST_CAPACITY : 0)),
  );
  const words: Word[] = [
    ...SIZE_WORDS.map((word) => ({
      ...placeOf(word),
      node: code.constant(word === "arrayCapacity" ? capacity : nodes.length),
    })),
    { ...placeOf("arrayPresence"), node: code.constant(0) },
    ...fieldWords(code, shape, fields),
  ];
  if (statics.has(shape) && !constantLiterals.hasAll(shape))
    return makeStaticArray(here, shape, words, nodes);
  const { size } = shapes.layoutOf(shape);
  const region = regions.elements(groups);
  return makeBlock(here, shape, size + (capacity << shift), [
    ...words,
    // An empty store must not point at the next block.
    { ...placeOf("arrayStore"), interior: capacity === 0 ? layout.arraySize : size },
    ...nodes.map((node, index) => ({ region, offset: size + (index << shift), node, width })),
  ]);
}

function addStore(here: Here, array: Value, length: Node): Value {
  const { code } = here;
  const { rep, shift } = formOf(code, array);
  const bytes = int(code.op("i32.shl", length, shift));
  const store = convert(code, callHook(here, "newStore", bytes, known(rep === "tagged")), "wrapped");
  const block = code.op("i32.sub", store, layout.bytesStart);
  code.store(code.program.regions.raw, block, layout.bytesSpare, convert(code, array, "tagged"));
  storeWord(code, array, "arrayStore", store);
  storeWord(code, array, "arrayCapacity", length);
  return VOID;
}

/** An array whose elements are still to be written. A short one has them in its own block. */
export function makeArrayOfLength(here: Here, shape: Shape, length: Value): Value {
  const { code } = here;
  const { low, high } = length.type.number ?? { low: 0, high: 0 };
  const isAlone = code.program.statics.has(shape) || low > MOST_OWN_ELEMENTS;
  const room = isAlone ? 0 : high <= MOST_OWN_ELEMENTS ? high : FIRST_CAPACITY;
  // The collector may look at them first.
  const blanks = code.program.shapes.elementForm(shape).rep === "tagged" ? room : 0;
  const array = makeArray(here, shape, [], new Map(), room);
  const count = convert(code, length, "wrapped");
  for (let index = 0; index < blanks; index++)
    storeElement(
      code,
      array,
      slotAt(code, array, code.constant(index)),
      code.constant(layout.undefined, "ref"),
    );
  if (isAlone) addStore(here, array, count);
  else if (high > room)
    when(
      code,
      code.op("i32.gt_s", count, room),
      () => addStore(here, array, count),
      () => VOID,
    );
  storeWord(code, array, "arrayLength", count);
  storeWord(code, array, "arrayDense", count);
  return array;
}

/** An array literal of constants. */
export function makeTable(here: Here, shape: Shape, values: readonly Value[]): Value {
  const { code } = here;
  if (code.program.statics.has(shape) || code.program.constantLiterals.has(here.point))
    return makeArray(here, shape, values);
  const { rep, width, shift } = code.program.shapes.elementForm(shape);
  const source = code.program.data.add("constants", alignUp(values.length << shift, 4));
  values.forEach((value, index) =>
    code.program.data.preset(source, index << shift, convert(code, value, rep), width),
  );
  const array = makeArrayOfLength(here, shape, unit(constantType(values.length)));
  const args = [
    loadWord(code, array, "arrayStore"),
    code.addressOf(source),
    code.constant(source.bytes.length / 4),
  ];
  code.emit({ op: "native", symbol: "copyWords", reenters: false }, undefined, ...args);
  return array;
}
