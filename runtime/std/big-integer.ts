// Unsigned integers of many digits, with the few operations that printing and parsing a double need.
const LIMB_BITS = 22;
const LIMB_MASK = 0x3f_ffff;

export class BigInteger {
  /** The lowest comes first. A limb times a factor of up to 2^9 fits an int32. */
  private readonly limbs: Int32Array;
  /** How many are in use. The highest of those is not 0. */
  private size = 0;

  /** Zero, with room to grow to a number of bits. */
  constructor(bits: number) {
    this.limbs = new Int32Array(((bits >> 4) + 2) & 0xfff);
  }

  isZero(): boolean {
    return this.size === 0;
  }

  bitLength(): number {
    return this.size === 0
      ? 0
      : (Math.imul(this.size - 1, LIMB_BITS) + 32 - Math.clz32(this.limbs[this.size - 1])) | 0;
  }

  /** Multiplies by at most 256, and adds a number below 2^22. */
  multiplyAdd(factor: number, addend: number): void {
    const { limbs, size } = this;
    let carry = addend;
    for (let i = 0; i < size; i++) {
      carry = (Math.imul(limbs[i], factor) + carry) | 0;
      limbs[i] = carry & LIMB_MASK;
      carry >>= LIMB_BITS;
    }
    if (carry !== 0) {
      limbs[size] = carry;
      this.size = (size + 1) | 0;
    }
  }

  /** Shifts left, and fills the new low bits from a number below 2^22. */
  shiftIn(bits: number, low: number): void {
    let left = bits;
    for (; left > 8; left = (left - 8) | 0) this.multiplyAdd(256, 0);
    this.multiplyAdd(1 << left, low);
  }

  multiplyByPowerOfFive(power: number): void {
    let left = power;
    for (; left >= 3; left = (left - 3) | 0) this.multiplyAdd(125, 0);
    for (; left > 0; left--) this.multiplyAdd(5, 0);
  }

  /** A number with the sign of `this + factor * addend - times * other`. */
  compareSum(factor: number, addend: BigInteger, times: number, other: BigInteger): number {
    const size = Math.max(this.size, addend.size, other.size);
    let carry = 0;
    let rest = 0;
    for (let i = 0; i < size; i++) {
      carry =
        (carry + this.limbs[i] + Math.imul(factor, addend.limbs[i]) - Math.imul(times, other.limbs[i])) | 0;
      rest |= carry & LIMB_MASK;
      carry >>= LIMB_BITS;
    }
    return carry !== 0 ? carry : rest;
  }

  compare(other: BigInteger): number {
    let i = Math.max(this.size, other.size, 1);
    while (--i > 0 && this.limbs[i] === other.limbs[i]);
    return (this.limbs[i] - other.limbs[i]) | 0;
  }

  /** Leaves the remainder, and gives the quotient, which must be below 256. */
  divide(divisor: BigInteger): number {
    // A guess from the highest limbs is never too large, and seldom too small.
    const top = divisor.size;
    let quotient = (this.highLimbs(top) / (divisor.highLimbs(top) + 1)) | 0;
    this.subtract(quotient, divisor);
    for (; this.compare(divisor) >= 0; quotient = (quotient + 1) | 0) this.subtract(1, divisor);
    return quotient;
  }

  private highLimbs(top: number): number {
    const limbs = this.limbs;
    return (limbs[top] * 0x40_0000 + limbs[top - 1]) * 0x40_0000 + (top > 1 ? limbs[top - 2] : 0);
  }

  private subtract(factor: number, other: BigInteger): void {
    const { limbs, size } = this;
    let carry = 0;
    let used = 0;
    for (let i = 0; i < size; i++) {
      carry = (carry + limbs[i] - Math.imul(factor, other.limbs[i])) | 0;
      limbs[i] = carry & LIMB_MASK;
      if ((carry & LIMB_MASK) !== 0) used = i + 1;
      carry >>= LIMB_BITS;
    }
    this.size = used;
  }
}
