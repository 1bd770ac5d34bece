// Every mnemonic, with every shape of operands that it takes, against GNU as and objdump.
import { describe, expect, it } from "vitest";
import {
  CONDITIONS,
  EncodingError,
  MNEMONICS,
  SHIFTS,
  core,
  double,
  encode,
  immediate,
  needsArmv7,
  parseMnemonic,
  print,
  single,
} from "../../../compiler/arm/isa/index.ts";
import { assembleWithGnu, disassembleWithGnu } from "./gnu.ts";
import { Random } from "./random-wasm.ts";

const random = new Random("encodings");
const name = (...names) => ({ kind: "name", name: random.pick(names) });
const from = (first, count) => random.list(count, (index) => first + index);

/** Each letter makes an operand. `r` gives a register that the instruction has not used yet. */
const OPERANDS = {
  r: (r) => core(r()),
  E: () => core(10),
  O: () => core(11),
  "!": (r) => ({ ...core(r()), writeBack: true }),
  s: () => single(random.below(32)),
  d: () => double(random.below(random.pick([16, 32]))),
  n: () => immediate(1 + random.below(7)),
  z: () => immediate(0),
  i: () => immediate(random.pick([0, 255, 0x3fc, 0xff000000, 0xf000000f, -1, -256, 0xffff])),
  f: () => immediate(random.pick([1, -2, 0.5, 31, 0.125, -1.9375])),
  h: (r) => ({
    kind: "shifted",
    number: r(),
    shift: random.pick(SHIFTS),
    by: immediate(random.pick([1, 8, 16, 31])),
  }),
  H: (r) => ({ kind: "shifted", number: r(), shift: random.pick(SHIFTS), by: core(r()) }),
  m: (r) => ({
    kind: "memory",
    base: r(),
    offset: random.pick([
      () => immediate(random.pick([4, -8, 252, -1020, 4095])),
      () => core(r()),
      () => OPERANDS.h(r),
    ])(),
    indexing: random.pick(["offset", "offset", "pre", "post"]),
  }),
  l: (r) => ({ kind: "list", bank: "core", numbers: [r(), r(), r()].sort((a, b) => a - b) }),
  L: () => ({
    kind: "list",
    bank: random.pick(["single", "double"]),
    numbers: from(random.below(20), 1 + random.below(8)),
  }),
  t: () => {
    const distance = 4 * (random.below(60) - 30);
    return { kind: "target", distance, label: `. + ${distance}` };
  },
  p: () => name("p15", "p14"),
  c: () => name("c0", "c7", "c12"),
  a: () => name("i", "if", "aif"),
  P: () => name("cpsr", "spsr"),
  F: () => name("cpsr_c", "spsr_fsxc"),
  V: () => name("fpscr", "fpexc"),
};

const SHAPES = (
  " r t n a an m l L rr ri rh rH rt rm rl !l rL !L rP Fr Fi rV Vr ss dd sd ds sz dz sf df sm dm dt rs sr " +
  "rrr rri rrn rrh rrH rnr rnh sss ddd rrd drr EOm rrrr rrnn pnrccn"
).split(" ");

/** Forms that we encode as written, and that the manual forbids or GNU as turns into others. */
function isOdd({ mnemonic, operands }) {
  const address = operands.find(({ kind }) => kind === "memory");
  return (
    (mnemonic === "pld" && address?.indexing !== "offset") ||
    (/^(ldr|str)d$/.test(mnemonic) && operands.length === 2) ||
    (/^vmov\./.test(mnemonic) && operands[1].kind === "immediate" && Math.abs(operands[1].value) > 31)
  );
}

function samplesOf(mnemonic) {
  return SHAPES.flatMap((shape) =>
    random.list(6, () => {
      const unused = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 14];
      const r = () => unused.splice(random.below(unused.length), 1)[0];
      const operands = [...shape].map((letter) => OPERANDS[letter](r));
      const condition = random.pick(["al", random.pick(CONDITIONS)]);
      const instruction = { mnemonic, condition, setsFlags: random.below(4) === 0, operands };
      try {
        const word = encode(instruction);
        return isOdd(instruction) ? [] : { ...instruction, word };
      } catch (error) {
        if (error instanceof EncodingError) return [];
        throw error;
      }
    }),
  ).flat();
}

function manySamplesOf(mnemonic) {
  const samples = [];
  for (let tries = 0; samples.length < 4 && tries < 10; tries++) samples.push(...samplesOf(mnemonic));
  return samples;
}

describe("encodings", () => {
  const samples = MNEMONICS.flatMap(manySamplesOf);
  const listed = (chosen, words) =>
    chosen.map((sample, index) => `${print(sample)} = ${words[index].toString(16)}`);

  it("has samples of every mnemonic", () => {
    expect([...new Set(samples.map(({ mnemonic }) => mnemonic))]).toEqual(MNEMONICS);
  });

  it.each(["armv6", "armv7"])("agree with GNU as for %s", (cpu) => {
    const chosen = samples.filter((sample) => cpu === "armv7" || !needsArmv7(sample));
    const theirs = assembleWithGnu(chosen.map(print).join("\n"), cpu);
    expect(
      listed(
        chosen,
        chosen.map(({ word }) => word),
      ),
    ).toEqual(listed(chosen, theirs));
  });

  it("are all instructions to objdump", () => {
    const mnemonics = disassembleWithGnu(samples.map(({ word }) => word));
    expect(mnemonics.filter((mnemonic) => /^[a-z]/.test(mnemonic))).toHaveLength(samples.length);
  });

  it("calls ARMv7 only what GNU as refuses for an ARM1176", () => {
    // GNU as overlooks d16 to d31 in a move to or from core registers.
    const newer = samples.filter((sample) => needsArmv7(sample) && sample.mnemonic !== "vmov");
    let refusals = "";
    try {
      assembleWithGnu(newer.map(print).join("\n"), "armv6");
    } catch (error) {
      refusals = error.stderr;
    }
    expect(newer.filter((_, index) => !refusals.includes(`in.s:${index + 2}: Error`)).map(print)).toEqual([]);
  });

  it("reads back the mnemonics that it prints", () => {
    for (const sample of samples) {
      const { mnemonic, condition, setsFlags } = sample;
      expect(parseMnemonic(print(sample).split(" ")[0])).toEqual({ mnemonic, condition, setsFlags });
    }
  });
});
