/** Marsaglia's 32-bit xorshift generator. */
export class Xorshift {
  private state: number;

  constructor(seed: number) {
    // A state of zero would stay zero for ever.
    this.state = seed | 0 || 1;
  }

  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 0) % limit;
  }
}
