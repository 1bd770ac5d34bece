// The methods of strings.
import { assumeDefined, assumeInteger, peek, unitAt, unlikely } from "../core/intrinsics.ts";
import {
  characterAt,
  copyUnits,
  fillUnits,
  HASH_BASE,
  matchesAt,
  newString,
  sliceString,
} from "../core/strings.ts";
import { toLowerCase, toUpperCase } from "./case.ts";
import { codePointAt } from "./code-points.ts";
import { clampIndex, isIndex, relativeIndex, toInteger, toText, unwrapped } from "./convert.ts";
import { throwRangeError, throwTypeError } from "./errors.ts";
import { BuiltinIterator } from "./iteration.ts";
import { collate, type CollationOptions } from "./locale/collation.ts";
import { checkLocale } from "./locale/options.ts";
import { normalize } from "./normalize.ts";
import { RegExp } from "./regexp/index.ts";
import {
  asRegExp,
  indexOfMatch,
  match,
  matchAll,
  type MatchIterator,
  replaceMatches,
  requireGlobal,
  splitAtMatches,
} from "./regexp/strings.ts";
import { String } from "./string-function.ts";
import { substitute } from "./substitute.ts";
import { trimEnd, trimStart } from "./white-space.ts";

type Replacement = string | ((match: string, index: number, text: string) => string);

const MAX_LENGTH = 0x1000_0000;
const LONGEST_PLAIN_SEARCH = 32;

/** Karp and Rabin's search, which takes linear time even in a text that nearly matches everywhere. */
function searchByHash(text: string, part: string, from: number): number {
  const last = (text.length - part.length) | 0;
  if (from > last) return -1;
  let wanted = 0;
  let hash = 0;
  let weightOfLeaver = 1;
  for (let i = 0; i < part.length; i++) {
    wanted = (Math.imul(wanted, HASH_BASE) + unitAt(part, i)) | 0;
    hash = (Math.imul(hash, HASH_BASE) + unitAt(text, (from + i) | 0)) | 0;
    weightOfLeaver = Math.imul(weightOfLeaver, HASH_BASE);
  }
  for (let i = from; ; i = (i + 1) | 0) {
    if (hash === wanted && matchesAt(text, i, part)) return i;
    if (i === last) return -1;
    const entering = unitAt(text, (i + part.length) | 0);
    hash = (Math.imul(hash, HASH_BASE) + entering - Math.imul(unitAt(text, i), weightOfLeaver)) | 0;
  }
}

function search(text: string, part: string, from: number): number {
  if (part.length === 0) return from <= text.length ? from : -1;
  if (part.length > LONGEST_PLAIN_SEARCH) return searchByHash(text, part, from);
  const first = unitAt(part, 0);
  for (let i = from, last = text.length - part.length; i <= last; i++) {
    if (unitAt(text, i) === first && matchesAt(text, i, part)) return i;
  }
  return -1;
}

function searchForUnit(text: string, unit: number, from: number): number {
  for (let i = from; i < text.length; i++) if (unitAt(text, i) === unit) return i;
  return -1;
}

function indexOf(text: string, part: string, from: number): number {
  const index =
    part.length === 1 ? searchForUnit(text, unitAt(part, 0), from | 0) : search(text, part, from | 0);
  return assumeInteger(index, -1, 0x1000_0000);
}

/** `unit` over and over, cut to a length. */
function repeatTo(unit: string, length: number): string {
  if (length > MAX_LENGTH) throwRangeError("Invalid string length");
  if (unit.length >= length) return sliceString(unit, 0, length | 0);
  const text = newString(length | 0);
  if (unit.length === 1) {
    fillUnits(text, 0, text.length, unitAt(unit, 0));
    return text;
  }
  for (let done = copyUnits(text, 0, unit); done < text.length;) {
    done = copyUnits(text, done, sliceString(text, 0, Math.min(done, text.length - done)));
  }
  return text;
}

function pad(text: string, wanted: number, filler: string, atStart: boolean): string {
  if (!(wanted >= text.length + 1) || filler.length === 0) return text;
  if (filler.length > 1 || wanted > MAX_LENGTH) {
    const padding = repeatTo(filler, toInteger(wanted) - text.length);
    return atStart ? padding + text : text + padding;
  }
  const padded = newString(wanted | 0);
  const missing = (padded.length - text.length) | 0;
  fillUnits(padded, atStart ? 0 : text.length, missing, unitAt(filler, 0));
  copyUnits(padded, atStart ? missing : 0, text);
  return padded;
}

function textIn<S>(receiver: S): string {
  const text = unwrapped(receiver);
  return typeof text === "string"
    ? text
    : throwTypeError("A string's method requires that 'this' be a String");
}

function plainText<P>(sought: P, method: string): string {
  if (sought instanceof RegExp)
    throwTypeError("First argument to String.prototype." + method + " must not be a regular expression");
  return toText(sought);
}

function asReplacement<R>(value: R): Replacement {
  return typeof value === "function" ? (value as Replacement) : toText(value);
}

function replace<R extends Replacement>(text: string, part: string, replacement: R, all: boolean): string {
  let result = "";
  let done = 0;
  for (
    let at = indexOf(text, part, 0);
    at >= 0;
    at = all ? indexOf(text, part, at + Math.max(part.length, 1)) : -1
  ) {
    result += sliceString(text, done, at);
    done = at + part.length;
    result +=
      typeof replacement === "string"
        ? substitute(replacement, text, at, done, undefined)
        : toText(replacement(part, at, text));
  }
  return result + sliceString(text, done, text.length);
}

function endOfCodePoint(text: string, start: number): number {
  unlikely();
  return (start + (codePointAt(text, start) > 0xffff ? 2 : 1)) | 0;
}

/** Replaces each lone surrogate. */
function wellFormed(text: string): string {
  let result = "";
  for (const each of text) result += codePointAt(each, 0) >> 11 === 0xd800 >> 11 ? "\ufffd" : each;
  return result;
}

/** Gives whole code points. */
export class StringIterator extends BuiltinIterator<string> {
  $text: string;
  $start = 0;
  $end = 0;

  constructor(text: string) {
    super();
    this.$text = text;
  }

  $advance(): boolean {
    const start = this.$end;
    if (start >= this.$text.length) return false;
    this.$start = start;
    const mayBePair = unitAt(this.$text, start) >> 10 === 0xd800 >> 10;
    this.$end = mayBePair ? endOfCodePoint(this.$text, start) : (start + 1) | 0;
    return true;
  }

  $current(): string {
    if (((this.$end - this.$start) | 0) === 1) return assumeDefined(this.$text[this.$start]);
    unlikely();
    return sliceString(this.$text, this.$start, this.$end);
  }
}

export class StringMethods {
  /** @inherited */
  readonly $endsSearch = true;

  /** @inherited */
  $primitive = "";
  /** @inherited A string has its own. */
  length = 0;

  get ["constructor"](): unknown {
    return String;
  }

  at<S extends string>(this: S, position: number): string | undefined {
    const index = toInteger(position);
    return this[index < 0 ? index + this.length : index];
  }

  charAt<S extends string>(this: S, index: number = 0): string {
    return isIndex(index, this.length) ? characterAt(this, index | 0) : "";
  }

  charCodeAt<S extends string>(this: S, index: number = 0): number {
    // `isIndex`, written out. A method that calls nothing is analysed for each use, so `"a".charCodeAt(0)` is no NaN.
    const { length } = this;
    return (index >= 0 ? index < length : !(index <= -1) && length > 0) ? unitAt(this, index | 0) : NaN;
  }

  codePointAt<S extends string>(this: S, index: number = 0): number | undefined {
    return isIndex(index, this.length) ? codePointAt(this, index | 0) : undefined;
  }

  concat(this: string, ...parts: string[]): string {
    let result = "" + this;
    for (let i = 0; i < parts.length; i++) result += toText(peek(parts, i));
    return result;
  }

  // A search for a missing character, as in `"+-".includes(text[i])`, is one for the word "undefined".
  indexOf<S extends string>(this: S, part: string = "undefined", from: number = 0): number {
    return indexOf(this, part, clampIndex(from, this.length));
  }

  lastIndexOf(this: string, part: string = "undefined", from: number = Infinity): number {
    const limit = from === from ? clampIndex(from, this.length) : this.length;
    for (let i = Math.min(limit, this.length - part.length); i >= 0; i--) {
      if (matchesAt(this, i, part)) return i;
    }
    return -1;
  }

  includes<S extends string, P>(this: S, sought: P, from: number = 0): boolean {
    return indexOf(this, plainText(sought, "includes"), clampIndex(from, this.length)) >= 0;
  }

  startsWith<S extends string, P>(this: S, sought: P, position: number = 0): boolean {
    const part = plainText(sought, "startsWith");
    const start = clampIndex(position, this.length);
    return start + part.length <= this.length && matchesAt(this, start, part);
  }

  endsWith<S extends string, P>(this: S, sought: P, end: number = this.length): boolean {
    const part = plainText(sought, "endsWith");
    const start = clampIndex(end, this.length) - part.length;
    return start >= 0 && matchesAt(this, start, part);
  }

  slice<S extends string>(this: S, start: number = 0, end: number = this.length): string {
    return sliceString(this, relativeIndex(start, this.length), relativeIndex(end, this.length));
  }

  substring<S extends string>(this: S, start: number = 0, end: number = this.length): string {
    const first = clampIndex(start, this.length);
    const second = clampIndex(end, this.length);
    return sliceString(this, Math.min(first, second), Math.max(first, second));
  }

  substr<S extends string>(this: S, start: number = 0, length: number = this.length): string {
    const first = relativeIndex(start, this.length);
    return sliceString(this, first, first + clampIndex(length, this.length - first));
  }

  padStart<S extends string>(this: S, length: number, filler: string = " "): string {
    return pad(this, length, filler, true);
  }

  padEnd<S extends string>(this: S, length: number, filler: string = " "): string {
    return pad(this, length, filler, false);
  }

  repeat(this: string, times: number): string {
    const count = toInteger(times);
    if (count < 0 || count === Infinity) throwRangeError("Invalid count value: " + times);
    return repeatTo(this, this.length * count);
  }

  match<P>(this: string, pattern: P): (string | undefined)[] | null {
    return match(asRegExp(pattern), this);
  }

  matchAll<P>(this: string, pattern: P): MatchIterator {
    return matchAll(this, pattern);
  }

  search<P>(this: string, pattern: P): number {
    return indexOfMatch(asRegExp(pattern), this);
  }

  replace<P, R>(this: string, pattern: P, replacement: R): string {
    if (pattern instanceof RegExp) return replaceMatches(pattern, this, asReplacement(replacement));
    return replace(this, toText(pattern), asReplacement(replacement), false);
  }

  replaceAll<P, R>(this: string, pattern: P, replacement: R): string {
    if (!(pattern instanceof RegExp)) return replace(this, toText(pattern), asReplacement(replacement), true);
    requireGlobal(pattern, "replaceAll");
    return replaceMatches(pattern, this, asReplacement(replacement));
  }

  split<S extends string, P>(this: S, pattern?: P, limit: number = -1): (string | undefined)[] {
    const most = Math.min(limit >>> 0, MAX_LENGTH);
    if (pattern instanceof RegExp) return splitAtMatches(pattern, this, most);
    const separator = pattern === undefined ? undefined : toText(pattern);
    const parts: string[] = [];
    if (separator === "") {
      for (let i = 0; i < this.length && i < most; i++) parts.push(characterAt(this, i));
      return parts;
    }
    for (let start = 0; parts.length < most;) {
      const end = separator === undefined ? -1 : indexOf(this, separator, start);
      parts.push(sliceString(this, start, end < 0 ? this.length : end));
      if (separator === undefined || end < 0) break;
      start = end + separator.length;
    }
    return parts;
  }

  normalize<F extends string>(this: string, form?: F): string {
    return normalize(this, form === undefined ? "NFC" : form);
  }

  isWellFormed(this: string): boolean {
    return wellFormed(this) === this;
  }

  toWellFormed(this: string): string {
    return wellFormed(this);
  }

  toLowerCase(this: string): string {
    return toLowerCase(this);
  }

  toUpperCase(this: string): string {
    return toUpperCase(this);
  }

  localeCompare<T, L, O extends CollationOptions>(this: string, other: T, locale?: L, options?: O): number {
    return collate(this, toText(other), locale, options);
  }

  toLocaleLowerCase<L>(this: string, locale?: L): string {
    checkLocale(locale, undefined, "");
    return toLowerCase(this);
  }

  toLocaleUpperCase<L>(this: string, locale?: L): string {
    checkLocale(locale, undefined, "");
    return toUpperCase(this);
  }

  trim(this: string): string {
    return trimEnd(trimStart(this));
  }

  trimStart(this: string): string {
    return trimStart(this);
  }

  trimEnd(this: string): string {
    return trimEnd(this);
  }

  trimLeft(this: string): string {
    return trimStart(this);
  }

  trimRight(this: string): string {
    return trimEnd(this);
  }

  toString<S>(this: S): string {
    return textIn(this);
  }

  valueOf<S>(this: S): string {
    return textIn(this);
  }

  [Symbol.iterator](this: string): StringIterator {
    return new StringIterator(this);
  }
}
