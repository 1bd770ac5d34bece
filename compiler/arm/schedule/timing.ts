// How long instructions take. Both kinds of core issue in order, and stall until an instruction's operands are ready.
//
// ARMv6 code is timed for the ARM1176 (its manual, chapters 16 and 21). Its latencies are the longer, so the same
// order suits a Cortex. ARMv7 code is timed for the Cortex-A7, as gcc's machine description has it.
import type { Line } from "../finish/code.ts";
import type { Cpu } from "../isa/index.ts";
import { visitRegisters } from "../select/machine.ts";

/** In cycles from its start: when the next instruction may start, and when one that uses its result may. */
export type Timing = readonly [issue: number, latency: number];

const SIMPLE: Timing = [1, 1];

// prettier-ignore
const TIMINGS: readonly (readonly [mnemonics: RegExp, Record<Cpu, Timing>])[] = [
  [/^v?ld/,                   { armv6: [1, 3],  armv7: [1, 2] }],
  [/^(mul|ml[as])$/,          { armv6: [2, 4],  armv7: [1, 3] }],
  [/^([su]mull|smmul)$/,      { armv6: [3, 5],  armv7: [2, 4] }],
  [/^[su]div$/,               { armv6: [5, 5],  armv7: [5, 5] }],
  [/^(vmov|vmrs)$/,           { armv6: [1, 3],  armv7: [1, 2] }],
  [/^v(mov|neg|abs|cmp)\./,   { armv6: [1, 4],  armv7: [1, 3] }],
  [/^v(add|sub|cvt)\./,       { armv6: [1, 7],  armv7: [1, 4] }],
  [/^vmul\./,                 { armv6: [2, 8],  armv7: [4, 7] }],
  [/^vn?ml[as]\./,            { armv6: [2, 9],  armv7: [4, 11] }],
  [/^v(div|sqrt)\./,          { armv6: [1, 32], armv7: [1, 32] }],
];

const byMnemonic = new Map<string, Record<Cpu, Timing> | undefined>();

export function timingOf({ mnemonic }: Line, cpu: Cpu): Timing {
  if (!byMnemonic.has(mnemonic))
    byMnemonic.set(mnemonic, TIMINGS.find(([names]) => names.test(mnemonic))?.[1]);
  return byMnemonic.get(mnemonic)?.[cpu] ?? SIMPLE;
}

/** The ARM1176 needs addresses, shifted operands and factors a cycle before its other operands. */
export function earlyOperands({ mnemonic, operands }: Line, cpu: Cpu): number[] {
  const early: number[] = [];
  if (cpu !== "armv6") return early;
  const takesAllEarly = /^(mul|mla|[su]mull|smmul|ls[lr]|asr|ror|v?(ld|st)m.*)$/.test(mnemonic);
  for (const operand of operands) {
    if (operand.kind === "memory" || operand.kind === "shifted" || (takesAllEarly && operand.kind === "core"))
      visitRegisters(operand, (register) => early.push(register));
  }
  return early;
}
