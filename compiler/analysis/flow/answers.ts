// What a test's answer says of the numbers that it was given. `ssa/answers.ts` has put in the steps.
import { FIRST_PARAMETER } from "../hir/hir.ts";
import { overlapOf } from "../ranges/range.ts";
import { type OperationOf, originOf } from "../ssa/ssa.ts";
import { Cell } from "./cell.ts";
import type { Instance, Point } from "./instance.ts";
import { falsyPart, refine, truthyPart } from "./tests.ts";
import { isNothing, joinAll, makeType, numberType, type Type, UNDEFINED } from "./types.ts";

/** The numbers that a parameter can be when its function gives this answer. */
function cellFor(instance: Instance, register: number, holds: boolean): Cell {
  return (instance.answers[2 * register + Number(holds)] ??= Object.assign(new Cell(), { widens: false }));
}

export function answer(point: Point, { register, operator }: OperationOf<"answer">): Type {
  const [parameter, value, other] = point.args;
  for (const holds of [true, false]) {
    if (isNothing(holds ? truthyPart(value) : falsyPart(value))) continue;
    const { number } = operator
      ? refine(point, { test: "compare", operator, holds }, parameter, other)
      : parameter;
    if (number) cellFor(point.instance, register, holds).add(numberType(number));
  }
  return UNDEFINED;
}

/** The part of an argument for which the call that is the point's second operand can give this answer. */
export function answering(point: Point, argument: Type, register: number, holds: boolean): Type {
  const { instance, step } = point;
  const callees = [...instance.pointAt(originOf(step.args[1])).calls.values()];
  const tells = ({ fn: { answered, hir } }: Instance): boolean =>
    answered.includes(register) && !hir.rest && register < FIRST_PARAMETER + hir.parameters;
  if (!argument.number || !callees.every(tells)) return argument;
  const { number } = joinAll(callees.map((callee) => cellFor(callee, register, holds).read(point)));
  return makeType(
    argument.atoms,
    number && overlapOf(argument.number, number),
    argument.texts,
    argument.shapes,
  );
}
