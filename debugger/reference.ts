// An object, an array or a function on the board. Its contents are read as they are asked for.
import { describeKey } from "../compiler/analysis/hir/keys.ts";
import type { FieldLayout, ShapeLayout } from "../compiler/contract/debug-info.ts";
import { layout } from "../compiler/contract/layout.ts";
import { DebuggerError, type Heap, sizeOf, type Value } from "./heap.ts";

export const TYPED_ARRAYS = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
];

/** In place of the link of a deleted entry, as in `runtime/std/hash-table.ts`. */
const DELETED = -2;
const LINK_SIZE = 8;

export class Reference {
  constructor(
    private readonly heap: Heap,
    readonly address: number,
    readonly shape: ShapeLayout,
  ) {}

  /** One of the fields that programs cannot name, such as the library's `$keys`. */
  hidden(name: string): Value {
    const field = this.shape.fields.find((each) => each.hidden && each.name === name);
    return field && this.stampOf(field) ? this.heap.read(field.location, this.address) : undefined;
  }

  /** What it inherits from, nearest first. */
  get ancestors(): Reference[] {
    const parent = this.hidden("parent");
    return parent instanceof Reference ? [parent, ...parent.ancestors] : [];
  }

  /** Its class, and that class's parents. */
  get classes(): NonNullable<ShapeLayout["code"]>[] {
    return this.ancestors.flatMap((prototype) => {
      const field = prototype.fieldNamed("constructor");
      const type = field && this.heap.read(field.location, prototype.address);
      return (type instanceof Reference && type.shape.code) || [];
    });
  }

  /** Whether it is an instance of the library's class of this name. */
  is(name: string): boolean {
    return this.classes.some((type) => type.isLibrary && type.name === name);
  }

  get typedArray(): (typeof TYPED_ARRAYS)[number] | undefined {
    return TYPED_ARRAYS.find(({ name }) => this.is(name));
  }

  /** A symbol is an object to compiled code. As text, it is also the name of a property that it is the key of. */
  get symbol(): string | undefined {
    return this.is("SymbolValue") ? describeKey(this.hidden("$key") as string) : undefined;
  }

  toString(): string {
    return this.symbol ?? "[object Object]";
  }

  /** Of an array or a typed array. */
  get length(): number | undefined {
    if (this.shape.elements) return this.heap.memory.word(this.address + layout.arrayLength);
    return this.typedArray && (this.heap.read(this.fieldNamed("length")!.location, this.address) as number);
  }

  /** Those from `start` up to `end`, which is no more than the length. Holes stay holes. */
  elements(start: number, end: number): Value[] {
    const { heap, address, shape } = this;
    const { memory } = heap;
    if (!shape.elements) {
      const type = this.typedArray!;
      const size = type.BYTES_PER_ELEMENT;
      const bytes = memory.bytes((this.hidden("$address") as number) + start * size, (end - start) * size);
      return [...new type(new Uint8Array(bytes).buffer)];
    }
    const { form, byte } = shape.elements;
    const size = byte ? 1 : sizeOf(form);
    const bytes = memory.bytes(memory.word(address + layout.arrayStore) + start * size, (end - start) * size);
    const [dense, presence] = [layout.arrayDense, layout.arrayPresence].map((offset) =>
      memory.word(address + offset),
    );
    const values = new Array<Value>(end - start);
    for (let index = start; index < end; index++) {
      if (index >= dense && (presence === 0 || memory.bytes(presence + index, 1)[0] === 0)) continue;
      const at = (index - start) * size;
      const widened =
        byte && Buffer.from(Int32Array.of(byte === "u8" ? bytes[at] : bytes.readInt8(at)).buffer);
      values[index - start] = heap.decode(form, widened ?? bytes.subarray(at));
    }
    return values;
  }

  /** Of a Map or a Set. */
  get size(): number | undefined {
    return this.is("Map") || this.is("Set")
      ? ((this.hidden("$table") as Reference).get("size") as number)
      : undefined;
  }

  /** Those from `start` up to `end` of a Map, or of a Set, whose values are its keys. */
  entries(start = 0, end = Infinity): [Value, Value][] {
    const table = this.hidden("$table") as Reference;
    const [used, links] = [table.get("used"), table.get("links")] as number[];
    const bytes = this.heap.memory.bytes(links, used * LINK_SIZE);
    const [keys, values] = [
      this.hidden("$keys"),
      this.hidden("$values") ?? this.hidden("$keys"),
    ] as Reference[];
    const live: number[] = [];
    for (let entry = 0; entry < used && live.length < end; entry++)
      if (bytes.readInt32LE(entry * LINK_SIZE) !== DELETED) live.push(entry);
    return live
      .slice(start)
      .map((entry) => [keys.elements(entry, entry + 1)[0], values.elements(entry, entry + 1)[0]]);
  }

  /** Its own data properties, `#private` ones included, in the order that it got them. */
  get properties(): [string, Value][] {
    const isShown = ({ name, hidden, role }: FieldLayout): boolean =>
      role === "data" && (!hidden || name.startsWith("#")) && !(name === "length" && this.typedArray);
    const fields = this.shape.fields.filter((field) => isShown(field) && this.stampOf(field));
    const named = fields.map((field) => ({
      key: nameOf(field),
      value: this.heap.read(field.location, this.address),
      order: this.stampOf(field),
    }));
    return [...named, ...this.extras].sort((a, b) => a.order - b.order).map(({ key, value }) => [key, value]);
  }

  /** `object[key]`. It reads no more than it must, as what it reads is what a watch is set on. */
  get(key: string): Value {
    const index = Number(key);
    const length = key === "length" || `${index >>> 0}` === key ? this.length : undefined;
    if (length !== undefined)
      return key === "length" ? length : index < length ? this.elements(index, index + 1)[0] : undefined;
    if (key === "size" && this.size !== undefined) return this.size;
    const field = this.fieldNamed(key);
    if (field?.role === "getter")
      throw new DebuggerError(`"${key}" is a getter, and the debugger runs none of the program's code.`);
    if (field) return this.heap.read(field.location, this.address);
    const extra = this.extras.find((each) => each.key === key);
    return extra ? extra.value : this.ancestors[0]?.get(key);
  }

  private fieldNamed(key: string): FieldLayout | undefined {
    const matches = (field: FieldLayout): boolean =>
      (field.hidden ? key.startsWith("#") : true) && nameOf(field) === key;
    return this.shape.fields.find(
      (field) => matches(field) && field.role !== "setter" && this.stampOf(field),
    );
  }

  /** 0 if the field is absent, and otherwise when it was added. */
  private stampOf({ stamp }: FieldLayout): number {
    return stamp === undefined ? 1 : this.heap.memory.word(this.address + stamp);
  }

  /** The properties that have no field, as `runtime/std/extras.ts` keeps them. */
  private get extras(): { key: string; value: Value; order: number }[] {
    const extras = this.hidden("$extras") as Reference | undefined;
    return ["$integers", "$names"].flatMap((name) => {
      const map = extras?.hidden(name) as Reference | undefined;
      return (map?.entries() ?? []).map(([key, value]) => ({
        key: describeKey(String(key)),
        value,
        order: Number.MAX_VALUE,
      }));
    });
  }
}

/** A private name's key goes on to say which class declares it. */
function nameOf({ name, hidden }: FieldLayout): string {
  return hidden ? name.split(" ")[0] : describeKey(name);
}
