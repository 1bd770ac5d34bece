const codes: Record<string, number> = {
  a: 1,
  b: 2,
  c: 3,
  d: 4,
  e: 5,
  f: 6,
  g: 7,
  h: 8,
  i: 9,
  j: 10,
  k: 11,
  l: 12,
  m: 13,
  n: 14,
  o: 15,
  p: 16,
  q: 17,
  r: 18,
  s: 19,
  t: 20,
  u: 21,
  v: 22,
  w: 23,
  x: 24,
  y: 25,
  z: 26,
  0: 27,
  1: 28,
  " ": 0,
  ".": 0.5,
  ",": -1,
  "?": 30,
  "!": 31,
};
console.log([..."hi, 10!"].map((key) => codes[key]).join(), codes.q, codes[1], "z" in codes, "Z" in codes);
console.log(Object.keys(codes).join(""), { ...codes }.y);
const { a, b, ...others } = codes;
console.log(a + b, Object.keys(others).length);
const handlers: Record<string, (value: number) => number> = { double: (n) => n * 2, half: (n) => n / 2 };
handlers["add" + 1] = (n) => n + 1;
console.log(["double", "add1", "half", "none"].reduce((value, name) => handlers[name]?.(value) ?? value, 2));
class Machine {
  total = 0;
  up(): void {
    this.total++;
  }
  down(): void {
    this.total -= 0.5;
  }
}
const machine = new Machine();
for (const name of ["up", "up", "down"] as const) machine[name]();
const call = <T>(object: T, name: string) => (object as Record<string, () => void>)[name]();
call(machine, "u" + "p");
console.log(machine.total);
