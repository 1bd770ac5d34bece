// One flat page table of 1 MB sections, in which every address maps to itself.

import { writeRegister } from "../core/intrinsics.ts";
import { peripheralBase } from "./board.ts";
import { enableMmu, guardStart, isCortex, mailboxStart, pageTableStart } from "./cpu.ts";

export const SECTION_SHIFT = 20;
const SECTIONS = 4096;
const PERIPHERAL_SECTIONS = 16;
const CORE_BLOCK_SECTION = 0x400;

const CACHED = 0x0140e; // Normal, write-back; not shareable, which an ARM1176 would leave uncached
const UNCACHED = 0x01412; // Normal, so that writes merge; never executed
const STRONGLY_ORDERED = 0x10412;
const DEVICE = 0x10416;
const UNMAPPED = 0;

/** Call it with the caches still off, so that the table is in RAM when the MMU reads it. */
export function mapMemory(ramEnd: number): void {
  const table = pageTableStart();
  const peripherals = peripheralBase() >> SECTION_SHIFT;
  const ram = ramEnd >> SECTION_SHIFT;
  for (let section = 0; section < SECTIONS; section++) {
    let kind = UNMAPPED;
    if (section < ram) kind = CACHED;
    else if (section < peripherals)
      kind = UNCACHED; // the GPU's RAM, which holds the framebuffer
    else if (section < peripherals + PERIPHERAL_SECTIONS) kind = DEVICE;
    mapSection(table, section, kind);
  }
  if (isCortex()) mapSection(table, CORE_BLOCK_SECTION, DEVICE);
  mapSection(table, mailboxStart() >> SECTION_SHIFT, STRONGLY_ORDERED); // the GPU cannot see our caches
  mapSection(table, guardStart() >> SECTION_SHIFT, UNMAPPED); // a stack overflow faults here
  enableMmu(table);
}

function mapSection(table: number, section: number, kind: number): void {
  writeRegister((table + (section << 2)) | 0, (section << SECTION_SHIFT) | kind);
}
