// A function's length counts its parameters up to the first with a default, or the rest.
const three = (a: number, b: number, c: number) => a + b + c;
const defaulted = (a: number, b = 1, c?: number) => a + b + (c ?? 0);
const open = (a: number, ...others: number[]) => a + others.length;
console.log([three, defaulted, open].map((each) => each.length).join());
console.log(three.bind(null).length, three.bind(null, 1).length, open.bind(null, 1, 2).length);

class Point {
  constructor(readonly x: number) {}
}
class Pixel extends Point {}
console.log(Point.length, Pixel.length);
