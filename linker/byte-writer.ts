/** A growing buffer of little-endian values. */
export class ByteWriter {
  private buffer = new Uint8Array(256);
  length = 0;

  private reserve(count: number): void {
    if (this.length + count <= this.buffer.length) return;
    const grown = new Uint8Array(2 * (this.length + count));
    grown.set(this.buffer);
    this.buffer = grown;
  }

  u8(...values: number[]): this {
    this.reserve(values.length);
    for (const value of values) this.buffer[this.length++] = value;
    return this;
  }

  u16(...values: number[]): this {
    for (const value of values) this.u8(value, value >> 8);
    return this;
  }

  u32(...values: number[]): this {
    for (const value of values) this.u8(value, value >> 8, value >> 16, value >> 24);
    return this;
  }

  /** Unsigned LEB128: seven bits a byte, low bits first. */
  uleb(...values: number[]): this {
    for (let value of values) {
      for (; value >= 0x80; value >>>= 7) this.u8(value | 0x80);
      this.u8(value);
    }
    return this;
  }

  sleb(value: number): this {
    for (; value >= 0x40 || value < -0x40; value >>= 7) this.u8(value | 0x80);
    return this.u8(value & 0x7f);
  }

  bytes(bytes: Uint8Array): this {
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
    return this;
  }

  /** UTF-8, ended by a zero. */
  text(text: string): this {
    return this.bytes(Buffer.from(text)).u8(0);
  }

  align(alignment: number): this {
    while (this.length % alignment !== 0) this.u8(0);
    return this;
  }

  /** Writes a word holding the length of what `write` adds after it. */
  sized(write: () => void): this {
    const start = this.length;
    this.u32(0);
    write();
    viewOf(this.buffer).setUint32(start, this.length - start - 4, true);
    return this;
  }

  finish(): Uint8Array {
    return this.buffer.slice(0, this.length);
  }
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
