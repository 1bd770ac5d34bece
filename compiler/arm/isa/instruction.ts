// An A32 or VFP instruction, shaped as GNU's unified syntax writes it.

export type Cpu = "armv6" | "armv7";

/** In the order of their encodings, so that each is next to its opposite. */
// prettier-ignore
export const CONDITIONS = [
  "eq", "ne", "cs", "cc", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le", "al",
] as const;
export type Condition = (typeof CONDITIONS)[number];

export function opposite(condition: Condition): Condition {
  return CONDITIONS[CONDITIONS.indexOf(condition) ^ 1];
}

export const SHIFTS = ["lsl", "lsr", "asr", "ror"] as const;
export type Shift = (typeof SHIFTS)[number];

export const IP = 12;
export const SP = 13;
export const LR = 14;
export const PC = 15;

export type Bank = "core" | "single" | "double";

/** `r1`, `s2` or `d3`; with `writeBack`, the `r1!` of a block transfer. */
export interface Register {
  readonly kind: Bank;
  readonly number: number;
  readonly writeBack?: boolean;
}

/** `#4`, or the bare number of a coprocessor operation. For VFP instructions it may be a fraction. */
export interface Immediate {
  readonly kind: "immediate";
  readonly value: number;
}

/** `r1, lsl #2` or `r1, lsl r2`. */
export interface Shifted {
  readonly kind: "shifted";
  readonly number: number;
  readonly shift: Shift;
  readonly by: Immediate | Register;
}

/** `[r0, offset]`, `[r0, offset]!` (pre) or `[r0], offset` (post). `subtract` negates a register offset. */
export interface Memory {
  readonly kind: "memory";
  readonly base: number;
  readonly offset: Immediate | Register | Shifted;
  readonly indexing: "offset" | "pre" | "post";
  readonly subtract?: boolean;
}

/** `{r4, lr}` or `{d8-d9}`, in rising order; `caret` is a trailing `^`. */
export interface RegisterList {
  readonly kind: "list";
  readonly bank: Bank;
  readonly numbers: readonly number[];
  readonly caret?: boolean;
}

/** A branch target or a literal, `distance` bytes from the start of this instruction. */
export interface Target {
  readonly kind: "target";
  readonly distance: number;
  readonly label: string;
}

/** Any other word, in lower case: `cpsr_c`, `fpscr`, `apsr_nzcv`, `p15`, `c7`, `if`, `sy`. */
export interface Name {
  readonly kind: "name";
  readonly name: string;
}

export type Operand = Register | Immediate | Shifted | Memory | RegisterList | Target | Name;

export interface Instruction {
  /** Without the `s` and the condition, but with any types: `add`, `vcvt.f64.s32`. */
  readonly mnemonic: string;
  readonly condition: Condition;
  readonly setsFlags: boolean;
  readonly operands: readonly Operand[];
}

export const core = (number: number): Register => ({ kind: "core", number });
export const single = (number: number): Register => ({ kind: "single", number });
export const double = (number: number): Register => ({ kind: "double", number });
export const immediate = (value: number): Immediate => ({ kind: "immediate", value });

/** The operands do not fit the instruction. */
export class EncodingError extends Error {}
