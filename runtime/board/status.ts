// Writes the status block that status-layout.ts describes.

import { writeRegister } from "../core/intrinsics.ts";
import { statusStart } from "./cpu.ts";

export function writeStatus(offset: number, value: number): void {
  writeRegister((statusStart() + offset) | 0, value);
}
