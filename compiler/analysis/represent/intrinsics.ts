// The code for the functions of `runtime/core/intrinsics.ts`.
import type { AnalysedIntrinsic } from "../../contract/intrinsics.ts";
import type { Shape } from "../flow/heap.ts";
import { mayInclude } from "../flow/intrinsics.ts";
import { constantOf, constantType, textOf, type Type } from "../flow/types.ts";
import { layout } from "../../contract/layout.ts";
import type { Node, Width } from "../../optimise/lir/lir.ts";
import { mayHaveSymbols } from "../flow/copying.ts";
import { symbolKeyAt } from "../flow/keys.ts";
import { mayHaveOwn } from "../flow/properties.ts";
import { PARENT } from "../hir/keys.ts";
import {
  checkArrayNotFrozen,
  denseOf,
  elementNode,
  int,
  loadWord,
  makeArrayOfLength,
  mayHaveHoles,
  slotAt,
  storeElement,
  storeWord,
} from "./arrays.ts";
import { callValue } from "./calls.ts";
import type { Code, Here } from "./context.ts";
import { fail, impossible, when } from "./control.ts";
import { convert, narrowed } from "./convert.ts";
import { dispatch, known } from "./dispatch.ts";
import { peekElement } from "./elements.ts";
import { expectNumber } from "./failures.ts";
import { nextStamp } from "./fields.ts";
import { inheritFrom, setParent } from "./objects.ts";
import { copyByName, defineField, libraryMember, readProperty } from "./properties.ts";
import { REFLECTION } from "./reflection.ts";
import type { ArrayWord } from "./regions.ts";
import { numberRep, unit, VOID, type Value } from "./reps.ts";
import { unitAt } from "./tests.ts";

/** `type` is what flow found that the call gives. */
type Rule = (here: Here & { readonly type: Type }, ...args: Value[]) => Value;

const word = (code: Code, value: Value): Node => convert(code, expectNumber(code, value), "wrapped");
const double = (type: Type, node: Node): Value => ({ type, rep: "double", node });

const load =
  (width: Width, region: "raw" | "device" = "raw"): Rule =>
  ({ code, type }, address) => {
    const loaded = width === "f64" ? width : "i32";
    const node = code.load(loaded, code.program.regions[region], word(code, address), 0, width);
    return loaded === "i32" ? int(node, type) : double(type, node);
  };

const store =
  (width: Width, region: "raw" | "device" = "raw"): Rule =>
  ({ code }, address, value) => {
    const node = convert(code, expectNumber(code, value), width === "f64" ? "double" : "wrapped");
    code.store(code.program.regions[region], word(code, address), 0, node, width);
    return VOID;
  };

const readWord =
  (name: ArrayWord): Rule =>
  ({ code, type }, array) =>
    int(loadWord(code, array, name), type);

const writeWords =
  (...names: ArrayWord[]): Rule =>
  (here, array, ...values) => {
    const { code } = here;
    checkArrayNotFrozen(here, array);
    names.forEach((name, index) => storeWord(code, array, name, word(code, values[index] ?? values[0])));
    return VOID;
  };

function byElementForm(code: Code, array: Value, emit: (array: Value, shape: Shape) => Value): Value {
  const nameOf = (part: Shape): string | undefined =>
    part.elements && code.program.shapes.elementForm(part).name;
  return dispatch<Shape>(code, array, nameOf, (narrow, [shape]) =>
    shape.elements ? emit(narrow, shape) : impossible(code),
  );
}

/** For a call that needs no code, as flow has worked out its value or has taken note of what it says. */
const settled: Rule = ({ type }) => unit(type);

const RULES: Readonly<Record<Exclude<AnalysedIntrinsic, keyof typeof REFLECTION>, Rule>> = {
  oneCopy: settled,
  changesOnlyStorage: settled,
  disturbDense: settled,
  buildOption: settled,
  layout: settled,

  load8: load("u8"),
  load16: load("u16"),
  load32: load("word"),
  loadFloat64: load("f64"),
  store8: store("u8"),
  store16: store("u16"),
  store32: store("word"),
  storeFloat64: store("f64"),
  readRegister: load("word", "device"),
  writeRegister: store("word", "device"),
  highWord: ({ code }, value) => int(code.emit({ op: "highWord" }, "i32", convert(code, value, "double"))),
  lowWord: ({ code }, value) => int(code.emit({ op: "lowWord" }, "i32", convert(code, value, "double"))),
  fromWords: ({ code, type }, high, low) =>
    double(type, code.emit({ op: "fromWords" }, "f64", word(code, high), word(code, low))),
  truncate: ({ code }, value) => int(code.op("i32.trunc_sat_f64_s", convert(code, value, "double"))),
  multiplyHigh: ({ code }, left, right) =>
    int(code.emit({ op: "multiplyHigh" }, "i32", word(code, left), word(code, right))),

  unlikely({ code }) {
    if (code.block) code.block.cold = true;
    return VOID;
  },
  assumeInteger({ code, type }, value) {
    const rep = type.number ? numberRep(type.number) : "int";
    return { type, rep, node: convert(code, { ...value, type }, rep) };
  },
  assumeDefined: ({ code, type }, value) => narrowed(code, value, type),
  debugPoint: ({ code }, statement, ...variables) =>
    code.program.shadowStack!.point(code, statement, variables),
  keepAlive({ code }, value) {
    if (value.rep === "tagged" && value.node) code.emit({ op: "keepAlive" }, undefined, value.node);
    return VOID;
  },

  addressOf: ({ code, type }, value) => ({ type, rep: "int", node: convert(code, value, "tagged") }),
  stringAt: ({ code, type }, address) => ({ type, rep: "tagged", node: word(code, address) }),
  unitsOf: ({ code, type }, text) =>
    int(
      code.load("interior", code.program.regions.string, convert(code, text, "tagged"), layout.stringUnits),
      type,
    ),
  unitAt: ({ code, type }, text, index) => int(unitAt(code, text, word(code, index)), type),
  allocateBlock({ code, type }, header, size) {
    const fixed = constantOf(size.type)?.value;
    const node =
      typeof fixed === "number"
        ? code.emit({ op: "allocate", size: fixed }, "ref")
        : code.emit(
            { op: "call", callee: code.program.signatureOf(code.program.flow.helpers.allocate).fn },
            "ref",
            word(code, size),
          );
    code.store(code.program.regions.header, node, 0, word(code, header), "word", typeof fixed === "number");
    return { type, rep: "int", node };
  },
  allocationRuns: ({ code, type }) => int(code.addressOf(code.program.allocationRuns), type),
  rootsStart: ({ code, type }) => int(code.addressOf(code.program.data.startOf("globals")), type),
  rootsEnd: ({ code, type }) => int(code.addressOf(code.program.data.startOf("elements")), type),
  shapeTable: ({ code, type }) => int(code.addressOf(code.program.constants.shapeTable), type),

  newArray: (here, length) => makeArrayOfLength(here, here.type.shapes[0], length),
  denseOf: ({ code }, array) => denseOf(code, array),
  storeOf: readWord("arrayStore"),
  capacityOf: readWord("arrayCapacity"),
  presenceOf: readWord("arrayPresence"),
  mayHaveHoles: (_, array) => known(mayHaveHoles(array)),
  showCleanup: settled,
  mayInclude: (_, text, part) => known(mayInclude(text.type, part.type)),
  mayShrink: (_, array) => known(array.type.shapes.some(({ elements }) => elements?.shrinks.value)),
  haveSameForm({ code }, target, source) {
    const shapes = [...target.type.shapes, ...source.type.shapes].filter((shape) => shape.elements);
    return known(new Set(shapes.map((shape) => code.program.shapes.elementForm(shape).name)).size === 1);
  },
  elementShift({ code }, array) {
    const shiftOf = (shape: Shape): number => code.program.shapes.elementForm(shape).shift;
    return dispatch<Shape>(code, array, shiftOf, (_, [shape]) => unit(constantType(shiftOf(shape))));
  },
  startWithHoles: ({ code }, array) => (storeWord(code, array, "arrayDense", code.constant(0)), VOID),
  freezeArray: ({ code }, array) => (storeWord(code, array, "arrayCapacity", code.constant(-1)), VOID),
  lengthen: writeWords("arrayLength", "arrayDense"),
  setLength: writeWords("arrayLength", "arrayDense"),
  setSparseLength: writeWords("arrayLength", "arrayDense", "arrayPresence"),
  setStore: writeWords("arrayStore", "arrayCapacity"),
  peek: (here, array, index) =>
    byElementForm(here.code, array, (narrow) => peekElement(here, narrow, index, word(here.code, index))),
  poke: (here, array, index, value) =>
    byElementForm(here.code, array, (narrow) => {
      const { code } = here;
      const element = elementNode(code, narrow, value);
      checkArrayNotFrozen(here, narrow);
      return storeElement(code, narrow, slotAt(code, narrow, word(code, index)), element);
    }),

  nextOrder: ({ code }) => nextStamp(code),
  defineField: (here, object, _, __, value) => defineField(here, object, value),
  guardWrites: settled,
  parentOf: (here, object) => readProperty(here, object, PARENT),
  inheritFrom,
  setParent,
  constructorKind: ({ code }, fn) =>
    dispatch<Shape>(
      code,
      fn,
      (shape) => shape.code?.constructs,
      (_, [shape]) => unit(constantType(shape.code?.constructs)),
    ),
  symbolKey: ({ point }, family, description) => unit(symbolKeyAt(point, family.type, description.type)),
  computesSymbolKey: settled,
  mayHaveSymbols: ({ point }, object) => unit(mayHaveSymbols(point, object.type)),
  copyByName,
  libraryMember,
  refuseIf: ({ code }, condition, message) =>
    when(
      code,
      convert(code, condition, "boolean"),
      () => fail(code, textOf(message.type)!),
      () => VOID,
      true,
    ),
  mayHaveOwn: ({ point }, object, key) => unit(mayHaveOwn(point, object.type, key.type)),
  callWith: (here, callee, receiver, ...values) => callValue(here, callee, receiver, { values }),
};

const isReflection = (name: AnalysedIntrinsic): name is keyof typeof REFLECTION => name in REFLECTION;

export function expandIntrinsic(
  here: Here,
  name: AnalysedIntrinsic,
  type: Type,
  args: readonly Value[],
): Value {
  return isReflection(name)
    ? REFLECTION[name](here.code, args[0], args[1], args[2], args[3], args[4])
    : RULES[name]({ ...here, type }, ...args);
}
