// A parameter that counts as a function calls itself is kept as an integer only while it is sure to be one.
function climb(height: number, left: number): number {
  return left === 0 ? height : climb(height + 16, left - 1);
}
console.log(climb(2 ** 31 - 100, 50), climb(0.5, 3), climb(-(2 ** 31), 0));

function sink(level: number, left: number): number {
  return left === 0 ? level : sink(level - 1, left - 1);
}
console.log(sink(-(2 ** 31) + 2, 10));

function jump(place: number, left: number): number {
  if (left === 0) return place;
  return left % 2 === 0 ? jump(place + 1, left - 1) : jump(place * 1000, left - 1);
}
console.log(jump(1, 12));

// An index is small once it has found an element, but not if it has only been tried.
const tiles = [0, 1, 0];
const bytes = new Uint8Array(2);
for (let at = 1; at < 1e12; at *= -1000) {
  bytes[at] = 1;
  console.log(tiles[at] === 1 ? at : at + 1, tiles[at] !== undefined, tiles[at] ? -at : at);
}
