// The 1 MHz system timer: BCM2835 ARM Peripherals, chapter 12.
// The GPU has compare channels 0 and 2. The runtime takes 3, and leaves 1 to the program.

import { readDevice, writeDevice } from "../board/board.ts";
import { memoryBarrier, spin } from "../board/cpu.ts";

const CS = 0x3000; // which channels have matched; write 1 to clear
const CLO = 0x3004;
const CHI = 0x3008;
const C3 = 0x3018;
const CS_M3 = 1 << 3;
export const TIMER_IRQ = 3;

const SHORTEST_WAIT = 2;
/** Between looks at the timer, which an emulator is slow to answer. The timer alone sets a delay's length. */
const INSTRUCTIONS_BETWEEN_READS = 1200;

/** The count's low word as an int32. It wraps every 71 minutes, so compare two only by `(a - b) | 0`. */
export function ticks(): number {
  memoryBarrier();
  const low = readDevice(CLO);
  memoryBarrier();
  return low;
}

/** Microseconds since the board was switched on. */
export function microseconds(): number {
  memoryBarrier();
  let high: number;
  let low: number;
  do {
    high = readDevice(CHI);
    low = readDevice(CLO);
  } while (readDevice(CHI) !== high);
  memoryBarrier();
  return high * 0x1_0000_0000 + (low >>> 0);
}

/** Waits for at least this many microseconds, without running any callback. For pulses; see also `sleep`. */
export function delayMicroseconds(duration: number): void {
  const start = ticks();
  do spin(INSTRUCTIONS_BETWEEN_READS);
  while (((ticks() - start) | 0) <= duration);
}

/** Asks for an interrupt at that tick, or at once if it has passed. */
export function setCompare(tick: number): void {
  memoryBarrier();
  // A compare fires only on equality, so one that the count has already passed would wait 71 minutes.
  let target = tick;
  for (let margin = SHORTEST_WAIT << 1; ; margin <<= 1) {
    writeDevice(C3, target);
    const now = readDevice(CLO);
    if (((target - now) | 0) >= SHORTEST_WAIT) break;
    target = (now + margin) | 0;
  }
  memoryBarrier();
}

export function acknowledgeCompare(): void {
  memoryBarrier();
  writeDevice(CS, CS_M3);
}
