import { copyWords } from "../core/words.ts";
import { addressOfWords } from "../graphics/numbers.ts";

/** A copy of words that the compiler put in the image, for a model's typed arrays to stand on. */
export function embeddedBuffer(address: number, count: number): ArrayBuffer {
  const words = new Int32Array(count);
  copyWords(addressOfWords(words), address, count);
  return words.buffer;
}
