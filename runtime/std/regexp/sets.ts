// Sets of characters, as the first and last of each range, in order. No two ranges touch.
export type CharacterSet = readonly number[];

const LAST_CODE = 0x10_ffff;

export const DIGITS: CharacterSet = [0x30, 0x39];
export const WORD_CHARACTERS: CharacterSet = [0x30, 0x39, 0x41, 0x5a, 0x5f, 0x5f, 0x61, 0x7a];
export const LINE_ENDS: CharacterSet = [0xa, 0xa, 0xd, 0xd, 0x2028, 0x2029];
export const SPACES: CharacterSet = [
  0x9, 0xd, 0x20, 0x20, 0xa0, 0xa0, 0x1680, 0x1680, 0x2000, 0x200a, 0x2028, 0x2029, 0x202f, 0x202f, 0x205f,
  0x205f, 0x3000, 0x3000, 0xfeff, 0xfeff,
];

export function contains(set: CharacterSet, code: number): boolean {
  let at = 0;
  while (at < set.length && set[at + 1] < code) at += 2;
  return at < set.length && set[at] <= code;
}

export function union(left: CharacterSet, right: CharacterSet): CharacterSet {
  const merged: number[] = [];
  for (let i = 0, j = 0; i < left.length || j < right.length;) {
    const takesLeft = j >= right.length || (i < left.length && left[i] < right[j]);
    const first = (takesLeft ? left[i++] : right[j++]) | 0;
    const last = (takesLeft ? left[i++] : right[j++]) | 0;
    const end = merged.length - 1;
    if (end < 0 || first - 1 > merged[end]) merged.push(first, last);
    else if (last > merged[end]) merged[end] = last;
  }
  return merged;
}

export function complement(set: CharacterSet): CharacterSet {
  const gaps: number[] = [];
  let next = 0;
  for (let at = 0; at < set.length; at += 2) {
    if (set[at] > next) gaps.push(next, (set[at] - 1) | 0);
    next = (set[at + 1] + 1) | 0;
  }
  if (next <= LAST_CODE) gaps.push(next, LAST_CODE);
  return gaps;
}
