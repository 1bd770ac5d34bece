/** The GPIO block as a board has it. QEMU's keeps only levels: it has no inputs and detects no edges. */
import { GPIO } from "../registers.ts";

type Listener = (high: boolean, time: number) => void;

const OUTPUT = 1;
const PINS_A_WORD = 10;

/** Every number here is a mask of pins 0 to 31. */
export class Pins {
  /** Edges that were detected, and that the guest has not yet acknowledged. */
  events = 0;
  private readonly registers = new Map<number, number>();
  private readonly listeners = new Map<number, Listener>();
  private outputs = 0;
  private latched = 0;
  /** What the devices see. A pin that was never made an output stays low. */
  private seen = 0;
  private driven = 0;
  private drivenHigh = 0;
  /** What QEMU's level register holds. */
  private emulated = 0;

  /** Calls `listener` whenever the guest changes the pin's level. */
  listen(pin: number, listener: Listener): void {
    this.listeners.set(pin, listener);
  }

  isHigh(pin: number): boolean {
    return (this.seen & (1 << pin)) !== 0;
  }

  /** A device puts a level on an input. */
  drive(pin: number, high: boolean): void {
    const bit = 1 << pin;
    this.driven |= bit;
    if (high === ((this.drivenHigh & bit) !== 0)) return;
    this.drivenHigh ^= bit;
    const edges = high
      ? this.register(GPIO.risingEdge) | this.register(GPIO.asyncRisingEdge)
      : this.register(GPIO.fallingEdge) | this.register(GPIO.asyncFallingEdge);
    this.events |= edges & bit;
    this.detectLevels();
  }

  /** Follows a write of the guest's. */
  written(offset: number, value: number, time: number): void {
    if (offset === GPIO.set) {
      this.latched |= value;
      this.emulated |= value;
    } else if (offset === GPIO.clear) {
      this.latched &= ~value;
      this.emulated &= ~value;
    } else if (offset < GPIO.set) {
      this.selectFunctions(((offset - GPIO.functionSelect) / 4) * PINS_A_WORD, value);
    } else {
      if (offset === GPIO.eventStatus) this.events &= ~value;
      else this.registers.set(offset, value);
      this.detectLevels();
    }

    const before = this.seen;
    this.seen = this.latched & this.outputs;
    for (let changed = before ^ this.seen; changed !== 0;) {
      const pin = 31 - Math.clz32(changed);
      changed ^= 1 << pin;
      this.listeners.get(pin)?.(this.isHigh(pin), time);
    }
  }

  /** What an event register holds. QEMU reads them all as 0. */
  register(offset: number): number {
    return offset === GPIO.eventStatus ? this.events : (this.registers.get(offset) ?? 0);
  }

  /** The pins to set and to clear in QEMU, for it to show what the devices drive. */
  takeCorrections(): { set: number; clear: number } {
    const wrong = (this.emulated ^ this.drivenHigh) & this.driven;
    this.emulated ^= wrong;
    return { set: wrong & this.drivenHigh, clear: wrong & ~this.drivenHigh };
  }

  private detectLevels(): void {
    const high = this.register(GPIO.highLevel) & this.drivenHigh;
    const low = this.register(GPIO.lowLevel) & ~this.drivenHigh;
    this.events |= (high | low) & this.driven;
  }

  private selectFunctions(firstPin: number, functions: number): void {
    for (let pin = firstPin; pin < Math.min(firstPin + PINS_A_WORD, 32); pin++, functions >>>= 3) {
      if ((functions & 7) === OUTPUT) this.outputs |= 1 << pin;
      else this.outputs &= ~(1 << pin);
    }
  }
}
