// The program's two times, both in microseconds.
//
// Real time is the system timer's. Scheduled time stands still while code runs: it is the time for which the
// running callback was scheduled. Callbacks are put in order by scheduled time, so their order does not depend
// on how fast the board or the code is; real time only keeps each from running early.

import { microseconds } from "../drivers/system-timer.ts";

let origin = 0;
let scheduled = 0;
/** The real time that `scheduled` stands for. */
let anchor = 0;
let asleep = 0;

export function startClock(): void {
  origin = anchor = microseconds();
}

export function scheduledNow(): number {
  return scheduled;
}

/** The scheduled time of something that happened at this real time. */
export function scheduledAt(real: number): number {
  return scheduled + (real - anchor);
}

export function realTimeOf(time: number): number {
  return anchor + (time - scheduled);
}

export function countSleep(duration: number): void {
  asleep += duration;
}

/** How much of the time up to `real` was spent running code. */
export function awakeTime(real: number): number {
  return real - asleep;
}

/** Scheduled time never goes back. */
export function advanceTo(time: number, real: number): void {
  if (time < scheduled) return;
  scheduled = time;
  anchor = real;
}

/** Milliseconds since the program began. */
export function performanceNow(): number {
  const real = microseconds();
  // A program that has seen time pass expects its next timer to count from what it saw.
  advanceTo(scheduledAt(real), real);
  return (real - origin) / 1000;
}
