// DataView. Values are read and written a byte at a time, as unaligned accesses fault.
import { assumeDefined, fromWords, highWord, load8, lowWord, store8 } from "../core/intrinsics.ts";
import { ArrayBuffer, checkedOffset, startOf } from "./array-buffer.ts";
import { runsCode } from "./array-like.ts";
import { throwTypeError } from "./errors.ts";
import { Float32Array, Int32Array } from "./typed-array-classes.ts";

const OUTSIDE = "Offset is outside the bounds of the DataView";

const singleFloat = new Float32Array(1);
const singleBits = new Int32Array(singleFloat.buffer);

function read(address: number, size: number, littleEndian: boolean | undefined): number {
  let value = 0;
  for (let i = 0; i < size; i++) value = (value << 8) | load8(address + (littleEndian ? size - 1 - i : i));
  return value;
}

function write(address: number, size: number, value: number, littleEndian: boolean | undefined): void {
  for (let i = 0; i < size; i++) store8(address + (littleEndian ? i : size - 1 - i), value >> (i << 3));
}

/** An offset that no view could have is rejected before the value's own code runs. */
function valueToSet<V>(offset: number, value: V): number {
  if (runsCode(value)) checkedOffset(offset, Number.MAX_SAFE_INTEGER, OUTSIDE);
  return +value;
}

/** @branded */
export class DataView {
  readonly $buffer: ArrayBuffer;
  readonly $offset: number;
  readonly $size: number;

  constructor(buffer: ArrayBuffer, byteOffset: number = 0, byteLength?: number) {
    if (!(buffer instanceof ArrayBuffer))
      throwTypeError("First argument to DataView constructor must be an ArrayBuffer");
    const offset = checkedOffset(
      byteOffset,
      buffer.$size,
      "Start offset % is outside the bounds of the buffer",
    );
    const room = buffer.$size - offset;
    this.$buffer = buffer;
    this.$offset = offset;
    this.$size = checkedOffset(
      byteLength === undefined ? room : byteLength,
      room,
      "Invalid DataView length %",
    );
  }

  get buffer(): ArrayBuffer {
    return this.$buffer;
  }

  get byteLength(): number {
    return this.$size;
  }

  get byteOffset(): number {
    return this.$offset;
  }

  $locate(offset: number, size: number): number {
    const index = checkedOffset(offset, this.$size - size, OUTSIDE);
    return (startOf(this.$buffer) + this.$offset + index) | 0;
  }

  getInt8(offset: number): number {
    return (read(this.$locate(offset, 1), 1, true) << 24) >> 24;
  }

  setInt8<V>(offset: number, given: V): void {
    const value = valueToSet(offset, given);
    write(this.$locate(offset, 1), 1, value | 0, true);
  }

  getUint8(offset: number): number {
    return read(this.$locate(offset, 1), 1, true);
  }

  setUint8<V>(offset: number, given: V): void {
    const value = valueToSet(offset, given);
    write(this.$locate(offset, 1), 1, value | 0, true);
  }

  getInt16(offset: number, littleEndian?: boolean): number {
    return (read(this.$locate(offset, 2), 2, littleEndian) << 16) >> 16;
  }

  setInt16<V>(offset: number, given: V, littleEndian?: boolean): void {
    const value = valueToSet(offset, given);
    write(this.$locate(offset, 2), 2, value | 0, littleEndian);
  }

  getUint16(offset: number, littleEndian?: boolean): number {
    return read(this.$locate(offset, 2), 2, littleEndian);
  }

  setUint16<V>(offset: number, given: V, littleEndian?: boolean): void {
    const value = valueToSet(offset, given);
    write(this.$locate(offset, 2), 2, value | 0, littleEndian);
  }

  getInt32(offset: number, littleEndian?: boolean): number {
    return read(this.$locate(offset, 4), 4, littleEndian);
  }

  setInt32<V>(offset: number, given: V, littleEndian?: boolean): void {
    const value = valueToSet(offset, given);
    write(this.$locate(offset, 4), 4, value | 0, littleEndian);
  }

  getUint32(offset: number, littleEndian?: boolean): number {
    return read(this.$locate(offset, 4), 4, littleEndian) >>> 0;
  }

  setUint32<V>(offset: number, given: V, littleEndian?: boolean): void {
    const value = valueToSet(offset, given);
    write(this.$locate(offset, 4), 4, value | 0, littleEndian);
  }

  getFloat32(offset: number, littleEndian?: boolean): number {
    singleBits[0] = this.getInt32(offset, littleEndian);
    return assumeDefined(singleFloat[0]);
  }

  setFloat32<V>(offset: number, given: V, littleEndian?: boolean): void {
    const value = valueToSet(offset, given);
    singleFloat[0] = value;
    this.setInt32(offset, singleBits[0] | 0, littleEndian);
  }

  getFloat64(offset: number, littleEndian?: boolean): number {
    const address = this.$locate(offset, 8);
    const first = read(address, 4, littleEndian);
    const second = read((address + 4) | 0, 4, littleEndian);
    return littleEndian ? fromWords(second, first) : fromWords(first, second);
  }

  setFloat64<V>(offset: number, given: V, littleEndian?: boolean): void {
    const value = valueToSet(offset, given);
    const address = this.$locate(offset, 8);
    write(address, 4, littleEndian ? lowWord(value) : highWord(value), littleEndian);
    write((address + 4) | 0, 4, littleEndian ? highWord(value) : lowWord(value), littleEndian);
  }
}
