// Finds the shapes that have one object, which lives for ever. It lies in the image, and its address is a constant.
import { PROTOTYPE } from "../hir/keys.ts";
import type { Field, Shape } from "../flow/heap.ts";
import type { Flow } from "../flow/index.ts";
import type { Instance, Point } from "../flow/instance.ts";
import { isNothing, type Type } from "../flow/types.ts";
import { repOf } from "./reps.ts";

/** The instances that run at most once. */
function runOnce(flow: Flow): Set<Instance> {
  const once = new Set(flow.line);
  for (const instance of once) {
    for (const { step, calls } of instance.livePoints) {
      const { op } = step.operation;
      if (step.block.loop || (op !== "call" && op !== "invoke" && op !== "new")) continue;
      for (const callee of calls.values()) if (callee.callers.size === 1) once.add(callee);
    }
  }
  return once;
}

export function findStaticShapes(flow: Flow): Set<Shape> {
  const once = runOnce(flow);
  const happensOnce = (point: Point): boolean => once.has(point.instance) && !point.step.block.loop;
  const isUnique = (shape: Shape): boolean =>
    shape.creators.size === 1 && [...shape.creators].every(happensOnce);
  const statics = new Set<Shape>();
  // An object is never collected if it is the only thing that a global, or a field of such an object, can hold.
  const retain = (type: Type): void => {
    if (type.atoms === 0 && !type.number && type.shapes.length === 1 && isUnique(type.shapes[0]))
      statics.add(type.shapes[0]);
  };
  for (const global of flow.analysis.globals.values()) retain(global.type);
  for (const shape of flow.analysis.shapes) {
    if (shape.kind === "function" && (shape.fields.size === 0 || shape.fields.has(PROTOTYPE)))
      retain(shape.type);
  }
  for (const shape of statics) {
    for (const field of shape.fields.values()) retain(field.type);
    if (!isFixedLiteral(shape)) continue;
    const [creator] = shape.creators;
    for (const element of creator.args) retain(element);
  }
  return statics;
}

/** Whether it is an array literal that never changes. */
export function isFixedLiteral({ elements, origin, fields }: Shape): boolean {
  const { op } = origin.step.operation;
  if (!elements || (op !== "array" && op !== "table") || fields.size > 0) return false;
  return elements.staysPut && !elements.rewritten && !elements.freezable.value;
}

/** The static shapes whose objects are known in full, and never change. They lie among the image's constants. */
export function findConstantShapes(statics: ReadonlySet<Shape>): Set<Shape> {
  const isKnown = (type: Type): boolean => !isNothing(type) && repOf(type, statics) === "unit";
  const isConstant = (shape: Shape): boolean => {
    const { operation } = shape.origin.step;
    if (operation.op === "object") {
      const isPlain = operation.parts.every((part) => "value" in part);
      const isFixed = (field: Field): boolean =>
        field.writers.size === 0 && !field.optional.value && isKnown(field.type);
      return isPlain && [...shape.fields.values()].every(isFixed);
    }
    return isFixedLiteral(shape) && shape.origin.args.every(isKnown);
  };
  return new Set([...statics].filter(isConstant));
}
