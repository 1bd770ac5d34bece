// Math.random: Doty-Humphrey's "small fast counting" generator, seeded from the board's hardware.
import { fromWords } from "../../core/intrinsics.ts";
import { hardwareRandom } from "../../drivers/random.ts";

let a = hardwareRandom() | 0;
let b = hardwareRandom() | 0;
let c = hardwareRandom() | 0;
let counter = 1;

function nextWord(): number {
  const word = (a + b + counter) | 0;
  counter = (counter + 1) | 0;
  a = b ^ (b >>> 9);
  b = (c + (c << 3)) | 0;
  c = (((c << 21) | (c >>> 11)) + word) | 0;
  return word;
}

export function random(): number {
  // 52 random bits under the exponent of 1. The clamps change nothing, but prove the range to the compiler.
  const value = fromWords(0x3ff0_0000 | (nextWord() >>> 12), nextWord()) - 1;
  return value > 0 && value <= 0.9999999999999999 ? value : 0;
}
