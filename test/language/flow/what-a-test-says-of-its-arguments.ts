// A caller learns from a function's answer only what holds on every way to that answer.
const isInside = (x: number, y: number): boolean => x >= 0 && y >= 0 && x < 8 && y < 8;
const isOutside = (x: number): boolean => x < 0 || x >= 8;
const isInsideOrWild = (x: number, isWild: boolean): boolean => isWild || isInside(x, 0);
function isSmallOnceHalved(x: number): boolean {
  x /= 2 ** 30;
  return x < 8;
}
const isShort = (x: number, limit = 8): boolean => x < limit;
const isAnyBelow = (limit: number, ...values: number[]): boolean => values[0] < limit || limit < 0;

class Narrow {
  holds(x: number): boolean {
    if (x > 7) return false;
    return x >= 0;
  }
}
class Wide {
  holds(_: number): boolean {
    return true;
  }
}

for (const x of [-(2 ** 40), -1, -0, 0, 7, 7.5, 8, 2 ** 32 + 1, NaN]) {
  const seen: unknown[] = [];
  if (isInside(x, 1)) seen.push(x + 1);
  else seen.push(x - 1);
  if (!isOutside(x)) seen.push(x * 2);
  if (isInsideOrWild(x, x > 100)) seen.push(x + 2);
  if (isSmallOnceHalved(x)) seen.push(x + 3);
  if (isShort(x) || isShort(x, 2 ** 33)) seen.push(x + 4);
  if (isAnyBelow(5, 1, x)) seen.push(x + 5);
  for (const area of [new Narrow(), new Wide()]) if (area.holds(x)) seen.push(x + 6);
  console.log(seen.join());
}

// Rounded numbers are added and indexed by as words, unless they are too large or NaN.
const tiles = Array.from({ length: 64 }, (_, index) => index);
for (const x of [2.5, -0.5, 2 ** 31 + 0.5, -(2 ** 33), NaN, Infinity])
  console.log(tiles[Math.floor(x) * 8 + 1], (Math.floor(x) + 1) & 15, Math.floor(x) - 1 < 2);

// Two views of one buffer see each other's stores, where two arrays of their own do not.
const [own, other, whole] = [new Int32Array(4), new Int32Array(4), new Int32Array(4)];
const [part, twin] = [whole.subarray(1), new Uint8Array(other.buffer)];
for (let i = 1; i < 4; i++) {
  own[i] = whole[i] = other[i] = i;
  part[i - 1] = twin[4 * i] = 9;
  console.log(own[i], whole[i], other[i]);
}

export {};
