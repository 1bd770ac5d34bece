// Which constants fit inside an instruction.

/** The 12-bit field for a byte rotated right by an even amount, or -1 if `value` is not one. */
export function encodeImmediate(value: number): number {
  for (let rotation = 0; rotation < 32; rotation += 2) {
    const byte = ((value << rotation) | (value >>> (32 - rotation))) >>> 0;
    if (byte < 256) return (rotation << 7) | byte;
  }
  return -1;
}

export function isImmediate(value: number): boolean {
  return encodeImmediate(value) >= 0;
}

/** VFPv3's constants are ±(16..31)/16 times a power of two from -3 to 4. */
const floatImmediates = new Map(
  Array.from({ length: 256 }, (_, byte) => {
    const exponent = (((byte >> 4) & 7) ^ 4) - 3;
    return [(byte & 0x80 ? -1 : 1) * (1 + (byte & 15) / 16) * 2 ** exponent, byte];
  }),
);

/** The byte that stands for `value` in `vmov`, or -1. */
export function encodeFloatImmediate(value: number): number {
  return floatImmediates.get(value) ?? -1;
}
