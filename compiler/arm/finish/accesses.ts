// Merges loads and stores with their neighbours, and with the steps of their pointers.
import { type Memory, type Operand, SP, core, immediate } from "../isa/index.ts";
import { type CodeBlock, type Line, amended, isRealCall, isReturn, mentioned, written } from "./code.ts";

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

function addressAt(base: number, offset: number): Memory {
  return { kind: "memory", base, offset: immediate(offset), indexing: "offset" };
}

/** What an instruction adds to `pointer` in place. */
function stepOf(
  { mnemonic, setsFlags, condition, operands }: Line,
  pointer: number,
): Memory["offset"] | undefined {
  const isPointer = (operand: Operand): boolean => operand.kind === "core" && operand.number === pointer;
  if ((mnemonic !== "add" && mnemonic !== "sub") || setsFlags || condition !== "al") return undefined;
  const [to, from, by] = isPointer(operands[2]) ? [operands[0], operands[2], operands[1]] : operands;
  if (!isPointer(to) || !isPointer(from)) return undefined;
  if (by.kind === "immediate") return immediate(mnemonic === "add" ? by.value : -by.value);
  return by.kind === "core" && mnemonic === "add" && !isPointer(by) ? by : undefined;
}

/** An access at `offset` from a pointer and a later step of that pointer, in one instruction. */
function stepping(access: Line, base: number, offset: number, step: Memory["offset"]): Line | undefined {
  const {
    mnemonic,
    operands: [value],
  } = access;
  const amount = step.kind === "immediate" ? step.value : undefined;
  if (value.kind === "double") {
    const operands: Operand[] = [
      { ...core(base), writeBack: true },
      { kind: "list", bank: "double", numbers: [value.number] },
    ];
    return offset === 0 && amount === 8
      ? amended(access, { mnemonic: `${mnemonic.slice(0, 3)}mia`, operands })
      : undefined;
  }
  if (value.kind !== "core" || value.number === base || Math.abs(amount ?? 0) > (REACH[mnemonic] ?? -1))
    return undefined;
  const indexing = offset === 0 ? "post" : offset === amount ? "pre" : undefined;
  return indexing && amended(access, { operands: [value, { kind: "memory", base, offset: step, indexing }] });
}

/** `ldr r0, [r1]` and a later `add r1, r1, #4` become `ldr r0, [r1], #4`; likewise with the step first. */
export function mergeSteps({ lines }: CodeBlock): void {
  for (let index = 0; index < lines.length; index++) {
    const access = lines[index];
    const address = access.operands.at(1);
    if (address?.kind !== "memory" || address.indexing !== "offset" || address.offset.kind !== "immediate")
      continue;
    const { base, offset } = address;
    if (access.condition !== "al" || access.literal || base === SP) continue;
    const isBarrier = (each: Line): boolean =>
      isRealCall(each) || isReturn(each) || mentioned(each).includes(base);
    const merge = (at: number): boolean => {
      const step = at === index ? undefined : stepOf(lines[at], base);
      if (step === undefined) return false;
      // A step in a register must be the same where it is now taken.
      const passed = lines.slice(index, at);
      if (
        step.kind !== "immediate" &&
        (at < index || passed.some((each) => written(each).includes(step.number)))
      )
        return false;
      const reached = at < index && step.kind === "immediate" ? offset.value + step.value : offset.value;
      const merged = stepping(access, base, reached, step);
      if (merged === undefined) return false;
      lines[index] = merged;
      lines.splice(at, 1);
      return true;
    };
    if (merge(index + 1 + lines.slice(index + 1, index + WINDOW).findIndex(isBarrier))) continue;
    const before = lines.slice(Math.max(0, index - WINDOW), index).reverse();
    if (before.some(isBarrier) && merge(index - 1 - before.findIndex(isBarrier))) index--;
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
