// Push buttons, each between its pin and ground.
//
// A contact chatters for a few milliseconds, so an edge interrupt only starts the sampling. A timer interrupt
// then shifts each pin's level into its history every millisecond. A button has changed when its last eight
// samples agree, and once all have settled the sampling stops.

import { disableInterrupts, restoreInterrupts } from "../board/cpu.ts";
import { createAlarm } from "../drivers/alarms.ts";
import { acknowledgeEdges, detectEdges, GPIO_IRQ, makeInput, readLevels, readPin } from "../drivers/gpio.ts";
import { onInterrupt } from "../drivers/interrupts.ts";
import { ticks } from "../drivers/system-timer.ts";
import { paceFirstFrame } from "../events/frame-clock.ts";
import { openChannel, postInput } from "../events/inputs.ts";
import { Listeners } from "../events/listeners.ts";

const PINS = 32;
const SAMPLE_PERIOD = 1000;
const ALWAYS_DOWN = 0xff;
const ALWAYS_UP = 0;

const histories = new Uint8Array(PINS);
const channels = new Int32Array(PINS);
const sampler = createAlarm(sample);
let watchedPins = 0;
let downPins = 0;

/** A debounced push button. Its state changes only while the program waits, in step with the callbacks. */
export class Button {
  private down: boolean;
  private presses = 0;
  private readonly pressListeners = new Listeners<undefined>();
  private readonly releaseListeners = new Listeners<undefined>();

  constructor(pin: number) {
    makeInput(pin);
    this.down = !readPin(pin);
    channels[pin] = openChannel((value) => this.change(value !== 0));
    watch(pin, this.down);
  }

  /** Whether it is down. */
  get held(): boolean {
    return this.down;
  }

  /** Whether it has been pressed since this was last asked. Ask once a frame. */
  wasPressed(): boolean {
    const pressed = this.presses > 0;
    this.presses = 0;
    return pressed;
  }

  /** Calls `callback` at each press. Gives a function that stops it. */
  onPress(callback: () => void): () => void {
    return this.pressListeners.add(() => callback());
  }

  /** Calls `callback` at each release. Gives a function that stops it. */
  onRelease(callback: () => void): () => void {
    return this.releaseListeners.add(() => callback());
  }

  /** For `await`: settles at the next press. */
  nextPress(): Promise<void> {
    return new Promise((resolve) => {
      const stop = this.onPress(() => {
        stop();
        resolve();
      });
    });
  }

  private change(down: boolean): void {
    this.down = down;
    if (down) this.presses++;
    (down ? this.pressListeners : this.releaseListeners).notify(undefined);
  }
}

/** A five-way joystick is five buttons. */
export interface Joystick {
  readonly up: Button;
  readonly down: Button;
  readonly left: Button;
  readonly right: Button;
  readonly centre: Button;
}

function watch(pin: number, down: boolean): void {
  if (watchedPins === 0) onInterrupt(GPIO_IRQ, startSampling);
  paceFirstFrame(); // or a scenario's press, which lasts three frames, would be too short to count
  const state = disableInterrupts();
  watchedPins |= 1 << pin;
  if (down) downPins |= 1 << pin;
  histories[pin] = down ? ALWAYS_DOWN : ALWAYS_UP;
  detectEdges(watchedPins); // all of them, as in QEMU the enable registers read back as 0
  restoreInterrupts(state);
}

function startSampling(): void {
  acknowledgeEdges(watchedPins);
  if (!sampler.armed) sampler.set((ticks() + SAMPLE_PERIOD) | 0);
}

function sample(): void {
  const low = ~readLevels();
  let settled = true;
  for (let pin = 0; pin < PINS; pin++) {
    if (((watchedPins >> pin) & 1) === 0) continue;
    const down = (low >> pin) & 1;
    const history = ((histories[pin] << 1) | down) & 0xff;
    histories[pin] = history;
    if (history !== ALWAYS_DOWN && history !== ALWAYS_UP) settled = false;
    else if (down !== ((downPins >> pin) & 1)) {
      downPins ^= 1 << pin;
      postInput(channels[pin], down);
    }
  }
  if (!settled) sampler.set((sampler.tick + SAMPLE_PERIOD) | 0);
}
