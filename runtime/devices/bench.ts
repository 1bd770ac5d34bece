// From names in a wiring file to drivers.

import { Backlight } from "./backlight.ts";
import { Button, type Joystick } from "./button.ts";
import { Digits } from "./digits.ts";
import { Knob } from "./knob.ts";
import { Led, RgbLed } from "./lamps.ts";
import { Pad } from "./pad.ts";
import { type DeviceKind, parseWiring, type WiredDevice } from "./wiring.ts";

/**
 * The devices that the project's wiring.txt puts on the GPIO pins. Ask for each one once, by its name there.
 *
 * @example
 * import wiring from "./wiring.txt";
 * const bench = new Bench(wiring);
 * const lamp = bench.led("lamp");
 * bench.button("fire").onPress(() => lamp.toggle());
 */
export class Bench {
  private readonly devices: WiredDevice[];
  private readonly taken: WiredDevice[] = [];

  constructor(wiring: string) {
    const { devices, errors } = parseWiring(wiring);
    if (errors.length > 0) throw new Error(`wiring.txt:${errors[0].line}: ${errors[0].message}`);
    this.devices = devices;
  }

  button(name: string): Button {
    return new Button(this.take("button", name)[0]);
  }

  joystick(name: string): Joystick {
    const [up, down, left, right, centre] = this.take("joystick", name).map((pin) => new Button(pin));
    return { up, down, left, right, centre };
  }

  led(name: string): Led {
    return new Led(this.take("led", name)[0]);
  }

  rgb(name: string): RgbLed {
    const [red, green, blue] = this.take("rgb", name);
    return new RgbLed(red, green, blue);
  }

  digits(name: string): Digits {
    const [data, clock, latch] = this.take("digits", name);
    return new Digits(data, clock, latch);
  }

  knob(name: string): Knob {
    const [select, clock, mosi, miso] = this.take("knob", name);
    return new Knob(select, clock, mosi, miso);
  }

  backlight(name: string): Backlight {
    return new Backlight(this.take("backlight", name)[0]);
  }

  /** A pad on other pins than the usual ones, which `pad` serves. */
  pad(name: string): Pad {
    const [latch, data, clock] = this.take("pad", name);
    return new Pad(latch, data, clock);
  }

  /** The device's pins, in the order of its kind's roles. Two drivers on one pin would undo each other. */
  private take(kind: DeviceKind, name: string): readonly number[] {
    const device = this.devices.find((other) => other.kind === kind && other.name === name.toLowerCase());
    if (device === undefined) throw new Error(`wiring.txt has no ${kind} named "${name}"`);
    if (this.taken.includes(device)) {
      throw new Error(`the ${kind} "${name}" was already asked for: keep it in a constant`);
    }
    this.taken.push(device);
    return device.pins;
  }
}
