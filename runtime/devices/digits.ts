// A four-digit seven-segment display, driven by a chain of four 74HC595 shift registers. They take a bit on each
// rising edge of the clock, and show all 32 on the rising edge of the latch. The leftmost digit goes first.

import { makeOutput, writePin } from "../drivers/gpio.ts";
import { delayMicroseconds } from "../drivers/system-timer.ts";

const DIGITS = 4;
const LOWEST = -999;
const HIGHEST = 9999;
/** Bits 0 to 6 are the segments a to g: clockwise from the top, and then the middle. */
const NUMERALS = [0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f];
const MINUS = 0x40;
const PULSE_TIME = 1;

/** A four-digit seven-segment display. */
export class Digits {
  private shown = -1;
  private dataHigh = false;

  constructor(
    private readonly data: number,
    private readonly clock: number,
    private readonly latch: number,
  ) {
    makeOutput(data, false);
    makeOutput(clock, false);
    makeOutput(latch, false);
    this.clear();
  }

  /** Shows a number's whole part. One below -999 or above 9999 shows as four dashes. */
  show(value: number): void {
    const whole = Math.trunc(value);
    if (!(whole >= LOWEST && whole <= HIGHEST)) return this.showSegments([MINUS, MINUS, MINUS, MINUS]);
    const segments = [0, 0, 0, 0];
    let place = DIGITS - 1;
    let rest = Math.abs(whole) | 0;
    do {
      segments[place--] = NUMERALS[rest % 10];
      rest = (rest / 10) | 0;
    } while (rest > 0);
    if (whole < 0) segments[place] = MINUS;
    this.showSegments(segments);
  }

  clear(): void {
    this.showSegments([]);
  }

  /** A byte for each digit from the left: bits 0 to 6 are the segments a to g, and bit 7 is the point. */
  showSegments(segments: readonly number[]): void {
    let bits = 0;
    for (let place = 0; place < DIGITS; place++) bits = (bits << 8) | ((segments[place] ?? 0) & 0xff);
    if (bits === this.shown) return;
    this.shown = bits;
    for (let bit = 31; bit >= 0; bit--) {
      const high = ((bits >> bit) & 1) !== 0;
      if (high !== this.dataHigh) writePin(this.data, high);
      this.dataHigh = high;
      pulse(this.clock);
    }
    pulse(this.latch);
  }
}

function pulse(pin: number): void {
  delayMicroseconds(PULSE_TIME);
  writePin(pin, true);
  delayMicroseconds(PULSE_TIME);
  writePin(pin, false);
}
