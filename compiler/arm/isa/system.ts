// Encodings of branches, status registers, coprocessors and hints.
import { type Encoding, form, named, number, refuse, register } from "./fields.ts";
import { encodeImmediate } from "./immediates.ts";
import type { Operand } from "./instruction.ts";

function branch(base: number): Encoding {
  return form(1, ([target]) => {
    if (target.kind !== "target") refuse("expected a label");
    const offset = target.distance - 8;
    if (offset % 4 !== 0 || offset < -(2 ** 25) || offset >= 2 ** 25) refuse(`cannot reach ${target.label}`);
    return base | ((offset >> 2) & 0xffffff);
  });
}

/** The bits for a word such as `cxsf`, where each letter of `alphabet` stands for one bit from bit 0 up. */
function letters(word: string, alphabet: string): number {
  return [...word].reduce((bits, letter) => bits | (1 << alphabet.indexOf(letter)), 0);
}

function match(operand: Operand, pattern: RegExp, expected: string): string[] {
  return (operand.kind === "name" ? pattern.exec(operand.name) : null) ?? refuse(`expected ${expected}`);
}

function writeStatus([status, source]: readonly Operand[]): number {
  const [, which, fields = "cf"] = match(status, /^([cs])psr(?:_([cxsf]+))?$/, "cpsr or spsr");
  const word = 0x0120f000 | (which === "s" ? 1 << 22 : 0) | (letters(fields, "cxsf") << 16);
  if (source.kind !== "immediate") return word | register(source);
  const field = encodeImmediate(source.value);
  if (field < 0) refuse(`${source.value} is not a byte rotated by an even amount`);
  return word | (1 << 25) | field;
}

function changeState(base: number): Encoding {
  const bits: Encoding["bits"] = (operands) => {
    const masks = letters(match(operands[0], /^[aif]+$/, "some of the letters a, i and f")[0], "fia") << 6;
    return base | masks | (operands.length > 1 ? (1 << 17) | number(operands[1], 0, 31) : 0);
  };
  return { arity: [1, 2], bits, unconditional: true };
}

const coprocessor = (operand: Operand): number => Number(match(operand, /^p(1[0-5]|\d)$/, "p0 to p15")[1]);
const controlRegister = (operand: Operand): number =>
  Number(match(operand, /^cr?(1[0-5]|\d)$/, "c0 to c15")[1]);

function coprocessorMove(base: number): Encoding {
  const bits: Encoding["bits"] = ([unit, first, value, major, minor, ...second]) =>
    base |
    (number(first, 0, 7) << 21) |
    (controlRegister(major) << 16) |
    (register(value) << 12) |
    (coprocessor(unit) << 8) |
    (second.length > 0 ? number(second[0], 0, 7) << 5 : 0) |
    controlRegister(minor);
  return { arity: [5, 6], bits };
}

function barrier(base: number): Encoding {
  const bits: Encoding["bits"] = (option) =>
    base | (option.length > 0 ? named(option[0], { sy: 15, st: 14, ish: 11 }) : 15);
  return { arity: [0, 1], bits, unconditional: true, armv7: true };
}

function breakpoint(base: number): Encoding {
  const bits: Encoding["bits"] = (operands) => {
    const code = operands.length > 0 ? number(operands[0], 0, 0xffff) : 0;
    return base | ((code >> 4) << 8) | (code & 15);
  };
  return { arity: [0, 1], bits, unconditional: true };
}

export const systemEncodings: Record<string, Encoding> = {
  b: branch(0x0a000000),
  bl: branch(0x0b000000),
  bx: form(1, ([target]) => 0x012fff10 | register(target)),
  blx: form(1, ([target]) => 0x012fff30 | register(target)),
  svc: form(1, ([code]) => 0x0f000000 | number(code, 0, 0xffffff)),
  udf: breakpoint(0xe7f000f0),
  bkpt: breakpoint(0xe1200070),
  mrs: form(
    2,
    ([to, from]) => 0x010f0000 | named(from, { cpsr: 0, apsr: 0, spsr: 1 << 22 }) | (register(to) << 12),
  ),
  msr: form(2, writeStatus),
  cps: form(1, ([mode]) => 0xf1020000 | number(mode, 0, 31), { unconditional: true }),
  cpsie: changeState(0xf1080000),
  cpsid: changeState(0xf10c0000),
  mcr: coprocessorMove(0x0e000010),
  mrc: coprocessorMove(0x0e100010),
  nop: form(0, () => 0x0320f000),
  wfe: form(0, () => 0x0320f002),
  wfi: form(0, () => 0x0320f003),
  sev: form(0, () => 0x0320f004),
  dsb: barrier(0xf57ff040),
  dmb: barrier(0xf57ff050),
  isb: barrier(0xf57ff060),
};
