// The shapes that literals, closures, classes and `new` make.
import type { Hook } from "../../contract/hooks.ts";
import { Kind, OBJECTS, THIS } from "../hir/hir.ts";
import { BARE, captureKey, PROTOTYPE, runtimeKey } from "../hir/keys.ts";
import { originOf, type OperationOf, type Step } from "../ssa/ssa.ts";
import { type Arguments, callValue, reject } from "./calls.ts";
import type { Shape, ShapeKind } from "./heap.ts";
import type { Point } from "./instance.ts";
import { BOUND_TARGET } from "./lookup.ts";
import { isOnly } from "./operators.ts";
import { invokeMethod } from "./properties.ts";
import { mayInherit, newPrototype, prototypesOf } from "./prototypes.ts";
import { TYPED_KINDS } from "./typed-arrays.ts";
import { Atom, constantType, join, joinAll, NOTHING, ofKinds, type Type } from "./types.ts";

/** Past this many, the copies of one of the program's functions share a site's shape. */
const SHAPES_FOR_ONE_SITE = 24;
const SHAPES_FOR_ONE_CLASS = 24;

/** The library's classes whose instances are not plain objects. */
const INSTANCE_KINDS: Partial<Record<Hook, ShapeKind>> = { ArrayMethods: "array", SymbolValue: "symbol" };
/** Those that every value of some kinds is an instance of, with no prototype to show it. */
const ROOT_KINDS: Partial<Record<Hook, number>> = {
  ArrayClass: Kind.Array,
  Function: Kind.Function,
  Object: OBJECTS,
};

function sharedShape(point: Point, owner: unknown, kind: ShapeKind, parent: Shape | undefined): Shape {
  const { sharedShapes } = point.analysis;
  const byParent = sharedShapes.get(owner) ?? new Map<Shape | undefined, Shape>();
  const shape = byParent.get(parent) ?? point.analysis.newShape(kind, point);
  sharedShapes.set(owner, byParent.set(parent, shape));
  return shape;
}

/** The one shape that the library makes this object for, and stores it in at once, as it does a map's arrays. */
function holderOf({ instance, step }: Point): Shape | undefined {
  const store = step.users.find(({ operation, args }) => operation.op === "set" && args[1] === step);
  const shapes = store && instance.inRuntime ? instance.types[store.args[0].index].shapes : [];
  return shapes.length === 1 ? shapes[0] : undefined;
}

function freshShape(point: Point, kind: ShapeKind, parent: Shape | undefined): Shape {
  const { analysis, step, instance } = point;
  // What each copy of the code makes would meet in that field anyway, and each copy would then have to serve them all.
  const holder = kind === "function" ? undefined : holderOf(point);
  if (holder) return sharedShape(point, `${holder.id} ${instance.fn.hir.id} ${step.index}`, kind, parent);
  const count = analysis.shapesMadeAt.get(step) ?? 0;
  analysis.shapesMadeAt.set(step, count + 1);
  const tooMany =
    count >= SHAPES_FOR_ONE_SITE && !instance.inRuntime && kind !== "function" && !becomesPrototype(step);
  return tooMany ? sharedShape(point, step, kind, parent) : analysis.newShape(kind, point);
}

/** A function that makes very many objects of one generic class is filling a table, and the rest share a shape. */
function genericShape(point: Point, kind: ShapeKind, prototype: Shape): Shape {
  const { literals } = point.instance;
  const keyOf = (count: number): string => `new ${prototype.id} ${count}`;
  let count = 0;
  while (count < SHAPES_FOR_ONE_CLASS && literals.has(keyOf(count))) count++;
  const shape = literals.get(keyOf(count)) ?? freshShape(point, kind, prototype);
  literals.set(keyOf(count), shape);
  return shape;
}

/** The steps that use a value, past any checks and joins. */
function usersOf(step: Step): Step[] {
  const names = new Set([step]);
  const passesOn = ({ operation: { op } }: Step): boolean =>
    op === "phi" || op === "refine" || op === "expect";
  for (const name of names) for (const user of name.users) if (passesOn(user)) names.add(user);
  return [...names].flatMap((name) => name.users);
}

const becomesPrototype = (step: Step): boolean =>
  usersOf(step).some(
    ({ operation, args }) =>
      operation.op === "set" && operation.key === "prototype" && originOf(args[0]) !== step,
  );

/** The shape that this point makes with this parent. `choose` runs the first time only. */
function shapeAt(point: Point, parent: Shape | undefined, choose: () => Shape): Shape {
  let shape = point.made.get(parent);
  if (!shape) {
    shape = choose();
    if (parent) shape.inherit(parent);
    shape.creators.add(point);
    if (shape.isPrototype) shape.layout.notify();
    point.makes(parent, shape);
  }
  return shape;
}

export function literalShape(point: Point, kind: ShapeKind, site: number | string): Shape {
  return shapeAt(point, undefined, () => {
    const key = `${kind} ${site}`;
    const shape = point.instance.literals.get(key) ?? freshShape(point, kind, undefined);
    point.instance.literals.set(key, shape);
    return shape;
  });
}

export function makeArray(point: Point, site: number, values: readonly Type[]): Type {
  const { type, elements } = literalShape(point, "array", site);
  elements?.addLength(constantType(values.length));
  values.forEach((value, index) => elements?.initialise(index, value));
  return type;
}

export function makeClosure(point: Point, fn: string, captures: readonly Type[], parent?: Shape): Shape {
  const shape = shapeAt(point, parent, () => freshShape(point, "function", parent));
  shape.code = point.analysis.program.functionOf(fn);
  captures.forEach((type, index) => shape.field(captureKey(index), false).add(type));
  return shape;
}

/** Flow may meet a read of a class's static before its definition. The library's own never run in that order. */
function declareStatics({ instance, step }: Point, shape: Shape): void {
  for (const { operation, args } of instance.parent ? [] : step.users) {
    if (operation.op !== "define" || originOf(args[0]) !== step) continue;
    shape.field(operation.key, false).isAdded = !instance.inRuntime;
  }
}

/** The prototype that a class has when its parent's is `inherited`. */
export const classPrototypeOf = (type: Shape, inherited: Shape | undefined): Shape | undefined =>
  type.fields.get(PROTOTYPE)?.type.shapes.find((prototype) => !inherited || prototype.parent === inherited);

function makeClassOn(point: Point, operation: OperationOf<"class">, parent?: Shape, inherited?: Shape): Type {
  if (inherited && !mayInherit(point, inherited)) return NOTHING;
  const args = point.args;
  const type = makeClosure(point, operation.fn, args.slice(0, operation.captures.length), parent);
  let prototype = classPrototypeOf(type, inherited);
  if (!prototype) {
    const { hook, generic, untyped } = type.code!;
    prototype = newPrototype(type, inherited);
    prototype.instanceFields = [...(inherited?.instanceFields ?? []), ...operation.fields];
    prototype.typed = inherited?.typed ?? (hook && TYPED_KINDS.get(hook));
    prototype.instanceKind = (hook && INSTANCE_KINDS[hook]) ?? inherited?.instanceKind ?? "object";
    prototype.rootKinds = (hook && ROOT_KINDS[hook]) ?? 0;
    prototype.generic = generic || (!!untyped && !!inherited?.generic) || prototype.typed !== undefined;
    declareStatics(point, type);
  }
  for (const [index, { key }] of operation.members.entries()) {
    const field = prototype.field(key, false);
    field.isListed = false;
    field.add(args[operation.captures.length + index]);
  }
  return type.type;
}

export function makeClass(point: Point, operation: OperationOf<"class">): Type {
  if (operation.parent === undefined) return makeClassOn(point, operation);
  const parents = point.args.at(-1)!;
  if (!isOnly(parents, Kind.Function)) reject(point, "TypeError");
  const extend = (parent: Shape): Type[] => {
    const prototypes = parent.code?.constructs ? prototypesOf(point, parent) : undefined;
    if (!prototypes || !isOnly(prototypes, OBJECTS)) reject(point, "TypeError");
    return prototypes
      ? ofKinds(prototypes, OBJECTS).shapes.map((inherited) =>
          makeClassOn(point, operation, parent, inherited),
        )
      : [];
  };
  return joinAll(parents.shapes.flatMap(extend));
}

/** JavaScript has no type parameters, but a container that serves many kinds of item is likely to be given these. */
function holdsCallbacks({ shapes }: Type): boolean {
  const hasCallback = ({ fields }: Shape): boolean =>
    [...fields.values()].some(({ type }) => type.shapes.some(({ code }) => code));
  return shapes.some((shape) => shape.code || (!shape.parent && hasCallback(shape)));
}

/** Whether a method of a container makes this object for what it was given, as a tree makes a node. */
function holdsItem({ instance, step }: Point): boolean {
  const isGiven = (arg: Step): boolean => originOf(arg).operation.op === "parameter";
  return (
    instance.parameters[THIS].type.shapes.some(({ generic }) => generic) && step.args.slice(1).some(isGiven)
  );
}

/** A constructor's instances share a shape, unless it is generic. One that is to be a prototype stands apart. */
function instanceShape(
  point: Point,
  type: Shape,
  prototype: Shape | undefined,
  args: readonly Type[],
): Shape {
  const traits = type.code?.constructs === "class" ? prototype : undefined;
  const kind = traits?.instanceKind ?? "object";
  return shapeAt(point, prototype, () => {
    const isGeneric =
      !!type.code?.untyped && (!!traits?.generic || args.some(holdsCallbacks) || holdsItem(point));
    const isApart = isGeneric || (traits?.generic ?? type.code?.generic) || becomesPrototype(point.step);
    const mayFillTable =
      traits?.generic && !traits.typed && !point.instance.inRuntime && !becomesPrototype(point.step);
    const shape = mayFillTable
      ? genericShape(point, kind, traits)
      : isApart
        ? freshShape(point, kind, prototype)
        : sharedShape(point, type, kind, prototype);
    shape.elements?.addLength(constantType(0));
    shape.typed = traits?.typed;
    shape.generic ||= isGeneric;
    for (const key of traits?.instanceFields ?? []) shape.addField(key, true).isDeclared = true;
    return shape;
  });
}

function constructWith(point: Point, type: Shape, prototype: Shape | undefined, args: Arguments<Type>): Type {
  if (prototype && !mayInherit(point, prototype)) return NOTHING;
  const shape = instanceShape(point, type, prototype, args.values);
  const result = callValue(point, type.type, shape.type, { ...args, constructs: true });
  return join(ofKinds(result, OBJECTS), isOnly(result, OBJECTS) ? NOTHING : shape.type);
}

export function construct(point: Point, callee: Type, args: Arguments<Type>): Type {
  const results = callee.shapes.flatMap((type) => {
    if (type.fields.has(BOUND_TARGET)) return invokeMethod(point, type.type, runtimeKey("$construct"), args);
    if (!type.code?.constructs) return reject(point, "TypeError");
    const prototypes = prototypesOf(point, type);
    const choices = [
      ...ofKinds(prototypes, OBJECTS).shapes,
      ...(isOnly(prototypes, OBJECTS) ? [] : [undefined]),
    ];
    return choices.map((prototype) => constructWith(point, type, prototype, args));
  });
  return joinAll(results);
}

/** `Object.create(parent)`. A function that fills in and returns the object is a constructor in all but name. */
export function inheritFrom(point: Point, parents: Type): Type {
  const uses = new Set(usersOf(point.step).map(({ operation }) => operation.op));
  const inherit = (parent: Shape): Type => {
    if (!mayInherit(point, parent)) return NOTHING;
    const [type] =
      uses.has("set") && uses.has("return") && !becomesPrototype(point.step)
        ? (parent.fields.get("constructor")?.type.shapes ?? [])
        : [];
    const isShared = type?.code?.constructs === "function";
    return shapeAt(point, parent, () =>
      isShared ? sharedShape(point, type, "object", parent) : freshShape(point, "object", parent),
    ).type;
  };
  if (!isOnly(parents, OBJECTS | Kind.Null)) reject(point, "TypeError");
  const bare =
    parents.atoms & Atom.Null ? literalShape(point, "object", `at ${point.step.index}`) : undefined;
  bare?.field(BARE, false).add(constantType(true));
  return joinAll([bare?.type ?? NOTHING, ...ofKinds(parents, OBJECTS).shapes.map(inherit)]);
}
