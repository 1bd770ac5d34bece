// The hardware random number generator of the BCM2835 to BCM2837.

import { readDevice, writeDevice } from "../board/board.ts";
import { memoryBarrier } from "../board/cpu.ts";

const RNG_CTRL = 0x10_4000;
const RNG_STATUS = 0x10_4004; // words ready in bits 31:24
const RNG_DATA = 0x10_4008;
const CTRL_ENABLE = 1;
const WARM_UP_COUNT = 0x4_0000; // the first bits are less random, and are thrown away

let started = false;

/** A whole number from 0 to 0xffffffff, from the board's noise source. It is what seeds `Math.random`. */
export function hardwareRandom(): number {
  memoryBarrier();
  if (!started) {
    started = true;
    writeDevice(RNG_STATUS, WARM_UP_COUNT);
    writeDevice(RNG_CTRL, CTRL_ENABLE);
  }
  while (readDevice(RNG_STATUS) >>> 24 === 0);
  const word = readDevice(RNG_DATA);
  memoryBarrier();
  return word >>> 0;
}
