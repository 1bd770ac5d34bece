// A lamp dimmed by pulse-width modulation at 200 Hz. A timer interrupt makes the pulses, so any pin will do.

import { disableInterrupts, restoreInterrupts } from "../board/cpu.ts";
import { createAlarm } from "../drivers/alarms.ts";
import { makeOutput, writePin } from "../drivers/gpio.ts";
import { ticks } from "../drivers/system-timer.ts";

const PERIOD = 5000;

/** A lamp that can be dimmed. */
export class Backlight {
  /** Microseconds lit in each period. */
  private width = 0;
  private high = false;
  private periodStart = 0;
  private readonly alarm = createAlarm(() => this.nextEdge());

  constructor(private readonly pin: number) {
    makeOutput(pin, false);
  }

  /** From 0 (dark) to 1 (full). */
  set(brightness: number): void {
    const width = brightness > 0 ? Math.round(Math.min(brightness, 1) * PERIOD) | 0 : 0;
    if (width === this.width) return;
    const state = disableInterrupts();
    this.width = width;
    if (!this.alarm.armed) this.beginPeriod(ticks());
    restoreInterrupts(state);
  }

  private nextEdge(): void {
    const periodEnd = (this.periodStart + PERIOD) | 0;
    if (this.alarm.tick === periodEnd) return this.beginPeriod(periodEnd);
    this.drive(false);
    this.alarm.set(periodEnd);
  }

  /** Fully on or off, it needs no interrupts. */
  private beginPeriod(tick: number): void {
    this.periodStart = tick;
    this.drive(this.width > 0);
    if (this.width > 0 && this.width < PERIOD) this.alarm.set((tick + this.width) | 0);
  }

  private drive(high: boolean): void {
    if (high !== this.high) writePin(this.pin, high);
    this.high = high;
  }
}
