// What `trim` removes, and what may surround a number.
import { unitAt } from "../core/intrinsics.ts";
import { sliceString } from "../core/strings.ts";

function isSpace(unit: number): boolean {
  if (unit < 0xa0) return unit === 32 || (unit >= 9 && unit <= 13);
  if (unit < 0x2000) return unit === 0xa0 || unit === 0x1680;
  if (unit <= 0x200a || unit === 0x2028 || unit === 0x2029) return true;
  return unit === 0x202f || unit === 0x205f || unit === 0x3000 || unit === 0xfeff;
}

/** The index of the first character that is not white space, or the length. */
export function skipSpace(text: string): number {
  let start = 0;
  while (start < text.length && isSpace(unitAt(text, start))) start++;
  return start;
}

export function trimStart(text: string): string {
  return sliceString(text, skipSpace(text), text.length);
}

export function trimEnd(text: string): string {
  let end = text.length;
  while (end > 0 && isSpace(unitAt(text, end - 1))) end--;
  return sliceString(text, 0, end);
}
