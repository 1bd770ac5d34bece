const source = [1, -1, 300, 2.5, 3.5, 2 ** 32 + 5, NaN];
console.log(new Int8Array(source), new Uint8Array(source), new Uint8ClampedArray(source));
console.log(new Int16Array(source), new Uint16Array(source), new Int32Array(source), new Uint32Array(source));
console.log(new Float32Array([0.1]), new Float64Array(source).sort(), new Float64Array(3).fill(0.1, 1));

const words = Int32Array.from([5, 3, 9, 1], (n) => n * 2);
console.log(
  words.map((n) => n + 1),
  words.filter((n) => n > 5),
  words.toSorted(),
  words.toSorted((a, b) => b - a),
);
console.log(
  words.slice(1, -1),
  words.with(0, 7),
  words.toReversed(),
  words.at(-1),
  words.indexOf(18),
  words.join("+"),
);
console.log(
  words.reduce((a, b) => a + b),
  words.findLast((n) => n > 9),
  [...words.entries()],
  Array.from(words),
  Uint8Array.of(1, 2),
);

const bytes = new Uint8Array(words.buffer, 4, 8);
bytes.fill(255, 1, 7);
console.log(
  words,
  bytes.byteOffset,
  bytes.byteLength,
  bytes.buffer === words.buffer,
  words.BYTES_PER_ELEMENT,
  Float64Array.BYTES_PER_ELEMENT,
);

const halves = new Uint16Array(9).fill(0x1234, 1, 8);
halves.set([1, 2, 3], 2);
halves.subarray(5).set(halves.subarray(2, 5));
console.log(halves.copyWithin(1, 0, 4), halves.reverse(), new Int8Array(new Set([1, 2])), new Int8Array(0));
halves.set(new Uint8Array(halves.buffer, 0, 6));
console.log(halves, halves.buffer.slice(2, 6), ArrayBuffer.isView(halves), ArrayBuffer.isView([]));

const view = new DataView(new ArrayBuffer(16), 1);
view.setFloat64(0, Math.PI);
view.setFloat32(8, 1.5, true);
view.setInt16(12, -2);
console.log(
  view.getFloat64(0),
  view.getFloat64(0, true),
  view.getUint32(1),
  view.getInt32(1, true),
  view.getFloat32(8, true),
);
console.log(
  view.getInt8(12),
  view.getUint8(13),
  view.getUint16(12, true),
  view.getInt16(12),
  view.byteLength,
  view.byteOffset,
);

for (const attempt of [
  () => view.getInt32(12),
  () => new Int32Array(-1),
  () => words.set([1, 2], 3),
  () => new Int32Array(words.buffer, 1),
]) {
  try {
    attempt();
  } catch (error) {
    console.log(error instanceof RangeError);
  }
}
