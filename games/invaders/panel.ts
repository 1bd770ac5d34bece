// The lamps: an LED for each life, the score's digits, and the RGB LED for the game's status.

import type { Bench, Digits, LampColour, Led, RgbLed } from "drupe";

const FLASH_TIME = 100;

export class Panel {
  private readonly lifeLeds: Led[];
  private readonly digits: Digits;
  private readonly statusLed: RgbLed;
  private colour: LampColour = "off";
  /** Red while it is odd. */
  private halfFlashesLeft = 0;
  private flashTimer = 0;

  constructor(bench: Bench) {
    this.lifeLeds = ["life1", "life2", "life3", "life4"].map((name) => bench.led(name));
    this.digits = bench.digits("score");
    this.statusLed = bench.rgb("status");
  }

  show(lives: number, score: number, colour: LampColour): void {
    this.lifeLeds.forEach((led, index) => led.set(index < lives));
    this.digits.show(score);
    this.colour = colour;
    if (colour !== "green") this.halfFlashesLeft = 0; // a pause is blue, and the end purple, at once
    this.showStatus();
  }

  flashRed(times: number): void {
    this.halfFlashesLeft = Math.max(this.halfFlashesLeft, 2 * times - 1);
    this.awaitNextHalfFlash();
    this.showStatus();
  }

  switchOff(): void {
    this.show(0, 0, "off");
    this.digits.clear();
  }

  private awaitNextHalfFlash(): void {
    clearTimeout(this.flashTimer);
    this.flashTimer = setTimeout(() => {
      this.halfFlashesLeft = Math.max(this.halfFlashesLeft - 1, 0);
      if (this.halfFlashesLeft > 0) this.awaitNextHalfFlash();
      this.showStatus();
    }, FLASH_TIME);
  }

  private showStatus(): void {
    this.statusLed.set(this.halfFlashesLeft % 2 === 1 ? "red" : this.colour);
  }
}
