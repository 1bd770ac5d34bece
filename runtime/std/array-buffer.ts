// ArrayBuffer, and the checks on ranges of one.
import { fill32, moveBytes } from "../core/bytes.ts";
import { allocateBytes, NO_VALUES, outOfMemory } from "../core/heap.ts";
import { addressOf, assumeInteger, keepAlive, layout, unlikely } from "../core/intrinsics.ts";
import { toInteger } from "./convert.ts";
import { throwRangeError, throwTypeError } from "./errors.ts";
import { speciesOf } from "./species.ts";

const MAX_BYTES = 0x3fff_0000;

/** @branded */
export class ArrayBuffer {
  $size: number;
  $block: string;

  constructor(byteLength: number = 0) {
    const size = checkedSize(byteLength, MAX_BYTES, "Invalid array buffer length");
    this.$size = size;
    this.$block = allocateBytes((layout("bytesStart") + size) | 0, NO_VALUES);
    fill32(startOf(this), (size + 3) >> 2, 0);
  }

  static isView(value: unknown): boolean {
    return (
      typeof value === "object" &&
      value !== null &&
      (value as { $buffer?: ArrayBuffer }).$buffer !== undefined
    );
  }

  get byteLength(): number {
    return this.$size;
  }

  slice(start: number = 0, end: number = this.$size): ArrayBuffer {
    const first = byteIndex(start, this.$size);
    const size = Math.max(byteIndex(end, this.$size) - first, 0) | 0;
    const copy = new (speciesOf(this, ArrayBuffer))(size);
    if (!(copy instanceof ArrayBuffer) || copy === this || copy.$size < size)
      throwTypeError("ArrayBuffer subclass returned an unsuitable buffer");
    moveBytes(startOf(copy), (startOf(this) + first) | 0, size);
    keepAlive(this);
    return copy;
  }
}

function byteIndex(position: number, size: number): number {
  const index = toInteger(position);
  return Math.min(Math.max(index < 0 ? size + index : index, 0), size) | 0;
}

/** The address of a buffer's first byte, which is aligned to 8. */
export function startOf(buffer: ArrayBuffer): number {
  return (addressOf(buffer.$block) + layout("bytesStart")) | 0;
}

/** A `%` in the complaint stands for the value. */
function reject(value: number, complaint: string): never {
  unlikely();
  const at = complaint.indexOf("%");
  throwRangeError(at < 0 ? complaint : complaint.slice(0, at) + value + complaint.slice(at + 1));
}

function rejectSize(size: number, complaint: string): never {
  unlikely();
  if (size > 0 && size <= 0x1_0000_0000) outOfMemory();
  reject(size, complaint);
}

/** A size as an integer. One that is valid but past `limit` cannot be had. */
export function checkedSize<N extends number>(size: N, limit: number, complaint: string): number {
  if (size <= -1 || size > limit) rejectSize(size, complaint);
  return size > 0 ? assumeInteger(size | 0, 0, 0x3fff_0000) : 0;
}

/** An offset or a count as an integer from 0 to `limit`. */
export function checkedOffset<N extends number>(offset: N, limit: number, complaint: string): number {
  if (offset <= -1 || offset >= limit + 1 || limit < 0) reject(offset, complaint);
  return assumeInteger(offset | 0, 0, 0x3fff_0000);
}
