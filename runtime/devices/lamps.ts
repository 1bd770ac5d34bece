// LEDs, each lit while its pin is high.

import { makeOutput, writePin } from "../drivers/gpio.ts";

/** An LED, which is off at first. */
export class Led {
  private lit = false;

  constructor(private readonly pin: number) {
    makeOutput(pin, false);
  }

  get on(): boolean {
    return this.lit;
  }

  set(on: boolean): void {
    if (on !== this.lit) writePin(this.pin, on);
    this.lit = on;
  }

  toggle(): void {
    this.set(!this.lit);
  }
}

/** What an RGB LED can show. */
export type LampColour = "off" | "red" | "green" | "yellow" | "blue" | "purple" | "cyan" | "white";

/** A colour's index has a bit for each of red, green and blue. */
const COLOURS: readonly LampColour[] = ["off", "red", "green", "yellow", "blue", "purple", "cyan", "white"];

/** Three LEDs in one, with a common cathode. */
export class RgbLed {
  private readonly leds: Led[];

  constructor(red: number, green: number, blue: number) {
    this.leds = [new Led(red), new Led(green), new Led(blue)];
  }

  set(colour: LampColour): void {
    const bits = COLOURS.indexOf(colour);
    this.leds.forEach((led, index) => led.set(((bits >> index) & 1) !== 0));
  }
}
