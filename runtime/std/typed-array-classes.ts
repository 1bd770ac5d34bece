// The nine typed arrays. The compiler knows their elements by these names.
import { type Source, TypedArray } from "./typed-array.ts";

export class Int8Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 1;

  override $kind(): string {
    return "Int8Array";
  }

  override $shift(): number {
    return 0;
  }

  override $create<S extends Source>(source: S, byteOffset?: number, length?: number): TypedArray {
    return new Int8Array(source, byteOffset, length);
  }
}

export class Uint8Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 1;

  override $kind(): string {
    return "Uint8Array";
  }

  override $shift(): number {
    return 0;
  }

  override $create<S extends Source>(source: S, byteOffset?: number, length?: number): TypedArray {
    return new Uint8Array(source, byteOffset, length);
  }
}

export class Uint8ClampedArray extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 1;

  override $kind(): string {
    return "Uint8ClampedArray";
  }

  override $shift(): number {
    return 0;
  }

  override $create<S extends Source>(source: S, byteOffset?: number, length?: number): TypedArray {
    return new Uint8ClampedArray(source, byteOffset, length);
  }
}

export class Int16Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 2;

  override $kind(): string {
    return "Int16Array";
  }

  override $shift(): number {
    return 1;
  }

  override $create<S extends Source>(source: S, byteOffset?: number, length?: number): TypedArray {
    return new Int16Array(source, byteOffset, length);
  }
}

export class Uint16Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 2;

  override $kind(): string {
    return "Uint16Array";
  }

  override $shift(): number {
    return 1;
  }

  override $create<S extends Source>(source: S, byteOffset?: number, length?: number): TypedArray {
    return new Uint16Array(source, byteOffset, length);
  }
}

export class Int32Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 4;

  override $kind(): string {
    return "Int32Array";
  }

  override $shift(): number {
    return 2;
  }

  override $create<S extends Source>(source: S, byteOffset?: number, length?: number): TypedArray {
    return new Int32Array(source, byteOffset, length);
  }
}

export class Uint32Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 4;

  override $kind(): string {
    return "Uint32Array";
  }

  override $shift(): number {
    return 2;
  }

  override $create<S extends Source>(source: S, byteOffset?: number, length?: number): TypedArray {
    return new Uint32Array(source, byteOffset, length);
  }
}

export class Float32Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 4;

  override $kind(): string {
    return "Float32Array";
  }

  override $shift(): number {
    return 2;
  }

  override $create<S extends Source>(source: S, byteOffset?: number, length?: number): TypedArray {
    return new Float32Array(source, byteOffset, length);
  }
}

export class Float64Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 8;

  override $kind(): string {
    return "Float64Array";
  }

  override $shift(): number {
    return 3;
  }

  override $create<S extends Source>(source: S, byteOffset?: number, length?: number): TypedArray {
    return new Float64Array(source, byteOffset, length);
  }
}
