// Lays out the objects of each shape, and numbers the shapes. Those that no code could tell apart share a number.
import { alignUp } from "../../../linker/memory-map.ts";
import type { Field, Shape } from "../flow/heap.ts";
import { FROZEN } from "../flow/lookup.ts";
import { constantOf, type Type } from "../flow/types.ts";
import { PARENT, PROTOTYPE, runtimeKey } from "../hir/keys.ts";
import { layout } from "../../contract/layout.ts";
import type { Group, Groups } from "./groups.ts";
import { type Rep, shiftOf, staticShapeOf, storedRep, valueTypeOf, widthOf } from "./reps.ts";
import { integers, isWholeIn } from "../ranges/range.ts";
import type { Width } from "../../optimise/lir/lir.ts";
import type { Signs } from "./signs.ts";

const HEADER_SIZE = 4;
/** An array that is no longer than this may be kept in registers, which hold whole words. */
const LONGEST_TUPLE = 8;

/** How the elements of an array are stored. */
export interface ElementForm {
  readonly rep: Rep;
  readonly width: Width;
  /** log2 of the size of one. */
  readonly shift: number;
  /** The same for any two arrays that one piece of code can serve. */
  readonly name: string;
}

function elementFormOf({ type, members }: Group): ElementForm {
  const rep = storedRep(type);
  const isLong = members.some(
    (member) => "length" in member && (member.length.type.number?.high ?? 0) > LONGEST_TUPLE,
  );
  const fits = (low: number): boolean =>
    isLong &&
    (rep === "boolean" ||
      (rep === "int" && !!type.number && isWholeIn(type.number, integers(low, low + 255))));
  const byte = fits(0) ? "u8" : fits(-128) ? "s8" : undefined;
  const width = byte ?? widthOf(rep);
  return { rep, width, shift: byte ? 0 : shiftOf(rep), name: `${rep} ${width}` };
}

export interface Slot {
  /** `unit` for a field that takes no room, because it has one value or is never read. */
  readonly rep: Rep;
  readonly offset: number;
  /** For a field with a stamp, the offset of the word that is 0 while it is absent. */
  readonly stamp: number | undefined;
  /** The same for any two fields that one piece of code can serve. */
  readonly signature: string;
}

export interface ObjectLayout {
  readonly size: number;
  readonly slots: ReadonlyMap<Field, Slot>;
}

function isNeeded(field: Field): boolean {
  // The library keeps blocks of bytes alive through fields that it never reads.
  const keepsBytes = field.owner.typed !== undefined || field.key === runtimeKey("$block");
  return field.readers.size > 0 || keepsBytes || field.key === PARENT || field.key === PROTOTYPE;
}

export class Shapes {
  /** By shape number, the offsets of the fields that the collector follows. */
  readonly tracedOffsets: number[][] = [[]];
  private readonly layouts = new Map<Shape, ObjectLayout>();
  private readonly headers = new Map<Shape, number>();
  private readonly numbers = new Map<string, number>();
  private readonly elementForms = new Map<Group, ElementForm>();
  private readonly groupReps = new Map<Group, Rep>();

  constructor(
    readonly groups: Groups,
    private readonly statics: ReadonlySet<Shape>,
    private readonly signs: Signs,
  ) {}

  private fieldRep(field: Field): Rep {
    const group = this.groups.of(field);
    let rep = this.groupReps.get(group);
    if (rep) return rep;
    const fields = group.members.filter((member) => "key" in member);
    rep = fields.some(isNeeded) ? this.signs.repOf(group.type, fields, this.statics) : "unit";
    this.groupReps.set(group, rep);
    return rep;
  }

  private unitName(type: Type): string {
    const constant = constantOf(type);
    return constant
      ? `${typeof constant.value} ${String(constant.value)}`
      : `shape ${staticShapeOf(type, this.statics)?.id}`;
  }

  layoutOf(shape: Shape): ObjectLayout {
    const known = this.layouts.get(shape);
    if (known) return known;
    const slots = new Map<Field, Slot>();
    let size: number = shape.kind === "array" ? layout.arraySize : HEADER_SIZE;
    const reserve = (bytes: number): number => (size += bytes) - bytes;
    // Where the mark lies can differ from shape to shape, so code for one that can be frozen serves no other.
    const freezing = shape.fields.has(FROZEN) ? ` in ${shape.id}` : "";
    for (const field of shape.fields.values()) {
      const rep = this.fieldRep(field);
      const offset = rep === "unit" ? 0 : reserve(1 << shiftOf(rep));
      const stamp = field.hasStamp ? reserve(4) : undefined;
      const content = rep === "unit" ? this.unitName(this.groups.of(field).type) : `${rep} ${offset}`;
      const presence =
        stamp === undefined ? "" : ` if ${stamp} ${shape.enumerated.value} ${field.optional.value}`;
      slots.set(field, { rep, offset, stamp, signature: content + presence + freezing });
    }
    const made = { size: alignUp(size, 8), slots };
    this.layouts.set(shape, made);
    return made;
  }

  slotOf(field: Field): Slot {
    const slot = this.layoutOf(field.owner).slots.get(field);
    if (!slot) throw new Error(`the field "${field.key}" was added after flow analysis`);
    return slot;
  }

  groupsOf(arrays: readonly Shape[]): Group[] {
    return arrays.flatMap((shape) => (shape.elements ? this.groups.of(shape.elements) : []));
  }

  elementForm(array: Shape): ElementForm {
    const [group] = this.groupsOf([array]);
    if (!this.elementForms.has(group)) this.elementForms.set(group, elementFormOf(group));
    return this.elementForms.get(group)!;
  }

  private tagOf(shape: Shape): number {
    if (shape.kind !== "array") return shape.kind === "function" ? layout.tagFunction : layout.tagObject;
    const { rep } = this.elementForm(shape);
    return rep === "tagged"
      ? layout.tagTaggedArray
      : valueTypeOf(rep) === "f64"
        ? layout.tagDoubleArray
        : layout.tagWordArray;
  }

  private identityOf(shape: Shape): string {
    const elements = shape.kind === "array" ? this.elementForm(shape).name : undefined;
    if (elements && shape.fields.size === 0) return elements;
    // A function is called by its shape, and a prototype is told from others by it.
    if (shape.kind === "function" || shape.isPrototype) return `shape ${shape.id}`;
    return JSON.stringify([
      elements,
      shape.parent?.id,
      ...[...this.layoutOf(shape).slots].map(([field, slot]) => [field.key, slot.signature]),
    ]);
  }

  headerOf(shape: Shape): number {
    const known = this.headers.get(shape);
    if (known !== undefined) return known;
    const identity = this.identityOf(shape);
    const traced = [...this.layoutOf(shape).slots.values()].filter((slot) => slot.rep === "tagged");
    const number =
      this.numbers.get(identity) ?? this.tracedOffsets.push(traced.map((slot) => slot.offset)) - 1;
    const header = (number << layout.tagBits) | this.tagOf(shape);
    this.numbers.set(identity, number);
    this.headers.set(shape, header);
    return header;
  }
}
