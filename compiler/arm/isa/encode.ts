// From an instruction to its word, for the code generator and the assembler alike.
import { type Encoding, refuse } from "./fields.ts";
import { CONDITIONS, type Condition, type Instruction } from "./instruction.ts";
import { integerEncodings } from "./integer.ts";
import { systemEncodings } from "./system.ts";
import { transferEncodings } from "./transfers.ts";
import { vfpEncodings } from "./vfp.ts";

const encodings = new Map<string, Encoding>(
  Object.entries({ ...integerEncodings, ...transferEncodings, ...systemEncodings, ...vfpEncodings }),
);

export const MNEMONICS: readonly string[] = [...encodings.keys()];

export function encode({ mnemonic, condition, setsFlags, operands }: Instruction): number {
  const encoding = encodings.get(mnemonic) ?? refuse(`unknown instruction ${mnemonic}`);
  const [fewest, most] = encoding.arity;
  if (operands.length < fewest || operands.length > most) {
    refuse(`${mnemonic} takes ${fewest === most ? most : `${fewest} or ${most}`} operand(s)`);
  }
  if (setsFlags && !encoding.maySetFlags) refuse(`${mnemonic} cannot set the flags`);
  if (encoding.unconditional && condition !== "al") refuse(`${mnemonic} cannot have a condition`);
  const conditionBits = encoding.unconditional ? 0 : CONDITIONS.indexOf(condition) << 28;
  return (encoding.bits(operands) | conditionBits | (setsFlags ? 1 << 20 : 0)) >>> 0;
}

const CONDITION_SUFFIXES: readonly (readonly [string, Condition])[] = [
  ["", "al"],
  ["hs", "cs"],
  ["lo", "cc"],
  ...CONDITIONS.map((condition) => [condition, condition] as const),
];

/** Splits a word such as `subsne` or `vmovgt.f64`. */
export function parseMnemonic(word: string): Omit<Instruction, "operands"> | undefined {
  const [head, ...types] = word.toLowerCase().split(".");
  for (const [suffix, condition] of CONDITION_SUFFIXES) {
    if (!head.endsWith(suffix)) continue;
    const stem = head.slice(0, head.length - suffix.length);
    const mnemonic = [stem, ...types].join(".");
    if (encodings.has(mnemonic)) return { mnemonic, condition, setsFlags: false };
    if (types.length === 0 && stem.endsWith("s") && encodings.get(stem.slice(0, -1))?.maySetFlags) {
      return { mnemonic: stem.slice(0, -1), condition, setsFlags: true };
    }
  }
  return undefined;
}

/** Whether an ARM1176 lacks the instruction. */
export function needsArmv7({ mnemonic, operands }: Instruction): boolean {
  return (
    encodings.get(mnemonic)?.armv7 === true ||
    operands.some(
      (operand) =>
        (operand.kind === "double" && operand.number > 15) ||
        (operand.kind === "list" && operand.bank === "double" && operand.numbers.some((each) => each > 15)) ||
        (operand.kind === "immediate" && mnemonic.startsWith("vmov.")),
    )
  );
}
