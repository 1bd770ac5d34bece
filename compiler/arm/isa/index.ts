// The instruction set: ARMv6 with VFPv2, and the few ARMv7 additions that we use.
export { MNEMONICS, encode, needsArmv7, parseMnemonic } from "./encode.ts";
export { isImmediate } from "./immediates.ts";
export * from "./instruction.ts";
export { print } from "./print.ts";
