// Merges loads and stores with their neighbours, and with the steps of their pointers.
import { type Memory, type Operand, SP, core, immediate } from "../isa/index.ts";
import { type CodeBlock, type Line, amended, isRealCall, isReturn, mentioned } from "./code.ts";

/** How far ahead to look for the step of a pointer. */
const WINDOW = 12;

const REACH: Partial<Record<string, number>> = {
  ...{ ldr: 4095, str: 4095, ldrb: 4095, strb: 4095 },
  ...{ ldrh: 255, strh: 255, ldrsb: 255, ldrsh: 255 },
};

interface Access {
  readonly register: number;
  readonly base: number;
  readonly offset: number;
}

/** A load or store of a core register at a constant offset. */
function accessOf({ mnemonic, operands: [value, address], literal }: Line): Access | undefined {
  if (!REACH[mnemonic] || literal || value.kind !== "core" || address.kind !== "memory") return undefined;
  if (address.indexing !== "offset" || address.offset.kind !== "immediate") return undefined;
  return { register: value.number, base: address.base, offset: address.offset.value };
}

function addressAt(base: number, offset: number, indexing: Memory["indexing"] = "offset"): Memory {
  return { kind: "memory", base, offset: immediate(offset), indexing };
}

/** A reload straight after a spill, as copied blocks and neighbouring pieces leave, takes the register instead. */
export function forwardSpills(block: CodeBlock): void {
  const { lines } = block;
  for (let index = lines.length - 1; index > 0; index--) {
    const [store, load] = [lines[index - 1], lines[index]];
    if (load.mnemonic !== "ldr" || store.mnemonic !== "str" || store.condition !== "al") continue;
    const [from, to] = [accessOf(store), accessOf(load)];
    if (from?.base !== SP || to?.base !== SP || from.offset !== to.offset) continue;
    if (from.register === to.register) lines.splice(index, 1);
    else
      lines[index] = amended(load, { mnemonic: "mov", operands: [core(to.register), core(from.register)] });
  }
}

/** The constant that an instruction adds to `pointer` in place. */
function stepOf(
  { mnemonic, setsFlags, condition, operands: [to, from, by] }: Line,
  pointer: number,
): number | undefined {
  const isPointer = (operand: Operand): boolean => operand.kind === "core" && operand.number === pointer;
  if ((mnemonic !== "add" && mnemonic !== "sub") || setsFlags || condition !== "al") return undefined;
  if (!isPointer(to) || !isPointer(from) || by.kind !== "immediate") return undefined;
  return mnemonic === "add" ? by.value : -by.value;
}

/** `ldr r0, [r1]` and a later `add r1, r1, #4` become `ldr r0, [r1], #4`; likewise with the step first. */
export function mergeSteps({ lines }: CodeBlock): void {
  for (let index = 0; index < lines.length; index++) {
    const first = lines[index];
    const access = accessOf(first);
    if (!access || first.condition !== "al" || access.register === access.base || access.base === SP)
      continue;
    const { base, offset } = access;
    const isBarrier = (each: Line): boolean =>
      isRealCall(each) || isReturn(each) || mentioned(each).includes(base);
    const merge = (at: number, indexingFor: (step: number) => Memory["indexing"] | undefined): boolean => {
      const step = at === index ? undefined : stepOf(lines[at], base);
      const indexing =
        step !== undefined && Math.abs(step) <= (REACH[first.mnemonic] ?? 0) && indexingFor(step);
      if (!indexing) return false;
      lines[index] = amended(first, { operands: [first.operands[0], addressAt(base, step, indexing)] });
      lines.splice(at, 1);
      return true;
    };
    const later = index + 1 + lines.slice(index + 1, index + WINDOW).findIndex(isBarrier);
    if (merge(later, (step) => (offset === 0 ? "post" : offset === step ? "pre" : undefined))) continue;
    const before = lines
      .slice(Math.max(0, index - WINDOW), index)
      .reverse()
      .findIndex(isBarrier);
    if (offset === 0 && merge(index - 1 - before, () => "pre")) index--;
  }
}

/** The one instruction for a run of accesses to rising addresses in rising registers, if there is one. */
function mergeRun(first: Line, run: readonly Access[]): Line | undefined {
  const [{ base, offset, register }] = run;
  const end = offset + 4 * run.length;
  if (
    run.length === 2 &&
    register % 2 === 0 &&
    register < 12 &&
    run[1].register === register + 1 &&
    Math.abs(offset) < 256
  ) {
    return amended(first, {
      mnemonic: `${first.mnemonic}d`,
      operands: [core(register), core(register + 1), addressAt(base, offset)],
    });
  }
  const mode = offset === 0 ? "" : offset === 4 ? "ib" : end === 0 ? "db" : end === 4 ? "da" : undefined;
  if (mode === undefined) return undefined;
  const list: Operand = { kind: "list", bank: "core", numbers: run.map((each) => each.register) };
  return amended(first, { mnemonic: `${first.mnemonic.slice(0, 2)}m${mode}`, operands: [core(base), list] });
}

/** Neighbouring words move in one `ldrd`, `strd`, `ldm` or `stm`. */
export function mergeWords(block: CodeBlock): void {
  const { lines } = block;
  block.lines = [];
  for (let index = 0; index < lines.length;) {
    const first = lines[index];
    const candidates: Access[] = [];
    for (const next of first.mnemonic === "ldr" || first.mnemonic === "str"
      ? lines.slice(index, index + 8)
      : []) {
      const access =
        next.mnemonic === first.mnemonic &&
        next.condition === first.condition &&
        !next.volatile &&
        accessOf(next);
      if (!access || access.base !== (candidates[0] ?? access).base) break;
      candidates.push(access);
      // Later loads would use the new base.
      if (first.mnemonic === "ldr" && access.register === access.base) break;
    }
    let merged: Line | undefined;
    while (candidates.length > 1 && !merged) {
      const run = candidates.toSorted((a, b) => a.offset - b.offset);
      const isRun = run
        .slice(1)
        .every((each, at) => each.offset === run[at].offset + 4 && each.register > run[at].register);
      merged = isRun ? mergeRun(first, run) : undefined;
      if (!merged) candidates.pop();
    }
    block.lines.push(merged ?? first);
    index += merged ? candidates.length : 1;
  }
}
