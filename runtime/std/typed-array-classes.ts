// The nine typed arrays. The compiler knows their elements by these names.
import { TypedArray, type TypedArrayClass } from "./typed-array.ts";

export class Int8Array extends TypedArray {
  static readonly $shift = 0;

  override $standard(): TypedArrayClass {
    return Int8Array;
  }
}

export class Uint8Array extends TypedArray {
  static readonly $shift = 0;

  override $standard(): TypedArrayClass {
    return Uint8Array;
  }
}

export class Uint8ClampedArray extends TypedArray {
  static readonly $shift = 0;

  override $standard(): TypedArrayClass {
    return Uint8ClampedArray;
  }
}

export class Int16Array extends TypedArray {
  static readonly $shift = 1;

  override $standard(): TypedArrayClass {
    return Int16Array;
  }
}

export class Uint16Array extends TypedArray {
  static readonly $shift = 1;

  override $standard(): TypedArrayClass {
    return Uint16Array;
  }
}

export class Int32Array extends TypedArray {
  static readonly $shift = 2;

  override $standard(): TypedArrayClass {
    return Int32Array;
  }
}

export class Uint32Array extends TypedArray {
  static readonly $shift = 2;

  override $standard(): TypedArrayClass {
    return Uint32Array;
  }
}

export class Float32Array extends TypedArray {
  static readonly $shift = 2;

  override $standard(): TypedArrayClass {
    return Float32Array;
  }
}

export class Float64Array extends TypedArray {
  static readonly $shift = 3;

  override $standard(): TypedArrayClass {
    return Float64Array;
  }
}
