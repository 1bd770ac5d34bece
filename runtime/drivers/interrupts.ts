// The interrupt controller: BCM2835 ARM Peripherals, chapter 7. Sources 0 to 31 are in the first register of
// each pair, and 32 to 63 in the second.

import { readDevice, writeDevice } from "../board/board.ts";
import { disableInterrupts, memoryBarrier, restoreInterrupts } from "../board/cpu.ts";
import { panic } from "../core/panic.ts";

const PENDING_1 = 0xb204;
const PENDING_2 = 0xb208;
const ENABLE_1 = 0xb210;
const ENABLE_2 = 0xb214;
const DISABLE_1 = 0xb21c;
const DISABLE_2 = 0xb220;
const DISABLE_BASIC = 0xb224;

interface Route {
  readonly source: number;
  readonly handler: () => void;
  readonly next: Route | undefined;
}

let routes: Route | undefined = undefined;

/**
 * Enables a source from 0 to 63, and calls a raw handler in IRQ mode whenever it is pending. The handler must
 * clear the cause in its device, and may neither allocate nor throw.
 */
export function onInterrupt(source: number, handler: () => void): void {
  if (source !== (source & 63)) panic("an interrupt source is a whole number from 0 to 63");
  const route = { source: source & 63, handler, next: routes };
  const state = disableInterrupts();
  routes = route;
  memoryBarrier();
  writeDevice(source < 32 ? ENABLE_1 : ENABLE_2, 1 << source);
  restoreInterrupts(state);
}

/** Runs `action` with no raw handler able to interrupt it, to read or change several shared values at once. */
export function withoutInterrupts<T>(action: () => T): T {
  const state = disableInterrupts();
  try {
    return action();
  } finally {
    restoreInterrupts(state);
  }
}

export function disableAllSources(): void {
  memoryBarrier();
  writeDevice(DISABLE_1, -1);
  writeDevice(DISABLE_2, -1);
  writeDevice(DISABLE_BASIC, -1);
}

/**
 * The barriers keep our reads apart from those of whatever driver was interrupted.
 * @native
 * @interrupt
 */
export function handleInterrupt(): void {
  memoryBarrier();
  const low = readDevice(PENDING_1);
  const high = readDevice(PENDING_2);
  memoryBarrier();
  for (let route = routes; route !== undefined; route = route.next) {
    if (((route.source < 32 ? low : high) & (1 << route.source)) === 0) continue;
    route.handler();
    memoryBarrier();
  }
}
