// Where this board keeps its peripherals. Drivers name a register by its offset from there, which is its
// address in BCM2835 ARM Peripherals less 0x7e000000.

import { readRegister, writeRegister } from "../core/intrinsics.ts";
import { isCortex } from "./cpu.ts";

let base = 0;

export function detectBoard(): void {
  base = isCortex() ? 0x3f00_0000 : 0x2000_0000;
}

/** What the datasheet calls 0x7e000000: it is 0x20000000 on a Pi Zero or 1, and 0x3f000000 on a Pi 2 or 3. */
export function peripheralBase(): number {
  return base;
}

export function readDevice(offset: number): number {
  return readRegister((base + offset) | 0);
}

export function writeDevice(offset: number, value: number): void {
  writeRegister((base + offset) | 0, value);
}

/** An address in RAM as the GPU must be told it, and back. */
export function toBusAddress(address: number): number {
  return address | (isCortex() ? 0xc000_0000 : 0x4000_0000);
}

export function fromBusAddress(address: number): number {
  return address & 0x3fff_ffff;
}
