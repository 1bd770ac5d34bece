// Finds how much of each number its users need. `(a + b) | 0` needs only the low bits of `a` and `b`, and an
// index cannot tell -0 from 0, so many numbers that are no int32 can still be computed as one.
import type { Intrinsic } from "../../contract/intrinsics.ts";
import type { Instance } from "../flow/instance.ts";
import { isNumberOrMissing } from "../flow/operators.ts";
import { isBitwise } from "../ranges/arithmetic.ts";
import { INT32, isWholeIn, SAFE } from "../ranges/range.ts";
import type { Type } from "../flow/types.ts";
import type { Step } from "../ssa/ssa.ts";

import type { Signs } from "./signs.ts";

export const Demand = { LowBits: 0, AnyZero: 1, Exact: 2 } as const;
export type Demand = (typeof Demand)[keyof typeof Demand];

const TAKES_WORDS = new Set<Intrinsic>([
  "load8",
  "load16",
  "load32",
  "store8",
  "store16",
  "store32",
  "readRegister",
  "writeRegister",
  "multiplyHigh",
  "fromWords",
]);

/** Whether a sum or product is exact, so that its low bits follow from those of its operands. */
export function wrapsExactly(result: Type, operands: readonly Type[]): boolean {
  return [result, ...operands].every((type) => type.number !== undefined && isWholeIn(type.number, SAFE));
}

function demandOn(instance: Instance, user: Step, position: number, demand: Demand, signs: Signs): Demand {
  const { operation } = user;
  const typeOf = (step: Step): Type => instance.types[step.index];
  const atLeastAnyZero = demand === Demand.Exact ? demand : Demand.AnyZero;
  const isOperator = operation.op === "arith" || operation.op === "unary";
  if (isOperator && !user.args.map(typeOf).every(isNumberOrMissing)) return Demand.Exact;
  switch (operation.op) {
    case "phi":
    case "expect":
      return demand;
    case "refine":
      return position === 0 ? demand : Demand.LowBits;
    case "get":
      return position === 0 ? Demand.Exact : Demand.LowBits;
    case "getGlobal":
    case "publish":
    case "answer":
      return Demand.LowBits;
    case "set":
    case "setGlobal":
      return position === user.args.length - 1 && signs.areUnseenAt(instance.pointAt(user))
        ? Demand.AnyZero
        : Demand.Exact;
    case "compare":
    case "same":
    case "not":
    case "branch":
    case "is":
    case "getKeyed":
      return Demand.AnyZero;
    case "setKeyed": {
      const wraps = typeOf(user.args[0]).shapes.every(
        ({ typed }) => typed && !typed.clamps && !typed.range.fraction,
      );
      return position < 2 ? Demand.AnyZero : wraps ? Demand.LowBits : Demand.Exact;
    }
    case "native":
      return ["int", "unsigned"].includes(operation.signature.parameters[position])
        ? Demand.LowBits
        : Demand.Exact;
    case "intrinsic":
      return TAKES_WORDS.has(operation.name) ? Demand.LowBits : Demand.Exact;
    case "unary":
    case "arith": {
      const { operator } = operation;
      if (
        operator === "~" ||
        operator === "clz32" ||
        (operation.op === "arith" && isBitwise(operation.operator))
      )
        return Demand.LowBits;
      if (operator === "plus") return demand;
      const isRing = operator === "+" || operator === "-" || operator === "*" || operator === "neg";
      if (isRing && demand === Demand.LowBits && wrapsExactly(typeOf(user), user.args.map(typeOf)))
        return Demand.LowBits;
      if ((operator === "+" || operator === "-") && !(typeOf(user).number ?? INT32).negativeZero)
        return Demand.AnyZero;
      if (operator === "abs" || (operator === "%" && position === 1)) return Demand.AnyZero;
      return operator === "/" && position === 1 ? Demand.Exact : atLeastAnyZero;
    }
    default:
      return Demand.Exact;
  }
}

/** By step. */
export function findDemands(instance: Instance, signs: Signs): Demand[] {
  const demands = instance.fn.steps.map((): Demand => Demand.LowBits);
  const pending = instance.fn.steps.filter((step) => instance.reaches(step));
  for (let user = pending.pop(); user; user = pending.pop()) {
    for (let position = 0; position < user.args.length; position++) {
      const arg = user.args[position];
      if (demands[arg.index] === Demand.Exact) continue;
      const demand = demandOn(instance, user, position, demands[user.index], signs);
      if (demand <= demands[arg.index]) continue;
      demands[arg.index] = demand;
      pending.push(arg);
    }
  }
  return demands;
}
