// The build attributes of an ARM object: "Addenda to, and Errata in, the ABI for the Arm Architecture", section 3.

import { SHT_ARM_ATTRIBUTES } from "./format.ts";
import type { ElfFile } from "./read.ts";

const TAG = {
  cpuRawName: 4,
  cpuName: 5,
  fpArchitecture: 10,
  numberModel: 23,
  vfpArguments: 28,
  compatibility: 32,
};
/** The format's letter, a length, "aeabi", the tag for the whole file and another length. */
const HEADER_SIZE = 16;

function numericAttributes(bytes: Uint8Array): Map<number, number> {
  const attributes = new Map<number, number>();
  let offset = HEADER_SIZE;
  // No tag or value that matters here needs a second byte.
  while (offset < bytes.length) {
    const tag = bytes[offset++];
    const isText =
      tag === TAG.cpuRawName || tag === TAG.cpuName || (tag > TAG.compatibility && tag % 2 === 1);
    if (!isText) attributes.set(tag, bytes[offset++]);
    if (isText || tag === TAG.compatibility) offset = bytes.indexOf(0, offset) + 1 || bytes.length;
  }
  return attributes;
}

/** Whether compiled code in it uses floating point, but would look for such arguments in integer registers. */
export function passesFloatsInIntegerRegisters({ sections, symbols }: ElfFile): boolean {
  const section = sections.find(({ type }) => type === SHT_ARM_ATTRIBUTES);
  const attributes = numericAttributes(section?.bytes ?? new Uint8Array());
  if (!attributes.get(TAG.numberModel) || attributes.get(TAG.vfpArguments)) return false;
  return (
    attributes.has(TAG.fpArchitecture) || symbols.some(({ name }) => /^__aeabi_([df]|\w+2[df]$)/.test(name))
  );
}
