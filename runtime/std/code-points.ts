// Surrogate pairs.
import { unitAt } from "../core/intrinsics.ts";
import { characterOf } from "../core/strings.ts";

/** The code point that starts at an index in range. A lone surrogate stands for itself. */
export function codePointAt(text: string, index: number): number {
  const first = unitAt(text, index);
  if (first >> 10 !== 0xd800 >> 10 || index + 1 >= text.length) return first;
  const second = unitAt(text, (index + 1) | 0);
  return second >> 10 === 0xdc00 >> 10 ? 0x1_0000 + ((first & 0x3ff) << 10) + (second & 0x3ff) : first;
}

export function codePointText(code: number): string {
  if (code <= 0xffff) return characterOf(code);
  return characterOf(0xd800 | ((code - 0x1_0000) >> 10)) + characterOf(0xdc00 | (code & 0x3ff));
}
