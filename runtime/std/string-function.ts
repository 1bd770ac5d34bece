// `String` itself.
import { argumentCount, peek } from "../core/intrinsics.ts";
import { characterOf, fromCharCode } from "../core/strings.ts";
import { codePointText } from "./code-points.ts";
import { toInteger, toText } from "./convert.ts";
import { defineOwnProperty } from "./descriptors.ts";
import { throwRangeError } from "./errors.ts";
import { StringMethods } from "./string.ts";

export class String<T> extends StringMethods {
  /** @inherited */
  override readonly $endsSearch = true;
  static readonly $methods = StringMethods.prototype;

  constructor(value?: T) {
    super();
    const isCalled = !(this instanceof String);
    if (isCalled && typeof value === "symbol") return value.toString() as unknown as this;
    const text = argumentCount() === 0 ? "" : toText(value);
    if (isCalled) return text as unknown as this;
    this.$primitive = text;
    for (let i = 0; i < text.length; i++) defineOwnProperty(this, i, { value: text[i], enumerable: true });
    defineOwnProperty(this, "length", { value: text.length });
  }

  static fromCharCode(...codes: number[]): string {
    let text = "";
    for (let i = 0; i < codes.length; i++) text += characterOf(peek(codes, i) & 0xffff);
    return text;
  }

  static fromCharCode$1(code: number): string {
    return fromCharCode(code & 0xffff);
  }

  static fromCodePoint(...codes: number[]): string {
    let text = "";
    for (let i = 0; i < codes.length; i++) {
      const code = +peek(codes, i);
      if (code >>> 0 !== code || code > 0x10_ffff) throwRangeError("Invalid code point " + code);
      text += codePointText(code | 0);
    }
    return text;
  }

  static raw(template: { readonly raw: ArrayLike<string> }, ...values: unknown[]): string {
    const parts = template.raw;
    let text = "";
    for (let i = 0, count = toInteger(parts.length); i < count; i++) {
      if (i > 0 && i <= values.length) text += toText(values[i - 1]);
      text += toText(parts[i]);
    }
    return text;
  }
}
