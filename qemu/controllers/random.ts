// The random number generators. QEMU has the older one, but feeds it from a stream on which its other devices may
// draw: in QEMU 10 the SD card does, so a program that saves would get other words than in 7.2.
import { createRequire } from "node:module";
import type { Controller, Watch } from "./controller.ts";

const RNG = 0x10_4000;
const RNG_DATA = 0x08;

const TOTAL_BIT_COUNT = 0x0c;
const FIFO_DATA = 0x20;
const FIFO_COUNT = 0x24;
const FIFO_SIZE = 16;

export interface Words {
  next(): number;
}

/**
 * The words that QEMU 7.2 gives, on which stored goldens depend. It seeds a Mersenne Twister with the two words of its
 * `-seed`, and from that one for the CPU.
 */
export function randomWords(seed: number): Words {
  let engine: Words | undefined;
  const start = (): Words => {
    const { MersenneTwister19937 }: typeof import("random-js") = createRequire(import.meta.url)("random-js");
    const main = MersenneTwister19937.seedWithArray([seed % 2 ** 32, Math.floor(seed / 2 ** 32)]);
    return MersenneTwister19937.seedWithArray([main.next(), main.next()]);
  };
  return { next: () => (engine ??= start()).next() };
}

/** The data register of the generator in a Pi Zero to 3. QEMU answers its others. */
export class Rng implements Controller {
  readonly offset = RNG + RNG_DATA;
  readonly size = 4;
  readonly watches: readonly Watch[] = [{ type: "read", offset: 0, size: 4 }];

  constructor(private readonly words: Words) {}

  read(): number {
    return this.words.next();
  }

  write(): void {}
}

/** A Pi 4's generator. */
export class Rng200 implements Controller {
  readonly offset = RNG;
  readonly size = 0x28;
  private readonly registers = new Map([[TOTAL_BIT_COUNT, 1 << 30]]);

  constructor(private readonly words: Words) {}

  read(register: number): number {
    if (register === FIFO_DATA) return this.words.next();
    const held = this.registers.get(register) ?? 0;
    return register === FIFO_COUNT ? (held & ~0xff) | FIFO_SIZE : held;
  }

  write(register: number, value: number): void {
    if (register !== TOTAL_BIT_COUNT) this.registers.set(register, value);
  }
}
