import type { Pins } from "./pins.ts";

const POINT = 0x80;
/** Bits 0 to 6 are the segments a to g: clockwise from the top, and then the middle. */
const CHARACTERS = new Map([
  ...[0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f, 0x77, 0x7c, 0x39, 0x5e, 0x79, 0x71].map(
    (segments, value) => [segments, "0123456789AbCdEF"[value]] as const,
  ),
  [0x27, "7"],
  [0x67, "9"],
  [0x40, "-"],
  [0x00, " "],
]);

/** Four seven-segment digits behind a chain of 74HC595 shift registers. The leftmost is sent first. */
export class Digits {
  private shifted = 0;
  private shown = 0;

  constructor(pins: Pins, data: number, clock: number, latch: number) {
    pins.listen(clock, (high) => {
      if (high) this.shifted = (this.shifted << 1) | +pins.isHigh(data);
    });
    pins.listen(latch, (high) => {
      if (high) this.shown = this.shifted;
    });
  }

  /** A byte for each digit, from the left. */
  get segments(): number[] {
    return [24, 16, 8, 0].map((shift) => (this.shown >>> shift) & 0xff);
  }

  /** What a person would read, with "?" for a pattern that is no character. */
  get text(): string {
    const read = (byte: number): string => (CHARACTERS.get(byte & ~POINT) ?? "?") + (byte & POINT ? "." : "");
    return this.segments.map(read).join("").trim();
  }
}
