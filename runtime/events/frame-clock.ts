// The frame clock, which ticks whenever the program waits. No frame is skipped for lack of time: code that is
// too slow makes a game slower, never different.

import {
  FRAME_RING_WORDS,
  MARK_FRAME,
  MARK_FRAME_RING,
  MARKING_FRAME_RING,
  STATUS_FRAME_DEADLINE,
  STATUS_FRAME_PERIOD,
  STATUS_FRAMES_BEGUN,
  STATUS_OVERRUNS,
} from "../board/status-layout.ts";
import { announceMarks, writeStatus } from "../board/status.ts";
import { microseconds } from "../drivers/system-timer.ts";
import { awakeTime, realTimeOf, scheduledNow } from "./clock.ts";
import { enqueue, Task } from "./tasks.ts";

const HIGHEST_RATE = 1000;

export const nextFrame = new Task(runFrame);
let number = -1;
let time = 0;
let period = 0;
let rate = 60;
/** The number and time of the frame from which `rate` has held. */
let rateFrame = 0;
let rateTime = 0;
/** Whether the program has asked for frames, and whether it has had one. */
let wanted = false;
let paced = false;
let startsAfresh = false;
let overruns = 0;
let awakeAtStart = 0;
let inputHook: (() => void) | undefined = undefined;
let frameHook: (() => void) | undefined = undefined;

export function frameNumber(): number {
  return number;
}

export function frameTime(): number {
  return time;
}

/** Sets how many frames there are in a second, from the next frame on. It is 60 at first. */
export function setFrameRate(framesPerSecond: number): void {
  if (!(framesPerSecond > 0 && framesPerSecond <= HIGHEST_RATE)) {
    throw new RangeError("the frame rate must be above 0 and at most 1000");
  }
  rateTime = timeOf(number + 1);
  rateFrame = number + 1;
  rate = framesPerSecond;
}

/** Calls `hook` as each frame begins, before the program hears of it. */
export function beforeEachFrame(hook: () => void): void {
  const earlier = inputHook;
  inputHook = () => {
    earlier?.();
    hook();
  };
}

/** Calls `hook` for each frame that begins while no callback is running. */
export function deliverFramesTo(hook: () => void): void {
  wanted = true;
  frameHook = hook;
}

/** Makes frames keep their distance, as they do for a program that has asked for them. */
export function paceFrames(): void {
  wanted = true;
}

/** Keeps frames that nobody wants from racing to make up for a slow start. */
export function paceFirstFrame(): void {
  startsAfresh = true;
}

export function startFrameClock(): void {
  if (nextFrame.index >= 0) return;
  announceMarks(MARKING_FRAME_RING);
  nextFrame.deadline = realTimeOf(0);
  enqueue(nextFrame);
}

function runFrame(): void {
  beginFrame();
  frameHook?.();
}

/** `nextFrame` has just left the queue. */
export function beginFrame(): void {
  const now = microseconds();
  if (paced && awakeTime(now) - awakeAtStart > period) overruns = (overruns + 1) | 0;
  awakeAtStart = awakeTime(now);
  const keepsPace = wanted || (startsAfresh && number < 0);
  if (keepsPace && !paced) nextFrame.deadline = now; // however long the program took to start
  paced = wanted;
  number = (number + 1) | 0;
  time = timeOf(number);
  period = Math.round(timeOf(number + 1) * 1000) - Math.round(time * 1000);

  const begun = (number + 1) | 0;
  writeStatus(STATUS_OVERRUNS, overruns);
  writeStatus(STATUS_FRAME_DEADLINE, nextFrame.deadline);
  writeStatus(STATUS_FRAME_PERIOD, period);
  writeStatus(STATUS_FRAMES_BEGUN, begun);
  writeStatus(MARK_FRAME_RING + ((begun & (FRAME_RING_WORDS - 1)) << 2), begun);
  writeStatus(MARK_FRAME + ((begun & 1) << 2), begun);

  // Frames that nobody wants always catch up, so that they never hold a timer back.
  if (keepsPace) nextFrame.due = Math.max(nextFrame.due, scheduledNow());
  nextFrame.postpone(period, keepsPace ? now : 0);
  enqueue(nextFrame);
  inputHook?.();
}

function timeOf(frame: number): number {
  return rateTime + ((frame - rateFrame) * 1000) / rate;
}
