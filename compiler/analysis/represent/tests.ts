// Truthiness, `===`, `instanceof` and the checks of a value's kind.
import type { Shape } from "../flow/heap.ts";
import { falsyPart, instancesOf, nonInstancesOf, truthyPart, prototypesAmong } from "../flow/tests.ts";
import {
  Atom,
  constantOf,
  isNothing,
  isNumeric,
  ofKinds,
  partsOf,
  STRING,
  textOf,
  type Part,
} from "../flow/types.ts";
import { Kind } from "../hir/hir.ts";
import { PROTOTYPE } from "../hir/keys.ts";
import { integers } from "../ranges/range.ts";
import { layout } from "../../contract/layout.ts";
import type { Node } from "../../optimise/lir/lir.ts";
import { comparesText } from "../flow/operators.ts";
import { compare } from "./arithmetic.ts";
import { lengthOf, offsetBy } from "./arrays.ts";
import { callHook } from "./calls.ts";
import type { Code, Here } from "./context.ts";
import { when } from "./control.ts";
import { constantNode, convert, narrowed } from "./convert.ts";
import { anyOf, dispatch, hasOnlySmallNumbers, isOf, known, truth } from "./dispatch.ts";
import { ancestorOf } from "./fields.ts";
import { readProperty } from "./properties.ts";
import { fitsOptionalInt, type Value } from "./reps.ts";

function truthOfPart(code: Code, value: Value, part: Part): Value {
  if (part === "boolean") return truth(convert(code, value, "boolean"));
  if (part === "string") return truth(code.op("i32.ne", convert(code, lengthOf(code, value), "int"), 0));
  if (part !== "number") return known(typeof part !== "string");
  const { rep, node = code.constant(0), type } = narrowed(code, value, value.type);
  if (rep === "unit") return known(isNothing(falsyPart(type)));
  if (rep !== "double" && rep !== "tagged") return truth(code.op("i32.ne", node, 0));
  return truth(
    code.op(
      "f64.gt",
      code.op("f64.abs", convert(code, { rep, node, type }, "double")),
      code.constant(0, "f64"),
    ),
  );
}

export function isTruthy(code: Code, value: Value): Value {
  const [truthy, falsy] = [truthyPart(value.type), falsyPart(value.type)];
  if (isNothing(truthy) || isNothing(falsy)) return known(isNothing(falsy));
  const inBoth = new Set(partsOf(falsy));
  if (!partsOf(truthy).some((part) => inBoth.has(part))) return isOf(code, value, truthy);
  return dispatch(
    code,
    value,
    (part) => (typeof part === "string" ? part : "block"),
    (narrow, [part]) => truthOfPart(code, narrow, part),
  );
}

export function unitAt(code: Code, text: Value, index: Node): Node {
  const { regions } = code.program;
  const units = code.load("interior", regions.string, convert(code, text, "tagged"), layout.stringUnits);
  return code.load("i32", regions.text, offsetBy(code, units, index, 1), 0, "u16");
}

const isCharacter = ({ type }: Value): boolean =>
  textOf(type)?.length === 1 && constantOf(type) !== undefined;

/** A string, or "" for a missing value. With no branch, a row of comparisons can share one look at it. */
function asText(code: Code, value: Value): Value {
  const isText = convert(code, isOf(code, value, ofKinds(value.type, Kind.String)), "boolean");
  const node = code.select(isText, convert(code, value, "tagged"), constantNode(code, "", "tagged"));
  return { type: STRING, rep: "tagged", node };
}

function sameText(here: Here, left: Value, right: Value): Value {
  const { code } = here;
  const [other, literal] = textOf(left.type) === undefined ? [left, right] : [right, left];
  const text = textOf(literal.type);
  if (text === "") return truth(code.op("i32.eqz", convert(code, lengthOf(code, other), "int")));
  const soleUnit = (value: Value): Node =>
    code.emit({ op: "soleUnit" }, "i32", convert(code, value, "tagged"));
  if (text?.length === 1) return truth(code.op("i32.eq", soleUnit(other), text.charCodeAt(0)));
  const [length, otherLength] = [literal, other].map((value) => convert(code, lengthOf(code, value), "int"));
  const knownUnit = (value: Value): Node => Object.assign(soleUnit(value), { range: integers(0, 0xffff) });
  const sameCharacter = (): Value => truth(code.op("i32.eq", knownUnit(left), knownUnit(right)));
  const sameString = (): Value => callHook(here, "stringsEqual", left, right);
  const sameUnits = (): Value =>
    text === undefined ? when(code, code.op("i32.eq", length, 1), sameCharacter, sameString) : sameString();
  return when(code, code.op("i32.eq", length, otherLength), sameUnits, () => known(false));
}

/** Runs `both` if the two values are both of a kind, and `otherwise` if not. */
function ifBoth(
  code: Code,
  pair: readonly [Value, Value],
  kind: number,
  both: (left: Value, right: Value) => Value,
  otherwise: () => Value,
): Value {
  const [left, right] = pair.map((value) => ofKinds(value.type, kind));
  const tests = [isOf(code, pair[0], left), isOf(code, pair[1], right)].filter((test) => test.rep !== "unit");
  const run = (): Value => both(narrowed(code, pair[0], left), narrowed(code, pair[1], right));
  if (tests.length === 0) return run();
  const condition = tests
    .map((test) => convert(code, test, "boolean"))
    .reduce((all, test) => code.op("i32.and", all, test));
  return when(code, condition, run, otherwise);
}

const fitsOneWord = ({ type }: Value): boolean =>
  (type.atoms & ~Atom.Undefined) === 0 &&
  type.shapes.length === 0 &&
  !!type.number &&
  fitsOptionalInt(type.number);

export function isSame(here: Here, left: Value, right: Value): Value {
  const { code } = here;
  if ([left.rep, right.rep].includes("optionalInt") && fitsOneWord(left) && fitsOneWord(right))
    return truth(code.op("i32.eq", convert(code, left, "optionalInt"), convert(code, right, "optionalInt")));
  const sameWord = (): Value => {
    const rep =
      left.rep !== "tagged" && right.rep !== "tagged" && [left.rep, right.rep].includes("boolean")
        ? "boolean"
        : "tagged";
    return truth(code.op("i32.eq", convert(code, left, rep), convert(code, right, rep)));
  };
  const sameUnlessNumbers = (): Value => {
    if (isNumeric(left.type) || isNumeric(right.type))
      return left.type.number && right.type.number ? known(false) : sameWord();
    if (!comparesText(left.type, right.type)) return sameWord();
    const [other, literal] = isCharacter(left) ? [right, left] : [left, right];
    if (isCharacter(literal) && !other.type.number && other.type.shapes.length === 0)
      return sameText(here, asText(code, other), literal);
    return ifBoth(code, [left, right], Kind.String, (a, b) => sameText(here, a, b), sameWord);
  };
  if (!left.type.number || !right.type.number) return sameUnlessNumbers();
  const asWords =
    !isNumeric(left.type) &&
    !isNumeric(right.type) &&
    hasOnlySmallNumbers(left.type) &&
    hasOnlySmallNumbers(right.type);
  return asWords
    ? sameUnlessNumbers()
    : ifBoth(code, [left, right], Kind.Number, (a, b) => compare(code, "===", a, b), sameUnlessNumbers);
}

export function isInstance(here: Here, value: Value, type: Value): Value {
  const { code, point } = here;
  const instances = instancesOf(point, value.type, type.type);
  const others = new Set(nonInstancesOf(point, value.type, type.type).shapes);
  if (!instances.shapes.some((shape) => others.has(shape))) return isOf(code, value, instances);

  const prototypes = prototypesAmong(point, type.type);
  const wanted = convert(code, readProperty(here, type, PROTOTYPE), "tagged");
  const candidates = (part: Part): Shape[] =>
    prototypes.filter((prototype) => typeof part !== "string" && part.inherits(prototype));
  const keyOf = (part: Part): unknown =>
    typeof part !== "string" && candidates(part).length > 0 ? code.program.shapes.headerOf(part) : undefined;
  return dispatch(code, value, keyOf, (narrow, [part]) => {
    const ancestors = candidates(part).map((prototype) =>
      ancestorOf(code, narrow, narrow.type.shapes, prototype),
    );
    return truth(
      anyOf(
        code,
        ancestors.map((ancestor) => code.op("i32.eq", convert(code, ancestor, "tagged"), wanted)),
      ),
    );
  });
}
