// The SNES pad, a bit at a time.

import { delayMicroseconds, memoryBarrier, peripheralBase, readRegister, writeRegister } from "drupe";

const GPIO = peripheralBase() + 0x20_0000;
const GPFSEL0 = GPIO + 0x00;
const GPSET0 = GPIO + 0x1c;
const GPCLR0 = GPIO + 0x28;
const GPLEV0 = GPIO + 0x34;
const INPUT = 0;
const OUTPUT = 1;

const LATCH = 9;
const DATA = 10;
const CLOCK = 11;

export const LEFT = 1 << 6;
export const RIGHT = 1 << 7;

export function setUpPad(): void {
  memoryBarrier(); // before turning to a different peripheral
  setFunction(LATCH, OUTPUT);
  setFunction(CLOCK, OUTPUT);
  setFunction(DATA, INPUT);
  writeRegister(GPSET0, 1 << CLOCK);
}

/** A bit for each button that is down. */
export function readPad(): number {
  memoryBarrier();
  writeRegister(GPSET0, 1 << LATCH);
  delayMicroseconds(12);
  writeRegister(GPCLR0, 1 << LATCH);

  let buttons = 0;
  for (let bit = 0; bit < 16; bit++) {
    delayMicroseconds(6);
    writeRegister(GPCLR0, 1 << CLOCK);
    if ((readRegister(GPLEV0) & (1 << DATA)) === 0) buttons |= 1 << bit;
    delayMicroseconds(6);
    writeRegister(GPSET0, 1 << CLOCK);
  }
  return buttons;
}

/** Each function-select register has three bits for each of ten pins. */
function setFunction(pin: number, choice: number): void {
  const register = GPFSEL0 + 4 * Math.floor(pin / 10);
  const shift = 3 * (pin % 10);
  writeRegister(register, (readRegister(register) & ~(7 << shift)) | (choice << shift));
}
