// Carries input from raw handlers, which may not allocate, to callbacks, which may do anything.

import { disableInterrupts, restoreInterrupts } from "../board/cpu.ts";
import { microseconds, ticks } from "../drivers/system-timer.ts";

const CAPACITY = 1024;

const receivers: ((value: number) => void)[] = [];
const channels = new Int32Array(CAPACITY);
const values = new Int32Array(CAPACITY);
const times = new Int32Array(CAPACITY);
let first = 0;
let count = 0;

/** Gives a channel whose posts go to `receiver`. */
export function openChannel(receiver: (value: number) => void): number {
  return receivers.push(receiver) - 1;
}

/** For raw handlers. Input is dropped once the program has left a thousand changes unread. */
export function postInput(channel: number, value: number): void {
  if (count === CAPACITY) return;
  const slot = (first + count) & (CAPACITY - 1);
  channels[slot] = channel;
  values[slot] = value;
  times[slot] = ticks();
  count = (count + 1) | 0;
}

export function hasInput(): boolean {
  return count > 0;
}

/** The real time of the oldest input. */
export function inputTime(): number {
  const now = microseconds();
  return now - ((now - times[first]) | 0);
}

export function deliverInput(): void {
  const receiver = receivers[channels[first]];
  const value = values[first];
  const state = disableInterrupts();
  first = (first + 1) & (CAPACITY - 1);
  count = (count - 1) | 0;
  restoreInterrupts(state);
  receiver(value);
}
