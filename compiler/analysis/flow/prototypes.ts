// Prototypes. One is an ordinary object, and a shape's parent is whatever flow finds there when the object is made.
import { type Failure, Kind, OBJECTS } from "../hir/hir.ts";
import { PARENT, PROTOTYPE } from "../hir/keys.ts";
import type { Shape } from "./heap.ts";
import type { Point } from "./instance.ts";
import { isOnly } from "./operators.ts";
import { writeField } from "./properties.ts";
import { NOTHING, ofKinds, type Type, UNDEFINED } from "./types.ts";

function refuse(point: Point, message: string, hint: string): Type {
  point.analysis.refused.set(point, { code: "no-prototypes", message, hint });
  return NOTHING;
}

/** A prototype that is made along with its constructor. */
export function newPrototype(type: Shape, parent: Shape | undefined): Shape {
  const { origin } = type;
  const prototype = origin.analysis.newShape("object", origin);
  prototype.creators.add(origin);
  prototype.isPrototype = true;
  prototype.inherit(parent);
  const constructor = prototype.field("constructor", false);
  constructor.isListed = false;
  writeField(origin, constructor, type.type);
  type.field(PROTOTYPE, false).add(prototype.type);
  return prototype;
}

/** A function gets a prototype of its own only if that can be read before another is assigned. */
export function giveDefaultPrototype(type: Shape): void {
  type.defaultPrototype ??= newPrototype(type, undefined);
  type.field(PROTOTYPE, false).isAdded = false;
}

/** What the `prototype` of a class or of a constructor function can be. */
export function prototypesOf(point: Point, type: Shape): Type {
  if (!type.fields.has(PROTOTYPE)) giveDefaultPrototype(type);
  return type.field(PROTOTYPE, false).read(point);
}

/** Whether it is one of the library's, which every program takes to be as the standard has it. */
export const isBuiltInPrototype = ({ origin, kind }: Shape): boolean =>
  kind === "object" && origin.instance.inRuntime && origin.step.operation.op === "class";

export const BUILT_IN_CHANGE: Failure = { message: "A built-in prototype cannot be changed" };

/** For an `object` that may be a built-in prototype. If it may also be something else, only running the program can tell. */
export function refuseBuiltInChange(point: Point, object: Type): Type {
  if (object.shapes.every(isBuiltInPrototype))
    return refuse(point, BUILT_IN_CHANGE.message, "Write a function of your own, and call that.");
  point.analysis.refused.delete(point);
  return NOTHING;
}

/** How often a point may make an object that inherits from one of its own making. */
const DEEPEST_CHAIN = 3;

/** Whether objects that are made here may inherit from `parent`. If not, the program is refused. */
export function mayInherit(point: Point, parent: Shape): boolean {
  const depth = parent.ancestry().filter(({ origin }) => origin === point).length;
  if (parent.kind !== "object")
    refuse(
      point,
      `An object cannot inherit from ${parent.kind === "array" ? "an array" : "a function"}`,
      "Use a class and extends.",
    );
  else if (depth >= DEEPEST_CHAIN)
    refuse(
      point,
      "A chain of prototypes cannot grow as the program runs",
      "Give each object a field for the one before it, and search those.",
    );
  else parent.isPrototype = parent.hasIdentity = true;
  return parent.kind === "object" && depth < DEEPEST_CHAIN;
}

export const refuseParentChange = (point: Point): Type =>
  refuse(
    point,
    "An object's prototype cannot be changed once it is in use",
    "Make the object with new, or with Object.create.",
  );

/** The intrinsic `setParent`. A function, or a prototype, that has no parent yet may be given one. */
export function setParent(point: Point, object: Type, parents: Type): Type {
  const [parent, ...others] = ofKinds(parents, OBJECTS).shapes;
  for (const shape of object.shapes) {
    const isFree =
      !shape.parent && (shape.kind === "function" || shape.isPrototype) && !isBuiltInPrototype(shape);
    const isAlike =
      others.length === 0 && parent?.kind === shape.kind && isOnly(parents, OBJECTS | Kind.Undefined);
    if (isFree && isAlike && !parent.ancestry().includes(shape)) shape.adopt(parent);
    // An object that has one of these already is taken to be given that, and the library checks that it is.
    if (!shape.parent || !parents.shapes.includes(shape.parent)) return refuseParentChange(point);
    const link = shape.field(PARENT, false);
    if (link.isAdded && others.length > 0) return refuseParentChange(point);
    if (link.isAdded) writeField(point, link, parent.type);
  }
  return UNDEFINED;
}
