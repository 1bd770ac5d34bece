// Elements past an array's quick limit. The library finds and makes them, but an array that the program fills by
// index, as it does one from `new Array(n)` or `[]`, has the usual cases written out in place.
import { slotFinder, slotMaker, takesAnyNumber, type SlotHook } from "../flow/elements.ts";
import { INEXTENSIBLE } from "../flow/lookup.ts";
import { constantOf, join, type Type, UNDEFINED } from "../flow/types.ts";
import type { Node } from "../../optimise/lir/lir.ts";
import {
  denseOf,
  formOf,
  loadElement,
  int,
  LEAST_PRESIZED,
  lengthOf,
  loadWord,
  slotAt,
  storeWord,
} from "./arrays.ts";
import { callHook } from "./calls.ts";
import type { Code, Here } from "./context.ts";
import { Merge, when } from "./control.ts";
import { convert } from "./convert.ts";
import { VOID, type Value } from "./reps.ts";

/** One access: `position` is the index as an unsigned word. */
export interface Access {
  readonly array: Value;
  readonly index: Value;
  readonly position: Node;
}

function isFilledByIndex({ type }: Value): boolean {
  return type.shapes.some(({ elements }) => {
    const size = elements?.holey.value ? constantOf(elements.plainLength.type)?.value : undefined;
    return elements?.startsWithHoles || (typeof size === "number" && size < LEAST_PRESIZED);
  });
}

function askLibrary(here: Here, hook: SlotHook, { array, index, position }: Access): Node {
  return convert(
    here.code,
    callHook(here, hook, array, takesAnyNumber(hook) ? index : int(position)),
    "wrapped",
  );
}

const wordOf = (code: Code, value: Value): Node => convert(code, value, "int");

/** The element, which is of this type, or undefined if it is not there. */
export function findElement(here: Here, access: Access, type: Type): Value {
  const { code, point } = here;
  const { array, index, position } = access;
  const hook = slotFinder(point, array.type, index.type);
  if (!hook) return VOID;
  const loadIf = (isThere: Node, slot: () => Node): Value =>
    when(
      code,
      isThere,
      () => loadElement(code, array, slot(), type),
      () => VOID,
    );
  const ask = (): Value => {
    const slot = askLibrary(here, hook, access);
    return loadIf(slot, () => slot);
  };
  const holesReadAsUndefined = formOf(code, array).rep === "tagged";
  if (!holesReadAsUndefined && !isFilledByIndex(array)) return ask();
  const ownSlot = (): Node => slotAt(code, array, position);
  const amongHoles = (): Value => {
    if (holesReadAsUndefined) return loadElement(code, array, ownSlot(), join(type, UNDEFINED));
    const presence = loadWord(code, array, "arrayPresence");
    const flag = (): Node =>
      code.load("i32", code.program.regions.flags, code.op("i32.add", presence, position), 0, "u8");
    return when(
      code,
      presence,
      () => loadIf(flag(), ownSlot),
      () => VOID,
    );
  };
  const isInside = code.op("i32.lt_u", position, wordOf(code, lengthOf(code, array)));
  return when(code, isInside, amongHoles, takesAnyNumber(hook) ? ask : () => VOID);
}

/** Makes the element present, and gives its address. The caller writes it before anything allocates. */
export function madeSlot(here: Here, access: Access): Node {
  const { code } = here;
  const { array, index, position } = access;
  const ask = (): Node => askLibrary(here, slotMaker(index.type), access);
  const mayBeClosed = array.type.shapes.some(({ fields }) => fields.has(INEXTENSIBLE));
  if (!isFilledByIndex(array) || mayBeClosed || !code.block) return ask();
  const merge = new Merge(code);
  const otherwise = code.newBlock();
  const insist = (condition: Node): void => {
    const [passed, failed] = code.fork(condition);
    code.block = failed;
    if (failed) code.jump(otherwise);
    code.block = passed;
  };
  const [length, presence] = [wordOf(code, lengthOf(code, array)), loadWord(code, array, "arrayPresence")];
  const [next, beyond] = code.fork(code.op("i32.eq", position, wordOf(code, denseOf(code, array))));
  merge.from(next, () => {
    insist(code.op("i32.eqz", presence));
    insist(code.op("i32.lt_s", position, loadWord(code, array, "arrayCapacity")));
    const count = code.op("i32.add", position, 1);
    storeWord(code, array, "arrayDense", count);
    storeWord(code, array, "arrayLength", code.select(code.op("i32.lt_s", position, length), length, count));
    return int(slotAt(code, array, position));
  });
  merge.from(beyond, () => {
    insist(presence);
    insist(code.op("i32.lt_u", position, length));
    code.store(code.program.regions.flags, code.op("i32.add", presence, position), 0, code.constant(1), "u8");
    return int(slotAt(code, array, position));
  });
  merge.from(otherwise, () => int(ask()));
  return wordOf(code, merge.finish("int"));
}
