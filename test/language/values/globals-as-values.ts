const N = Number;
const S = String;
const O = Object;
console.log(N("1.5"), N(), N.isInteger(2), N.MAX_SAFE_INTEGER, N.parseFloat("2x"), N === Number);
console.log(S(12), S(), S.fromCharCode(72, 105), S.name, "".constructor === S, (1).constructor === N);
console.log(
  O.keys({ a: 1 }),
  O(),
  new Object(),
  {}.constructor === O,
  Object.is(new Object(N), N),
  O(S) === S,
);

const readers = { number: Number, text: String, flag: Boolean };
console.log(readers.number("3"), readers.text(3), readers.flag(""), readers.number.isNaN(NaN));
console.log(["1", "x"].map(Number), [1, null].map(String), Number.call(null, "4"), String.apply(null, [5]));
const { isFinite: isFiniteNumber } = Number;
console.log(isFiniteNumber("1"), typeof N, typeof O);

const buffer = new ArrayBuffer(1);
const objects = [buffer, new DataView(buffer), [1].keys(), new Map().keys(), new Set().values(), Math];
console.log([...objects, ""[Symbol.iterator](), (function* () {})(), new Map(), {}].join());
console.log(new DataView(buffer));

const isA = (value: unknown, type: new () => unknown): boolean => value instanceof type;
for (const value of [[], {}, new Map(), 1])
  console.log(isA(value, Array), isA(value, Object), isA(value, Map));
