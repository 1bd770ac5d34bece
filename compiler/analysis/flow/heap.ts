// The abstract heap. A shape stands for all the objects that one place in the program makes.
import type { GlobalName, HirFunction, Key } from "../hir/hir.ts";
import { BARE, PARENT, parseKey } from "../hir/keys.ts";
import { covers, overlapOf } from "../ranges/range.ts";
import { Cell, Flag, Signal } from "./cell.ts";
import { FewSet } from "./few.ts";
import type { Point } from "./instance.ts";
import type { TypedKind } from "./typed-arrays.ts";
import { NOTHING, numberType, SHAPE_KINDS, shapesType, type Type } from "./types.ts";

/** A cell that must not be read before it is defined. */
export class Variable extends Cell {
  /** The step of start-up that defines it, if one does. */
  definition: Point | undefined;
  readonly writers = new FewSet<Point>();
  /** The numbers that a read can find, if some that it holds are replaced before then: see `forwarding.ts`. */
  private published: Cell | undefined;

  override read(point: Point): Type {
    const type = super.read(point);
    const seen = this.published?.read(point).number;
    if (!seen || covers(seen, type.number!)) return type;
    return { ...type, number: overlapOf(type.number!, seen) };
  }

  override add(type: Type): void {
    this.hold(type);
    this.publish(type);
  }

  hold(type: Type): void {
    super.add(type);
  }

  publish({ number }: Type): void {
    if (number) this.published?.add(numberType(number));
  }

  startPublishing(): void {
    if (this.published) return;
    this.published = new Cell();
    this.publish(this.type);
    // Those that have read it must now watch both cells.
    this.notify();
  }
}

export class Global extends Variable {
  /** Some access may come before its definition, so each such access is checked. */
  readonly earlyAccesses = new FewSet<Point>();
  /** For a `var`, what it holds before any code runs. */
  initial: Type | undefined;
  /** Whether any read can give that. If so, `type` takes it in. */
  showsInitial = false;
  readonly assigned = new Cell();
  /** Which of the two each read of a `var` can give. */
  readonly views = new Map<Point, "initial" | "assigned" | "either">();

  constructor(readonly name: GlobalName) {
    super();
  }
}

export class Field extends Variable {
  /** A read may find it absent. */
  readonly optional = new Flag();
  /** The points that ask whether it is there, and do not read it. */
  readonly testers = new FewSet<Point>();
  /** An object is made without it. Unless it is optional, it is added before any read, as `presence.ts` checks. */
  isAdded = false;
  /** A class declares it. */
  isDeclared = false;
  /** The class defines it with no value. Undefined is among its values only if a read can come before an assignment. */
  startsBlank = false;
  /** It can be read before anything has set it. */
  mayBeUnset = false;
  /** Whether it is enumerable, as a class's methods are not. */
  isListed = true;
  /** It has a second word, which says whether and when it was added. */
  hasStamp = false;

  constructor(
    readonly owner: Shape,
    readonly key: Key,
  ) {
    super();
  }
}

/** A short literal is likely a tuple, so each of its first few elements also has a cell of its own. */
const TUPLE_LIMIT = 8;

export class Elements {
  readonly all = new Cell();
  readonly length = new Cell();
  /** Its lengths, less those that a store past the end gives it. That many elements have no hole among them. */
  readonly plainLength = new Cell();
  readonly holey = new Flag();
  /** The numbers that are no index, but that it may hold something under. */
  readonly strayKeys = new Cell();
  /** It can get shorter. */
  readonly shrinks = new Flag();
  /** `Object.freeze` can reach it, so changes to it are checked. */
  readonly freezable = new Flag();
  /** The library has moved elements as bytes, so any may be anywhere. */
  readonly shuffled = new Flag();
  /** Whether its length, or any element, can change once it is made. */
  resized = false;
  rewritten = false;
  /** It is made by `new Array(length)`, and so is likely filled by index. */
  startsWithHoles = false;
  private readonly initial: Cell[] = [];
  private readonly written = new Cell();

  constructor(readonly owner: Shape) {}

  initialise(index: number, type: Type): void {
    (index < TUPLE_LIMIT ? (this.initial[index] ??= new Cell()) : this.written).add(type);
    this.all.add(type);
  }

  addLength(length: Type): void {
    this.length.add(length);
    this.plainLength.add(length);
  }

  /** How many elements are there from index 0 on, at the least. */
  surelyDense(point: Point): number {
    return this.plainLength.read(point).number?.low ?? 0;
  }

  /** Whether the elements stay where they were first put. */
  get staysPut(): boolean {
    return !this.resized && !this.shuffled.value;
  }

  write(type: Type): void {
    this.rewritten = true;
    this.written.add(type);
    this.all.add(type);
  }

  /** The cells that the element at a known index can come from. */
  cellsAt(index: number | undefined, point: Point): Cell[] {
    if (index === undefined || index < 0 || index >= TUPLE_LIMIT || this.shuffled.read(point))
      return [this.all];
    return [(this.initial[index] ??= new Cell()), this.written];
  }
}

export type ShapeKind = "object" | "function" | "array" | "symbol";

export class Shape {
  readonly type: Type = shapesType([this]);
  /** In the order that the object gets them. */
  readonly fields = new Map<Key, Field>();
  /** Changes when a field is added or becomes optional. */
  readonly layout = new Signal();
  /** Changes when an assignment may come to do something other than store. */
  readonly writeRules = new Signal();
  /** The keys whose properties may be read-only. */
  guardedKeys: Type = NOTHING;
  /** The program can see the order of its keys. */
  readonly enumerated = new Flag();
  /** The points of the library that see its fields by number. */
  readonly reflectors = new FewSet<Point>();
  readonly creators = new FewSet<Point>();
  readonly elements: Elements | undefined;
  /** What it inherits from. The `PARENT` field holds the very object. */
  parent: Shape | undefined;
  /** For a function or a class, its code. */
  code: HirFunction | undefined;
  /** For a constructor function, the prototype that it is made with, if any code can see that. */
  defaultPrototype: Shape | undefined;
  /** Other objects may inherit from it. */
  isPrototype = false;
  /** For a prototype, the instance fields that its class declares. */
  instanceFields: readonly Key[] = [];
  /** For a prototype, whether each `new` gets a shape of its own. */
  generic = false;
  /** The program can tell one of its objects from another with the same contents. */
  hasIdentity = false;
  /** For a class's prototype, what its instances are. */
  instanceKind: ShapeKind = "object";
  /** For the prototype of `Object` and the like, the `Kind`s whose values are all its instances. */
  rootKinds = 0;
  /** For a typed array and its prototype. */
  typed: TypedKind | undefined;
  /** A literal whose spreads are left to the library. */
  readonly spreadsDynamically = new Flag();

  constructor(
    readonly id: number,
    readonly kind: ShapeKind,
    readonly origin: Point,
  ) {
    this.elements = kind === "array" ? new Elements(this) : undefined;
  }

  /** The field with this key, which is added if it is new. */
  field(key: Key, optional: boolean): Field {
    let field = this.fields.get(key);
    if (!field) {
      field = new Field(this, key);
      this.fields.set(key, field);
      if (optional) this.makeOptional(field);
      this.layout.notify();
      const { role, hidden } = parseKey(key);
      // The library marks an object that is frozen, or has accessors of its own, with a hidden field.
      if (role !== "data" || (hidden && optional)) this.writeRules.notify();
    }
    return field;
  }

  /** The same, for a field that the object is made without. */
  addField(key: Key, isPresumed: boolean): Field {
    const isNew = !this.fields.has(key);
    const field = this.field(key, !isPresumed);
    field.isAdded ||= isNew;
    return field;
  }

  makeOptional(field: Field): void {
    if (field.optional.value) return;
    field.optional.raise();
    field.hasStamp = true;
    this.layout.notify();
  }

  stamp(field: Field): void {
    if (field.hasStamp || parseKey(field.key).hidden) return;
    field.hasStamp = true;
    this.layout.notify();
  }

  inherit(parent: Shape | undefined): void {
    this.parent = parent;
    if (parent) this.field(PARENT, false).add(parent.type);
  }

  /** Gives it a parent that its objects are made without. */
  adopt(parent: Shape): void {
    this.addField(PARENT, true);
    this.inherit(parent);
    parent.isPrototype = true;
    this.writeRules.notify();
  }

  /** Itself, and then what it inherits from. */
  ancestry(): Shape[] {
    return this.parent ? [this, ...this.parent.ancestry()] : [this];
  }

  inherits(prototype: Shape): boolean {
    if (prototype.rootKinds & SHAPE_KINDS[this.kind]) return !this.ancestry().at(-1)!.fields.has(BARE);
    return this.parent !== undefined && (this.parent === prototype || this.parent.inherits(prototype));
  }
}
