const arrays = [
  new Int8Array(1),
  new Uint8Array(1),
  new Uint8ClampedArray(1),
  new Int16Array(1),
  new Uint16Array(1),
];
const wide = [new Int32Array(1), new Uint32Array(1), new Float32Array(1), new Float64Array(1)];
for (const value of [-1, 0.5, 1.5, 2.5, 255.5, 300, 70000, 2 ** 31, -(2 ** 33) - 1, NaN]) {
  const line: number[] = [];
  for (const array of [...arrays, ...wide]) {
    array[0] = value;
    line.push(array[0]);
  }
  console.log(line.join(" "));
}
const bytes = new Uint8Array(2);
bytes[2] = 1;
bytes[-1] = 1;
bytes[0]--;
console.log(bytes[0], bytes[2], bytes[-1] ?? "none", bytes.length, (bytes[1] = 257), bytes[1]);
