// Iteration. Loops drive a cursor, which makes no result objects; `next()` is built on top of that.
import { throwTypeError } from "./errors.ts";

export interface Cursor<T> {
  /** Moves to the next value, and says whether there is one. */
  $advance(): boolean;
  $current(): T;
  /** Called when a loop is left early. */
  $close(): void;
}

// The ways to resume a generator.
export const NEXT = 0;
export const THROW = 1;
export const RETURN = 2;

export abstract class BuiltinIterator<T> implements Cursor<T> {
  abstract $advance(): boolean;
  abstract $current(): T;

  $close(): void {}

  /** Resumes it on behalf of `yield*`, and says whether it yielded. */
  $send(mode: number, sent: unknown): boolean;
  $send(mode: number): boolean {
    if (mode === THROW) throwTypeError("The iterator does not provide a 'throw' method");
    return mode === NEXT && this.$advance();
  }

  /** What it returned, once it is done. */
  $returned(): unknown {
    return undefined;
  }

  next(): IteratorResult<T, unknown> {
    return this.$advance() ? { value: this.$current(), done: false } : { value: undefined, done: true };
  }

  [Symbol.iterator](): this {
    return this;
  }
}

/** Gives pairs, whose halves a loop that destructures them can read without one being made. */
export abstract class PairIterator<K, V> extends BuiltinIterator<[K, V]> {
  abstract $key(): K;
  abstract $item(): V;

  $current(): [K, V] {
    return [this.$key(), this.$item()];
  }
}

/** A cursor over an iterator that the program wrote. */
class IteratorCursor<T> implements Cursor<T> {
  $iterator: Iterator<T>;
  $step: IteratorResult<T> | undefined;

  constructor(iterator: Iterator<T>) {
    this.$iterator = iterator;
  }

  $advance(): boolean {
    const step = this.$iterator.next();
    this.$step = step;
    return !step.done;
  }

  $current(): T {
    return (this.$step as IteratorYieldResult<T>).value;
  }

  $close(): void {
    this.$iterator.return?.();
  }

  $send(mode: number, sent: unknown): boolean {
    const iterator = this.$iterator;
    let step: IteratorResult<T>;
    if (mode === NEXT) {
      step = iterator.next(sent);
    } else if (mode === RETURN) {
      step = iterator.return === undefined ? { value: sent, done: true } : iterator.return(sent);
    } else if (iterator.throw !== undefined) {
      step = iterator.throw(sent);
    } else {
      this.$close();
      throwTypeError("The iterator does not provide a 'throw' method");
    }
    this.$step = step;
    return !step.done;
  }

  $returned(): unknown {
    return this.$current();
  }
}

type OpenCursor<T> = BuiltinIterator<T> | IteratorCursor<T>;

export function openIterator<T>(source: Iterable<T>): OpenCursor<T> {
  const iterator = source[Symbol.iterator]();
  return iterator instanceof BuiltinIterator
    ? (iterator as BuiltinIterator<T>)
    : new IteratorCursor(iterator);
}

export function currentKey<K, V>(cursor: Cursor<[K, V]>): K {
  return cursor instanceof PairIterator ? (cursor as PairIterator<K, V>).$key() : cursor.$current()[0];
}

export function currentItem<K, V>(cursor: Cursor<[K, V]>): V {
  return cursor instanceof PairIterator ? (cursor as PairIterator<K, V>).$item() : cursor.$current()[1];
}

export function sendTo<T>(cursor: OpenCursor<T>, mode: number, sent: unknown): boolean {
  return cursor.$send(mode, sent);
}

export function resultOf<T>(cursor: OpenCursor<T>): unknown {
  return cursor.$returned();
}
