// Calls, and the checked returns that stand for `throw`.
import type { Hook } from "../../contract/hooks.ts";
import { type Arguments, needsNew } from "../flow/calls.ts";
import type { Instance } from "../flow/instance.ts";
import { constantType, isNothing, type Part, type Type } from "../flow/types.ts";
import { CALLEE, FIRST_PARAMETER, Kind, THIS, typeError } from "../hir/hir.ts";
import type { Region } from "../../optimise/lir/lir.ts";
import { isOnly } from "../flow/operators.ts";
import { startsWith } from "../ssa/ssa.ts";
import { lengthOf, makeArray } from "./arrays.ts";
import type { Code, Here, Place } from "./context.ts";
import { impossible } from "./control.ts";
import { convert, narrowed, withRange } from "./convert.ts";
import { dispatch } from "./dispatch.ts";
import { readElement } from "./elements.ts";
import { reject } from "./failures.ts";
import { invokeMethod } from "./properties.ts";
import { NO_VALUE, unit, VOID, type Value } from "./reps.ts";

const throwingFlag = (code: Code): Place => code.program.place("throwing", "scalars", 4);
const thrownValue = (code: Code): Place => code.program.place("thrown", "globals", 4);

function setThrowing(code: Code, throwing: boolean): void {
  const { item, region } = throwingFlag(code);
  code.store(region, code.addressOf(item), 0, code.constant(Number(throwing)));
}

export function loadThrown(code: Code, type: Type): Value {
  const { item, region } = thrownValue(code);
  return narrowed(
    code,
    { type, rep: "tagged", node: code.load("ref", region, code.addressOf(item), 0) },
    type,
  );
}

function arrayWordsOf({ program }: Code, array: Value): Region[] {
  const groups = program.shapes.groupsOf(array.type.shapes);
  const words = ["arrayLength", "arrayDense", "arrayStore", "arrayCapacity", "arrayPresence"] as const;
  return [...words.map((word) => program.regions.arrayWord(groups, word)), program.regions.flags];
}

/** Calls an instance with a value for each register that it takes. It does not look for a throw. */
export function callInstance(code: Code, callee: Instance, valueOf: (register: number) => Value): Value {
  if (!code.block) return NO_VALUE;
  const { fn, parameters, result } = code.program.signatureOf(callee);
  // A static rest array is passed as nothing, but must still be filled in.
  const values = parameters.map((_, register) => (callee.fn.parameters[register] ? valueOf(register) : VOID));
  const args = parameters.flatMap((rep, register) =>
    rep === "unit" ? [] : convert(code, values[register], rep),
  );
  const changesOnly =
    startsWith(callee.fn, "changesOnlyStorage") && !mayReturnThrowing(callee)
      ? arrayWordsOf(code, values[FIRST_PARAMETER])
      : undefined;
  const node = code.emit({ op: "call", callee: fn, changesOnly }, fn.result, ...args);
  const { type } = callee.result;
  if (isNothing(type) && !mayReturnThrowing(callee)) code.end({ op: "unreachable" });
  // What it gives when it throws is outside the range.
  if (result === "unit") return unit(type);
  return { type, rep: result, node: mayReturnThrowing(callee) ? node : withRange(node, result, type) };
}

const mayReturnThrowing = (instance: Instance): boolean => !isNothing(instance.thrown.type);

function panicUncaught(code: Code, thrown: Value): void {
  const { uncaught } = code.program.flow;
  if (uncaught) callInstance(code, uncaught, () => thrown);
  code.end({ op: "unreachable" });
}

function returnThrowing(code: Code): void {
  code.end({ op: "return" }, code.fn.result ? [code.constant(0, code.fn.result)] : []);
}

export function throwValue(here: Here, value: Value): void {
  const { code, point } = here;
  if (code.block) code.block.cold = true;
  if (!point.isCaught) return panicUncaught(code, value);
  const { item, region } = thrownValue(code);
  code.store(region, code.addressOf(item), 0, convert(code, value, "tagged"));
  if (point.step.block.guard) return here.toHandler();
  setThrowing(code, true);
  returnThrowing(code);
}

function passOnThrow(here: Here, callee: Instance): void {
  const { code, point } = here;
  if (!code.block || !mayReturnThrowing(callee)) return;
  const { item, region } = throwingFlag(code);
  const [threw, returned] = isNothing(callee.result.type)
    ? [code.block]
    : code.fork(code.load("i32", region, code.addressOf(item), 0), true);
  code.block = threw;
  if (point.isCaught && !point.step.block.guard) {
    returnThrowing(code);
  } else {
    setThrowing(code, false);
    if (point.isCaught) here.toHandler();
    else panicUncaught(code, loadThrown(code, callee.thrown.type));
  }
  code.block = returned;
}

function restArray(here: Here, callee: Instance, args: Arguments<Value>, from: number): Value {
  if (!args.spread)
    return callee.restShape ? makeArray(here, callee.restShape, args.values.slice(from)) : NO_VALUE;
  return from === 0
    ? args.values[0]
    : invokeMethod(here, args.values[0], "slice", { values: [unit(constantType(from))] });
}

export function callValue(
  here: Here,
  callee: Value,
  receiver: Value,
  args: Arguments<Value>,
  message = "this value is not a function",
): Value {
  const { code, point } = here;
  const instanceFor = (part: Part): Instance | undefined =>
    typeof part === "string" ? undefined : point.calls.get(part);
  return dispatch(code, callee, instanceFor, (fn, parts) => {
    const instance = instanceFor(parts[0]);
    if (!instance && fn.type.shapes.some(needsNew))
      return reject(here, typeError("Class constructor cannot be invoked without 'new'"));
    if (!instance)
      return isOnly(fn.type, Kind.Function) ? impossible(code) : reject(here, typeError(message));
    const { hir } = instance.fn;
    const result = callInstance(code, instance, (register) => {
      const position = register - FIRST_PARAMETER;
      if (register === THIS) return receiver;
      if (register === CALLEE) return fn;
      if (position === hir.parameters)
        return args.spread ? lengthOf(code, args.values[0]) : unit(constantType(args.values.length));
      if (hir.rest && position === hir.parameters - 1)
        return restArray(here, instance, args, hir.restFrom ?? position);
      return args.spread
        ? readElement(here, args.values[0], unit(constantType(position)))
        : (args.values[position] ?? VOID);
    });
    passOnThrow(here, instance);
    return result;
  });
}

export function callHook(here: Here, name: Hook, ...values: Value[]): Value {
  return callValue(here, unit(here.point.analysis.hook(name).type), VOID, { values });
}
