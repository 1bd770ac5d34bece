// Input from the serial line. The UART's interrupt fills a buffer, from which whole keys are read.

import { disableInterrupts, restoreInterrupts } from "../board/cpu.ts";
import { onInterrupt } from "../drivers/interrupts.ts";
import { delayMicroseconds, ticks } from "../drivers/system-timer.ts";
import { receiveByte, setReceiveInterrupt, UART_IRQ } from "../drivers/uart.ts";

// A key is a Unicode code point, or one of these.
export const NO_KEY = -1;
export const KEY_UP = -2;
export const KEY_DOWN = -3;
export const KEY_RIGHT = -4;
export const KEY_LEFT = -5;
export const KEY_BACKSPACE = 8;
export const KEY_TAB = 9;
export const KEY_ENTER = 13;
export const KEY_ESCAPE = 27;

const LINE_FEED = 10;
const SPACE = 0x20;
const FIRST_FINAL_BYTE = 0x40;
const LETTER_A = 0x41;
const LETTER_D = 0x44;
const LETTER_O = 0x4f;
const LEFT_BRACKET = 0x5b;
const DELETE = 127;
const REPLACEMENT_CHARACTER = 0xfffd;
const CAPACITY = 1024;
/** The rest of a sequence follows within this many pauses, or Escape was pressed by itself. */
const PAUSES_IN_SEQUENCE = 100;
const PAUSE = 100;
/** For this many microseconds after such an Escape, it may yet turn out to have begun an arrow. */
const LONGEST_SPLIT = 500_000;

const buffer = new Uint8Array(CAPACITY);
let first = 0;
let count = 0;
let started = false;
let claimed = false;
let lastByte = 0;
let inSequence = false;
let escapeTick = 0;
let arrivalHook: (() => void) | undefined = undefined;

export function startSerialKeys(): void {
  if (started) return;
  started = true;
  onInterrupt(UART_IRQ, receive);
  setReceiveInterrupt(true);
}

/** From now on the keys are the program's own, and no longer stand in for the pad. */
export function claimSerialKeys(): void {
  claimed = true;
  startSerialKeys();
}

export function serialKeysAreClaimed(): boolean {
  return claimed;
}

/** Calls a raw handler when bytes arrive, and now if some are waiting. */
export function onKeysArriving(hook: () => void): void {
  const state = disableInterrupts();
  arrivalHook = hook;
  if (count > 0) hook();
  restoreInterrupts(state);
}

export function keysAreWaiting(): boolean {
  return count > 0;
}

function receive(): void {
  while (count < CAPACITY) {
    const byte = receiveByte();
    if (byte < 0) break;
    buffer[(first + count) & (CAPACITY - 1)] = byte;
    count = (count + 1) | 0;
  }
  if (count === CAPACITY) setReceiveInterrupt(false); // the rest can wait in the FIFO
  arrivalHook?.();
}

function takeByte(): number {
  const state = disableInterrupts();
  if (count === CAPACITY) setReceiveInterrupt(true);
  lastByte = buffer[first];
  first = (first + 1) & (CAPACITY - 1);
  count = (count - 1) | 0;
  restoreInterrupts(state);
  return lastByte;
}

/** The next byte of a sequence, left in the buffer, or -1 if none comes. */
function followingByte(): number {
  for (let pauses = 0; count === 0 && pauses < PAUSES_IN_SEQUENCE; pauses++) delayMicroseconds(PAUSE);
  return count > 0 ? buffer[first] : -1;
}

export function nextKey(): number {
  while (count > 0) {
    const key = decodeByte();
    if (key !== NO_KEY) return key;
  }
  return NO_KEY;
}

/**
 * An arrow is ESC [ or ESC O, and then A to D. Other sequences, such as function keys, are dropped. A slow link can
 * split one anywhere, so how far it has got is kept between calls.
 */
function decodeByte(): number {
  const previous = lastByte;
  const byte = takeByte();
  if (inSequence && byte >= SPACE) {
    inSequence = byte < FIRST_FINAL_BYTE;
    return byte >= LETTER_A && byte <= LETTER_D ? KEY_UP - (byte - LETTER_A) : NO_KEY;
  }
  inSequence = previous === KEY_ESCAPE && introduces(byte) && (ticks() - escapeTick) >>> 0 < LONGEST_SPLIT;
  if (inSequence) return NO_KEY;
  if (byte === KEY_ESCAPE) {
    const alone = !introduces(followingByte());
    escapeTick = ticks();
    return alone ? KEY_ESCAPE : NO_KEY;
  }
  if (byte === LINE_FEED) return previous === KEY_ENTER ? NO_KEY : KEY_ENTER;
  if (byte === DELETE) return KEY_BACKSPACE;
  return byte >= 0x80 ? readUtf8(byte) : byte;
}

function introduces(byte: number): boolean {
  return byte === LEFT_BRACKET || byte === LETTER_O;
}

function readUtf8(lead: number): number {
  if (lead < 0xc2 || lead > 0xf4) return REPLACEMENT_CHARACTER;
  const following = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
  let code = lead & (0x3f >> following);
  for (let index = 0; index < following; index++) {
    if (followingByte() >> 6 !== 2) return REPLACEMENT_CHARACTER;
    code = (code << 6) | (takeByte() & 0x3f);
  }
  return code <= 0x10ffff ? code : REPLACEMENT_CHARACTER;
}
