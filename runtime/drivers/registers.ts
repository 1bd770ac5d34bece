// Register access for programs that bring their own drivers. Nothing here is checked.

import { readRegister as read, writeRegister as write } from "../core/intrinsics.ts";

/** Reads a 32-bit register, as a number from 0 to 0xffffffff. Each call is one access, in order, and unchecked. */
export function readRegister(address: number): number {
  return read(address) >>> 0;
}

/** Writes a 32-bit register. Each call is one access, in order, and unchecked. */
export function writeRegister(address: number, value: number): void {
  write(address, value);
}
