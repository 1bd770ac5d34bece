// Unicode's four normal forms, as Annex 15 of its standard defines them.
import { unitAt } from "../core/intrinsics.ts";
import { codePointAt, codePointText } from "./code-points.ts";
import { throwRangeError } from "./errors.ts";
import { COMBINING_CLASSES, COMPATIBILITY_FORMS, COMPOSITES, DECOMPOSITIONS } from "./normal-forms.ts";

// A Hangul syllable is a leading consonant, a vowel and perhaps a trailing consonant, numbered in that order.
const SYLLABLES = 0xac00;
const LEADS = 0x1100;
const VOWELS = 0x1161;
const TRAILS = 0x11a7;
const LEAD_COUNT = 19;
const VOWEL_COUNT = 21;
const TRAIL_COUNT = 28;
const SYLLABLE_COUNT = LEAD_COUNT * VOWEL_COUNT * TRAIL_COUNT;

/** Nothing below this decomposes or combines. */
const FIRST_AFFECTED = 0xa0;

const canonical = new Map<number, string>();
const compatible = new Map<number, string>();
const composites = new Map<string, number>();
const classes = new Map<number, number>();

function eachLine(table: string, visit: (code: number, rest: string) => void): void {
  for (const line of table.split("\n")) {
    const code = codePointAt(line, 0);
    visit(code, line.slice(code > 0xffff ? 2 : 1));
  }
}

function readTables(): void {
  eachLine(COMPOSITES, (code, pair) => {
    canonical.set(code, pair);
    composites.set(pair, code);
  });
  eachLine(DECOMPOSITIONS, (code, parts) => canonical.set(code, parts));
  COMBINING_CLASSES.split("\n").forEach((marks, rank) => {
    for (const mark of marks) classes.set(codePointAt(mark, 0), rank + 1);
  });
}

const classOf = (code: number): number => classes.get(code) ?? 0;

function decompose(text: string, isCompatible: boolean, codes: number[]): void {
  for (const character of text) {
    const code = codePointAt(character, 0);
    const parts = canonical.get(code) ?? (isCompatible ? compatible.get(code) : undefined);
    const syllable = code - SYLLABLES;
    if (parts !== undefined) {
      decompose(parts, isCompatible, codes);
    } else if (syllable >= 0 && syllable < SYLLABLE_COUNT) {
      const open = (syllable / TRAIL_COUNT) | 0;
      codes.push(LEADS + ((open / VOWEL_COUNT) | 0), VOWELS + (open % VOWEL_COUNT));
      if (syllable % TRAIL_COUNT !== 0) codes.push(TRAILS + (syllable % TRAIL_COUNT));
    } else {
      codes.push(code);
    }
  }
}

/** Sorts each run of marks by their classes. */
function orderMarks(codes: number[]): void {
  for (let start = 0, end = 0; start < codes.length; start = ++end) {
    while (end < codes.length && classOf(codes[end]) !== 0) end++;
    if (end - start < 2) continue;
    const marks = codes.slice(start, end).sort((left, right) => classOf(left) - classOf(right));
    marks.forEach((mark, index) => (codes[start + index] = mark));
  }
}

function compositeOf(first: number, second: number): number | undefined {
  const isAmong = (offset: number, count: number): boolean => offset >= 0 && offset < count;
  if (isAmong(first - LEADS, LEAD_COUNT) && isAmong(second - VOWELS, VOWEL_COUNT))
    return SYLLABLES + ((first - LEADS) * VOWEL_COUNT + second - VOWELS) * TRAIL_COUNT;
  const isOpenSyllable =
    isAmong(first - SYLLABLES, SYLLABLE_COUNT) && (first - SYLLABLES) % TRAIL_COUNT === 0;
  if (isOpenSyllable && isAmong(second - TRAILS - 1, TRAIL_COUNT - 1)) return first + second - TRAILS;
  return composites.get(codePointText(first) + codePointText(second));
}

function compose(codes: readonly number[]): number[] {
  const result: number[] = [];
  let starter = -1;
  for (const code of codes) {
    const last = result.length - 1;
    const isInReach = starter >= 0 && (starter === last || classOf(result[last]) < classOf(code));
    const composite = isInReach ? compositeOf(result[starter], code) : undefined;
    if (composite !== undefined) {
      result[starter] = composite | 0;
    } else {
      if (classOf(code) === 0) starter = result.length;
      result.push(code);
    }
  }
  return result;
}

function isPlain(text: string): boolean {
  for (let i = 0; i < text.length; i++) if (unitAt(text, i) >= FIRST_AFFECTED) return false;
  return true;
}

export function normalize<F extends string>(text: string, form: F): string {
  const isCompatible = form === "NFKC" || form === "NFKD";
  if (!isCompatible && form !== "NFC" && form !== "NFD")
    throwRangeError("The normalization form should be one of NFC, NFD, NFKC, NFKD.");
  if (isPlain(text)) return text;
  if (canonical.size === 0) readTables();
  if (isCompatible && compatible.size === 0)
    eachLine(COMPATIBILITY_FORMS, (code, parts) => compatible.set(code, parts));
  const codes: number[] = [];
  decompose(text, isCompatible, codes);
  orderMarks(codes);
  return (form === "NFC" || form === "NFKC" ? compose(codes) : codes).map(codePointText).join("");
}
