// Ten interrupts a second from channel 1 of the system timer, which the runtime leaves free.

import { memoryBarrier, onInterrupt, peripheralBase, readRegister, writeRegister } from "drupe";

const TIMER = peripheralBase() + 0x3000;
const CS = TIMER + 0x00;
const CLO = TIMER + 0x04;
const C1 = TIMER + 0x10;
const CHANNEL = 1;
const PERIOD = 100_000;

let ticks = 0;

export function startTicking(): void {
  memoryBarrier();
  writeRegister(C1, readRegister(CLO) + PERIOD);
  onInterrupt(CHANNEL, tick);
}

export function tenthsOfASecond(): number {
  return ticks;
}

/** This runs in IRQ mode, between any two instructions of the program, so it may not allocate. */
function tick(): void {
  writeRegister(CS, 1 << CHANNEL); // or the interrupt would come straight back
  writeRegister(C1, readRegister(C1) + PERIOD);
  ticks++;
}
