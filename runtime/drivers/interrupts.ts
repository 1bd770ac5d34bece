// The interrupt controller: BCM2835 ARM Peripherals, chapter 7. Each of its registers comes three times: for
// the GPU's sources 0 to 31, for its 32 to 63, and for the ARM's own, which are numbered from 64 here.
// A Pi 4 has the same sources behind a GIC.

import { readDevice, writeDevice } from "../board/board.ts";
import { disableInterrupts, isPi4, memoryBarrier, restoreInterrupts } from "../board/cpu.ts";
import { enterSnapshot, leaveSnapshot } from "../board/snapshot.ts";
import { panic } from "../core/panic.ts";
import { beginInterrupt, disableAllInGic, enableInGic, endInterrupt, gicIdOf } from "./gic.ts";

const PENDING_BASIC = 0xb200;
const PENDING_1 = 0xb204;
const PENDING_2 = 0xb208;
const ENABLE_1 = 0xb210;
const DISABLE_1 = 0xb21c;
const DISABLE_2 = 0xb220;
const DISABLE_BASIC = 0xb224;
export const ARM_TIMER_IRQ = 64;

interface Route {
  readonly source: number;
  readonly handler: () => void;
  readonly next: Route | undefined;
}

let routes: Route | undefined = undefined;

/**
 * Enables a source, and calls a raw handler in IRQ mode whenever it is pending. On every board, 0 to 63 are the
 * sources of the BCM2835's datasheet, and 64 is the ARM timer. The handler must
 * clear the cause in its device, and may neither allocate nor throw.
 */
export function onInterrupt(source: number, handler: () => void): void {
  if (source !== (source & 127) || source > ARM_TIMER_IRQ)
    panic("an interrupt source is a whole number from 0 to 64");
  const route = { source: source & 127, handler, next: routes };
  const state = disableInterrupts();
  routes = route;
  memoryBarrier();
  if (isPi4()) enableInGic(gicIdOf(route.source));
  else writeDevice(ENABLE_1 + ((source >> 5) << 2), 1 << source);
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
  if (isPi4()) return disableAllInGic();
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
  const wasInSnapshot = leaveSnapshot(); // handlers must see the heap as it is now
  memoryBarrier();
  if (isPi4()) handleGicInterrupt();
  else handlePendingSources();
  if (wasInSnapshot) enterSnapshot();
}

function handlePendingSources(): void {
  const low = readDevice(PENDING_1);
  const high = readDevice(PENDING_2);
  const own = readDevice(PENDING_BASIC);
  memoryBarrier();
  for (let route = routes; route !== undefined; route = route.next) {
    const pending = route.source < 32 ? low : route.source < 64 ? high : own;
    if ((pending & (1 << route.source)) === 0) continue;
    route.handler();
    memoryBarrier();
  }
}

function handleGicInterrupt(): void {
  const id = beginInterrupt();
  memoryBarrier();
  for (let route = routes; route !== undefined; route = route.next) {
    if (gicIdOf(route.source) !== id) continue;
    route.handler();
    memoryBarrier();
  }
  endInterrupt(id);
  memoryBarrier();
}
