// setTimeout, setInterval and sleep.

import { unlikely } from "../core/intrinsics.ts";
import { microseconds } from "../drivers/system-timer.ts";
import { scheduledNow } from "./clock.ts";
import { keepRunning, waitFor } from "./loop.ts";
import { dequeue, enqueue, Task } from "./tasks.ts";

const LONGEST_DELAY = 2 ** 31 - 1;

const timers = new Map<number, Task>();

export function setTimeout<Args extends unknown[]>(
  callback: (...args: Args) => void,
  delay?: number,
  ...args: Args
): number {
  return startTimer(() => callback(...args), delay, false);
}

export function setInterval<Args extends unknown[]>(
  callback: (...args: Args) => void,
  delay?: number,
  ...args: Args
): number {
  return startTimer(() => callback(...args), delay, true);
}

export function clearTimeout(id?: number | null): void {
  unlikely();
  const task = timers.get(id ?? 0);
  if (task === undefined) return;
  timers.delete(task.id);
  dequeue(task);
  keepRunning(-1);
}

export function clearInterval(id?: number | null): void {
  clearTimeout(id);
}

/** Waits for this many milliseconds. Callbacks run meanwhile, unless this is called from one. */
export function sleep(milliseconds: number): void {
  const task = new Task(() => {});
  scheduleIn(task, milliseconds > 0 ? Math.ceil(milliseconds * 1000) : 0);
  waitFor(task);
}

function startTimer(callback: () => void, delay: number | undefined, repeats: boolean): number {
  unlikely(); // one copy serves every timer
  // As in Node, a delay that is out of range is 1 ms.
  const period = delay !== undefined && delay >= 1 && delay <= LONGEST_DELAY ? Math.ceil(delay * 1000) : 1000;
  const task: Task = new Task(() => {
    if (repeats) {
      task.postpone(period, microseconds());
      enqueue(task);
    } else clearTimeout(task.id);
    callback();
  });
  timers.set(task.id, task);
  keepRunning(1);
  scheduleIn(task, period);
  return task.id;
}

function scheduleIn(task: Task, delay: number): void {
  task.due = scheduledNow() + delay;
  task.deadline = microseconds() + delay;
  enqueue(task);
}
