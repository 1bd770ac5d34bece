import { gnu } from "../../linker/gnu.ts";

const MACHINES = {
  armv6: ["-mcpu=arm1176jzf-s", "-mfpu=vfpv2"],
  armv7: ["-mcpu=cortex-a7", "-mfpu=vfpv4"],
};

export const wordsOf = (bytes) => [...new Uint32Array(Uint8Array.from(bytes).buffer)];

/** The words that GNU as gives for `text`. It refuses what the CPU lacks. */
export function assembleWithGnu(text, cpu) {
  const { out } = gnu("as", [...MACHINES[cpu], "in.s", "-o", "out"], {
    "in.s": `.syntax unified\n${text}\n`,
  });
  return wordsOf(gnu("objcopy", ["-O", "binary", "-j", ".text", "in.o", "out"], { "in.o": out }).out);
}

/** The mnemonic that objdump reads in each word. */
export function disassembleWithGnu(words) {
  const { text } = gnu("objdump", ["-Dz", "-b", "binary", "-m", "armv7", "in"], {
    in: Uint32Array.from(words),
  });
  return [...text.matchAll(/^ *[\da-f]+:\t[\da-f]{8} \t(\S*)/gm)].map((match) => match[1]);
}
