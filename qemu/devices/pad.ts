import type { Pins } from "./pins.ts";

/** In the order that the pad sends them. */
export const PAD_BUTTONS = "B Y Select Start Up Down Left Right A X L R".split(" ");
const BITS = 16;

/** An SNES pad: a shift register, loaded by the latch and moved on by each rising edge of the clock. */
export class Pad {
  /** How many times it has been latched. */
  reads = 0;
  /** A bit for each of PAD_BUTTONS. */
  held = 0;
  private position = BITS;

  constructor(
    private readonly pins: Pins,
    latch: number,
    private readonly data: number,
    clock: number,
  ) {
    pins.listen(latch, (high) => {
      if (!high) return;
      this.reads++;
      this.moveTo(0);
    });
    pins.listen(clock, (high) => {
      if (high && !pins.isHigh(latch)) this.moveTo(Math.min(this.position + 1, BITS));
    });
    this.moveTo(BITS);
  }

  set(button: number, down: boolean): void {
    this.held = down ? this.held | (1 << button) : this.held & ~(1 << button);
    this.moveTo(this.position);
  }

  /** A mask of the bits of a read at which the data line changes. */
  get changes(): number {
    return this.held ^ (this.held << 1);
  }

  private moveTo(position: number): void {
    this.position = position;
    this.pins.drive(this.data, ((this.held >> position) & 1) === 0);
  }
}
