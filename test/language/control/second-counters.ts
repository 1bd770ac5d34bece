// An index that moves beside a loop's counter may leave its array at either end, or wrap round and come back.
const bytes = Uint8Array.from({ length: 24 }, (_, i) => i * 7 + 1);

function forwards(at: number, count: number): number {
  let sum = 0;
  for (let i = 0; i < count; i++, at = (at + 1) | 0) sum = (sum * 3 + (bytes[at] ?? 1000)) | 0;
  return sum;
}

function backwards(at: number, count: number): number {
  let sum = 0;
  for (let i = count; i > 0; i--, at = (at - 3) | 0) sum = (sum * 3 + (bytes[at + 1] ?? 1000)) | 0;
  return sum;
}

function strided(at: number, count: number, stride: number): number {
  let sum = 0;
  for (let i = count; i >= 1; i--, at = (at + stride) | 0) sum = (sum * 3 + (bytes[20 - at] ?? 1000)) | 0;
  return sum;
}

for (const start of [-1, 0, 5, 20, 22, 23, 24]) {
  for (const count of [0, 1, 2, 5, 8, 9, 24, 25]) {
    const strides = [0, 1, 4, 2 ** 30].map((stride) => strided(start, count, stride));
    console.log(forwards(start, count), backwards(start, count), strides.join());
  }
}
