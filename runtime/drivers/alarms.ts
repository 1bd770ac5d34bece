// Shares one channel of the system timer between the event loop, debouncing and PWM.

import { disableInterrupts, restoreInterrupts } from "../board/cpu.ts";
import { onInterrupt } from "./interrupts.ts";
import { acknowledgeCompare, setCompare, ticks, TIMER_IRQ } from "./system-timer.ts";

let alarms: Alarm | undefined = undefined;

/** Calls a raw handler, in IRQ mode, at a tick of the system timer. */
export class Alarm {
  armed = false;
  tick = 0;
  readonly next = alarms;

  constructor(readonly handler: () => void) {}

  /** The tick is less than 35 minutes away. A handler may set its own alarm again. */
  set(tick: number): void {
    const state = disableInterrupts();
    this.tick = tick | 0;
    this.armed = true;
    aimAtEarliest();
    restoreInterrupts(state);
  }
}

export function createAlarm(handler: () => void): Alarm {
  if (alarms === undefined) onInterrupt(TIMER_IRQ, ringAlarms);
  alarms = new Alarm(handler);
  return alarms;
}

function ringAlarms(): void {
  acknowledgeCompare();
  const now = ticks();
  for (let alarm = alarms; alarm !== undefined; alarm = alarm.next) {
    if (!alarm.armed || ((alarm.tick - now) | 0) > 0) continue;
    alarm.armed = false;
    alarm.handler();
  }
  aimAtEarliest();
}

function aimAtEarliest(): void {
  let earliest: Alarm | undefined = undefined;
  for (let alarm = alarms; alarm !== undefined; alarm = alarm.next) {
    if (alarm.armed && (earliest === undefined || ((alarm.tick - earliest.tick) | 0) < 0)) earliest = alarm;
  }
  if (earliest !== undefined) setCompare(earliest.tick);
}
