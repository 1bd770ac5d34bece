// The nine typed arrays. The compiler knows their elements by these names.
import { TypedArray } from "./typed-array.ts";

export class Int8Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 1;
  static readonly $standard = Int8Array;
}

export class Uint8Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 1;
  static readonly $standard = Uint8Array;
}

export class Uint8ClampedArray extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 1;
  static readonly $standard = Uint8ClampedArray;
}

export class Int16Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 2;
  static readonly $standard = Int16Array;
}

export class Uint16Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 2;
  static readonly $standard = Uint16Array;
}

export class Int32Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 4;
  static readonly $standard = Int32Array;
}

export class Uint32Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 4;
  static readonly $standard = Uint32Array;
}

export class Float32Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 4;
  static readonly $standard = Float32Array;
}

export class Float64Array extends TypedArray {
  static readonly BYTES_PER_ELEMENT = 8;
  static readonly $standard = Float64Array;
}
