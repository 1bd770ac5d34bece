// The type that each step gives, from the types of its operands.
import type { NativeSignature, NativeType } from "../hir/hir.ts";
import type { SsaBlock } from "../ssa/ssa.ts";
import { type Arguments, callHook, callValue, reject } from "./calls.ts";
import { construct, makeArray, makeClass, makeClosure } from "./creation.ts";
import { readElement, writeElement } from "./elements.ts";
import type { Point } from "./instance.ts";
import { ADDRESS, intrinsicType } from "./intrinsics.ts";
import { makeObject } from "./literals.ts";
import { answer } from "./answers.ts";
import { forward, publish } from "./forwarding.ts";
import {
  findAccessor,
  hasProperty,
  invokeMethod,
  readProperty,
  varies,
  writeProperty,
} from "./properties.ts";
import { UINT32 } from "../ranges/range.ts";
import { mayBecomeNaN } from "./missing.ts";
import { calculate, equate, isOnly, order, toText } from "./operators.ts";
import {
  falsyPart,
  instancesOf,
  kindResult,
  listsOf,
  nonInstancesOf,
  nonListsOf,
  refine,
  truthyPart,
} from "./tests.ts";
import { TYPED_ADDRESS } from "./typed-arrays.ts";
import {
  BOOLEAN,
  booleanType,
  constantType,
  INT,
  isNothing,
  joinAll,
  NOTHING,
  NUMBER,
  numberType,
  ofKinds,
  UNDEFINED,
  type Type,
} from "./types.ts";
import { readGlobal, writeGlobal } from "./variables.ts";

export const NATIVE_TYPES: Readonly<Record<NativeType | "void", Type>> = {
  int: INT,
  pointer: INT,
  unsigned: numberType(UINT32),
  boolean: BOOLEAN,
  float: NUMBER,
  double: NUMBER,
  void: UNDEFINED,
};

function callNative(point: Point, signature: NativeSignature, args: readonly Type[]): Type {
  signature.parameters.forEach((type, index) => {
    if (type === "pointer") readProperty(point, args[index], TYPED_ADDRESS);
  });
  return NATIVE_TYPES[signature.result];
}

function leave(point: Point, ...targets: (SsaBlock | false)[]): Type {
  for (const target of targets) if (target) point.instance.follow(point.step.block, target);
  return UNDEFINED;
}

function mergeAt({ instance, step }: Point): Type {
  const { block } = step;
  return joinAll(
    step.args.map((arg, index) =>
      instance.takes(block.predecessors[index], block) ? instance.types[arg.index] : NOTHING,
    ),
  );
}

export function transfer(point: Point): Type {
  const { analysis, instance, step } = point;
  const { operation } = step;
  if (operation.op === "phi") return mergeAt(point);
  const args = point.args;
  if (args.includes(NOTHING)) return NOTHING;
  const [first, second] = args;
  const { successors } = step.block;
  const argumentsFrom = (start: number, spread?: boolean): Arguments<Type> => ({
    values: args.slice(start),
    spread,
    steps: spread ? undefined : step.args.slice(start),
  });

  switch (operation.op) {
    case "unset":
      return NOTHING;
    case "parameter":
      return instance.parameters[operation.register].read(point);
    case "const":
      return constantType(operation.value);
    case "blob":
      return ADDRESS;
    case "getGlobal":
      return forward(point, readGlobal(point, operation.name), first);
    case "initGlobal":
    case "setGlobal":
      return writeGlobal(point, operation, first);

    case "closure":
      return makeClosure(point, operation.fn, args).type;
    case "class":
      return makeClass(point, operation);
    case "object":
      return makeObject(point, operation);
    case "array":
      return makeArray(point, operation.site, args);
    case "table":
      if (isNothing(callHook(point, "newStore", INT, BOOLEAN))) return NOTHING;
      return makeArray(point, operation.site, operation.values.map(constantType));

    case "get":
      return forward(point, readProperty(point, first, operation.key), second);
    case "answer":
      return answer(point, operation);
    case "publish":
      return publish(point, operation.place, first);
    case "set":
    case "define":
      return writeProperty(
        point,
        first,
        operation.key,
        operation.blank ? undefined : second,
        operation.op === "define",
      );
    case "has":
      return hasProperty(point, first, operation.key);
    case "varies":
      return booleanType(varies(point, first, operation.key), true);
    case "getterOf":
    case "setterOf":
      return findAccessor(point, first, operation);
    case "getKeyed":
      return readElement(point, first, second, operation);
    case "setKeyed":
      return writeElement(point, first, second, args[2], operation);

    case "call":
      return callValue(point, first, second, {
        ...argumentsFrom(2, operation.spread),
        constructs: operation.constructs,
      });
    case "invoke":
      return invokeMethod(point, first, operation.key, argumentsFrom(1, operation.spread));
    case "new":
      return construct(point, first, argumentsFrom(1, operation.spread));
    case "native":
      return callNative(point, operation.signature, args);
    case "intrinsic":
      return intrinsicType(point, operation.name);

    case "unary":
    case "arith":
      return calculate(point, operation, args);
    case "text":
      return toText(point, first);
    case "compare":
      return order(point, operation.operator, first, second);
    case "same":
      return equate(point, operation.loose, first, second);
    case "not":
      return booleanType(!isNothing(falsyPart(first)), !isNothing(truthyPart(first)));
    case "is":
      return kindResult(first, operation.kinds);
    case "instanceOf":
      return booleanType(
        !isNothing(instancesOf(point, first, second)),
        !isNothing(nonInstancesOf(point, first, second)),
      );
    case "isList":
      return booleanType(
        !isNothing(listsOf(point, first, operation.method)),
        !isNothing(nonListsOf(point, first, operation.method)),
      );
    case "expect":
      if (!isOnly(first, operation.kinds)) reject(point, operation.error);
      return mayBecomeNaN(point, first) ? first : ofKinds(first, operation.kinds);
    case "refine":
      return refine(point, operation.fact, first, second);
    case "caught":
      return instance.caughtAt(step.block).read(point);

    case "jump":
    case "guard":
      return leave(point, successors[0]);
    case "branch":
      return leave(
        point,
        !isNothing(truthyPart(first)) && successors[0],
        !isNothing(falsyPart(first)) && successors[1],
      );
    case "return":
      instance.result.add(first);
      return UNDEFINED;
    case "throw":
      if (!operation.again) callHook(point, "noteThrow");
      point.raise(first);
      return UNDEFINED;
    case "fail":
      if (operation.error && point.isCaught) analysis.refused.delete(point);
      else if (operation.code) analysis.refused.set(point, operation);
      reject(point, operation.error);
      return UNDEFINED;
  }
}
