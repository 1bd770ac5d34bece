// Stopping the board, through the power manager's watchdog.

import { readDevice, writeDevice } from "../board/board.ts";
import { disableInterrupts, memoryBarrier, waitForInterrupt } from "../board/cpu.ts";
import { STATE_HALTED, STATUS_STATE } from "../board/status-layout.ts";
import { writeStatus } from "../board/status.ts";
import { disableAllSources } from "./interrupts.ts";
import { drainUart } from "./uart.ts";

const PM_RSTC = 0x10_001c;
const PM_RSTS = 0x10_0020;
const PM_WDOG = 0x10_0024;
const PASSWORD = 0x5a00_0000;
const RSTC_CONFIGURATION = 0x30;
const RSTC_FULL_RESET = 0x20;
const RSTS_HALT = 0x555; // "boot from partition 63", which the firmware takes to mean "stay halted"
const WATCHDOG_TICKS = 10;

/** Stops the board at once, which ends QEMU. So does the end of a program with no timer or callback left. */
export function halt(): never {
  disableInterrupts();
  drainUart();
  writeStatus(STATUS_STATE, STATE_HALTED);
  writeDevice(PM_RSTS, PASSWORD | (readDevice(PM_RSTS) & 0xff_f000) | RSTS_HALT);
  writeDevice(PM_WDOG, PASSWORD | WATCHDOG_TICKS);
  writeDevice(PM_RSTC, PASSWORD | (readDevice(PM_RSTC) & 0xff_ffff & ~RSTC_CONFIGURATION) | RSTC_FULL_RESET);
  memoryBarrier();
  sleepForever();
}

/** Leaves the screen as it is. */
export function sleepForever(): never {
  disableInterrupts();
  disableAllSources(); // one that is pending would end every wait at once
  for (;;) waitForInterrupt();
}
