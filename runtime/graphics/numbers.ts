// Turns a program's numbers into integers so small that sums of a few stay int32.

const FARTHEST = 1 << 28;
const LARGEST_SIDE = 16384;
const LARGEST_SCALE = 1024;

/** Rounds down. NaN lies far off every surface, so what is drawn there does not show. */
export function coordinate(value: number): number {
  return value > -FARTHEST ? (value < FARTHEST ? Math.floor(value) | 0 : FARTHEST) : -FARTHEST;
}

export function checkedSide(value: number): number {
  if (value >= 1 && value <= LARGEST_SIDE && (value | 0) === value) return value | 0;
  throw new RangeError("A width or height must be a whole number from 1 to 16384");
}

export function checkedScale(value: number): number {
  if (value >= 1 && value <= LARGEST_SCALE && (value | 0) === value) return value | 0;
  throw new RangeError("A scale must be a whole number from 1 to 1024");
}

/** The address of an array's first element. It stays valid only while the array is reachable. */
export function addressOfWords(words: Int32Array): number {
  return (words as Int32Array & { $address: number }).$address;
}

/** The address of the pixel at (x, y), where rows are `pitch` bytes apart. */
export function pixelAddress(origin: number, pitch: number, x: number, y: number): number {
  return (origin + Math.imul(y, pitch) + (x << 2)) | 0;
}
