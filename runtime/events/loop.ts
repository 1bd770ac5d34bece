// The event loop. Callbacks run one at a time, and only while the program has returned or is waiting.

import { disableInterrupts, restoreInterrupts, waitForInterrupt } from "../board/cpu.ts";
import { STATUS_SPARE_TIME_USED } from "../board/status-layout.ts";
import { addToStatus } from "../board/status.ts";
import { collectInSpareTime } from "../core/collector.ts";
import { createAlarm } from "../drivers/alarms.ts";
import { halt } from "../drivers/power.ts";
import { microseconds } from "../drivers/system-timer.ts";
import { uncaught } from "../std/uncaught.ts";
import { advanceTo, countSleep, scheduledAt } from "./clock.ts";
import { beginFrame, nextFrame, startFrameClock } from "./frame-clock.ts";
import { deliverInput, hasInput, inputTime } from "./inputs.ts";
import { dequeue, firstTask, type Task } from "./tasks.ts";

/** An alarm reaches only so far, in microseconds. */
const LONGEST_NAP = 1 << 30;
/** With less time than this to spare, a step of the collector might make the next callback late. */
const SHORTEST_SPARE_TIME = 400;

const wakeUp = createAlarm(() => {});
/** Set by whatever first needs the loop, so that a program with no callbacks does not carry it. */
let runRemaining: (() => void) | undefined = undefined;
let pauseHook: (() => void) | undefined = undefined;
/** Runs the microtasks, and says whether it got to the end. It may stop early only for the main module's `await`. */
let runMicrotasks: ((mayLeaveForMain: boolean) => boolean) | undefined = undefined;
let reasonsToRun = 0;
let inCallback = false;
/** Whether `waitFor` is running callbacks. */
let isWaiting = false;

/** Counts timers and listeners as they come (1) and go (-1). The program ends when there are none. */
export function keepRunning(change: number): void {
  runRemaining = runWhileNeeded;
  reasonsToRun += change;
}

/** Calls `hook` whenever the program returns or starts to wait. It is how the screen gets shown. */
export function onPause(hook: () => void): void {
  pauseHook = hook;
}

export function afterEachCallback(run: typeof runMicrotasks): void {
  runMicrotasks = run;
}

/** A microtask may wait as the main program does, with callbacks running meanwhile, unless it runs within a wait. */
function pause(): void {
  if (runMicrotasks !== undefined && !inCallback) {
    inCallback = isWaiting;
    const hasFinished = runMicrotasks(!isWaiting);
    inCallback = false;
    if (!hasFinished) return;
  }
  pauseHook?.();
}

export function runToEnd(): void {
  pause();
  runRemaining?.();
}

/** Runs callbacks until `isDone`. If none is left that could bring that about, the program ends. */
export function runUntil(isDone: () => boolean): void {
  for (pause(); !isDone(); runNext()) {
    if (reasonsToRun === 0) halt();
    startFrameClock();
  }
}

function runWhileNeeded(): void {
  startFrameClock();
  while (reasonsToRun > 0) runNext();
}

/** Runs callbacks until `task`, which is in the queue, has had its turn. */
export function waitFor(task: Task): void {
  if (!inCallback) isWaiting = true;
  pause();
  startFrameClock();
  if (!inCallback) {
    while (runNext() !== task);
    isWaiting = false;
    return;
  }
  // No other callback may run within this one, but frames still go by.
  while (task !== nextFrame && nextFrame.due <= task.due) waitAlone(nextFrame);
  waitAlone(task);
}

function waitAlone(task: Task): void {
  while (microseconds() < task.deadline) nap(task.deadline, false);
  take(task);
  if (task === nextFrame) beginFrame();
}

/** Runs one callback, or sleeps until an interrupt. Gives the task that ran, if it was one. */
function runNext(): Task | undefined {
  const task = firstTask();
  const now = microseconds();
  if (hasInput() && inputTime() < task.deadline) {
    advanceTo(Math.min(scheduledAt(inputTime()), task.due), inputTime());
    call(deliverInput);
  } else if (task.deadline <= now) {
    take(task);
    call(task.run);
    return task;
  } else nap(task.deadline, true);
  return undefined;
}

function take(task: Task): void {
  dequeue(task);
  advanceTo(task.due, task.deadline);
}

function call(callback: () => void): void {
  inCallback = true;
  try {
    callback();
  } catch (error) {
    uncaught(error); // it is not for a `try` around the wait to catch
  }
  inCallback = false;
  pause();
}

/** Collects or sleeps, until `deadline` at the latest. */
function nap(deadline: number, forInput: boolean): void {
  const now = microseconds();
  if (deadline - now > SHORTEST_SPARE_TIME && collectInSpareTime()) {
    const used = microseconds() - now;
    addToStatus(STATUS_SPARE_TIME_USED, used | 0);
    return countSleep(used);
  }
  // With interrupts off, none can slip in between the last look and the sleep; one that is pending ends it.
  const state = disableInterrupts();
  if (!forInput || !hasInput()) {
    const start = microseconds();
    wakeUp.set(Math.min(deadline, start + LONGEST_NAP));
    waitForInterrupt();
    countSleep(microseconds() - start);
  }
  restoreInterrupts(state);
}
