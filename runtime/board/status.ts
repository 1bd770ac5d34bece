// Writes the status block that status-layout.ts describes.

import { readRegister, writeRegister } from "../core/intrinsics.ts";
import { statusStart } from "./cpu.ts";
import { STATUS_MARKING_DRIVERS } from "./status-layout.ts";

let markingDrivers = 0;

export function announceMarks(driver: number): void {
  markingDrivers |= driver;
  writeStatus(STATUS_MARKING_DRIVERS, markingDrivers);
}

export function writeStatus(offset: number, value: number): void {
  writeRegister((statusStart() + offset) | 0, value);
}

export function addToStatus(offset: number, amount: number): void {
  writeStatus(offset, (readRegister((statusStart() + offset) | 0) + amount) | 0);
}
