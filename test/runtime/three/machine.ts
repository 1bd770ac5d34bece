// Stand-ins that let the renderer run under Node. Memory is the arrays whose addresses have been asked for, and an
// access outside them is an error.
export const oneCopy = () => {};
export const unlikely = () => {};
export const truncate = (value: number) => Math.min(Math.max(value, -(2 ** 31)), 2 ** 31 - 1) | 0;

/** Each array has a megabyte of addresses. They are reused in the end, when its test is long over. */
const arrays: Int32Array[] = [];
const slots = new WeakMap<Int32Array, number>();
let slotsTaken = 0;

export function addressOfWords(words: Int32Array): number {
  if (arrays[slots.get(words)!] !== words) slots.set(words, slotsTaken++ % 2048);
  arrays[slots.get(words)!] = words;
  return slots.get(words)! << 20;
}

export function load32(address: number): number {
  const word = arrays[address >> 20][(address & 0xfffff) / 4];
  if (word === undefined) throw new Error(`0x${address.toString(16)} is outside its array`);
  return word;
}

export function store32(address: number, value: number): void {
  load32(address);
  arrays[address >> 20][(address & 0xfffff) / 4] = value;
}

/** What paint.s does. The hashes of the caves game's frames check the real one. */
export function paintRun(
  brush: number,
  row: number,
  left: number,
  count: number,
  place: number,
  step: number,
  haze: number,
) {
  const words = arrays[brush >> 20];
  const [toDepths, wrap, pitch, texels] = [words[8], words[12], words[13] >> 16, words[14]];
  if (!(count > 0)) throw new Error("A run is empty");
  for (let column = left; column < left + count; column++, place += step) {
    const at = (word: number) =>
      (words[word] + Math.imul(words[word + 4], row) + Math.imul(words[word + 9], column)) | 0;
    const [u, v] = [(place >> 8) & wrap & 255, (place >>> 24) & (wrap >> 16)];
    const texel = load32(texels + 4 * (v * pitch + u));
    const red = Math.imul(texel, at(1) >>> 24) >>> 24;
    const green = (((texel >> 8) & 255) * at(2)) >> 16;
    const blue = ((texel & 255) * (at(1) & 0xffff)) >> 16;
    const pixel = words[3] + words[7] * row + 4 * column;
    store32(pixel, haze + (red << 16) + (green << 8) + blue);
    store32(pixel + toDepths, at(0));
  }
}
