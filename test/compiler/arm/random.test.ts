import { beforeAll, describe, expect, it } from "vitest";
import { WasmError, compileWasm, listWasm } from "../../../compiler/arm/index.ts";
import { findDifferences, prepare } from "./differential.ts";
import { assembleWithGnu, wordsOf } from "./gnu.ts";
import { CPUS, programOf } from "./harness.ts";
import { Random } from "./random-wasm.ts";

describe("random Wasm", () => {
  let modules;
  beforeAll(() => {
    modules = Array.from({ length: 20 }, (_, seed) => prepare(seed));
  });

  it.each(CPUS)("gives the results that Node gives, on %s", (cpu) => {
    expect(findDifferences(modules, cpu)).toEqual([]);
  });

  // For armv6, GNU as is told of an ARM1176, and so refuses any instruction that it lacks.
  it.each(CPUS)("has a listing from which GNU as makes the same code, for %s", (cpu) => {
    for (const { binary } of modules.slice(0, 6)) {
      const code = compileWasm(programOf(binary), { cpu }).sections.filter(({ kind }) => kind === "code");
      const theirs = assembleWithGnu(listWasm(programOf(binary), { cpu }), cpu);
      const ours = code.flatMap(({ bytes, relocations }) => {
        const words = wordsOf(bytes);
        return words.map((word, index) => ({
          word,
          kind: relocations.find(({ offset }) => offset === 4 * index)?.kind,
        }));
      });
      const known = (word, index) => ({ absolute: 0, branch: word >>> 24 })[ours[index]?.kind] ?? word;
      expect(ours.map(({ word }) => word).map(known)).toEqual(theirs.map(known));
    }
  });

  it("is compiled or clearly refused when it is damaged", () => {
    const random = new Random("damage");
    const small = Array.from({ length: 8 }, (_, seed) => prepare(seed, { statements: 1, locals: 2 }).binary);
    let refused = 0;
    for (let turn = 0; turn < 400; turn++) {
      const whole = random.pick(small);
      const binary = whole.slice(0, random.below(8) ? undefined : random.below(whole.length));
      for (let count = 1 + random.below(3); count > 0; count--) {
        binary[random.below(random.pick([300, whole.length]))] = random.pick([
          random.below(256),
          0,
          0x0b,
          0xff,
        ]);
      }
      try {
        compileWasm(programOf(binary), { cpu: "armv6", verify: true });
      } catch (error) {
        expect(error).toBeInstanceOf(WasmError);
        // Node ignores damage to the names, which come last.
        const names = Buffer.from(whole).lastIndexOf("\x04name");
        const isIntact = Buffer.compare(whole.subarray(names), binary.subarray(names)) === 0;
        if (isIntact && WebAssembly.validate(binary))
          expect(error.message).toMatch(/cannot be compiled|intrinsic/);
        refused++;
      }
    }
    expect(refused).toBeGreaterThan(200);
  });
});
