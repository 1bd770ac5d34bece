// Long runs of words are aligned first, so try each place in a cache line, with lengths around where that starts.
const words = new Int32Array(400);
const source = Int32Array.from({ length: 400 }, (_, i) => i * 7 + 1);
const hashOf = (values: Int32Array) => values.reduce((hash, value) => (Math.imul(hash, 31) + value) | 0, 0);

for (const length of [127, 128, 129, 135, 159, 160, 167, 191, 300]) {
  const hashes: number[] = [];
  for (let start = 0; start < 8; start++) {
    words.fill(length + start, start, start + length);
    hashes.push(hashOf(words));
    words.set(source.subarray(3, 3 + length), start + 1);
    hashes.push(hashOf(words));
    words.copyWithin(start, start + 2, start + 2 + length);
    hashes.push(hashOf(words));
  }
  console.log(length, hashes.join(" "));
}
