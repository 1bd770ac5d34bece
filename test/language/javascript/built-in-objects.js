// What JavaScript does with the library's own objects, beyond what TypeScript's types allow.
// alone
function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name);
  }
}

// Wrappers.
const [number, text, flag] = [new Number(1.5), Object("ab"), new Boolean(false)];
console.log(number, text, flag, Object(Symbol("s")), typeof number, number + 1, number.toFixed(2), !!flag);
console.log(text.length, text[1], text.toUpperCase(), [...text], Object.keys(text), text == "ab");
console.log(number instanceof Number, Object.getPrototypeOf(text) === String.prototype, Object(1) === 1);
console.log(
  JSON.stringify([number, text, flag]),
  Object.prototype.toString.call(flag),
  structuredClone(number),
);
attempt(() => (text[0] = "x"));
attempt(() => Boolean.prototype.valueOf.call(number));
class Metres extends Number {
  unit = "m";
}
class Plain extends Object {
  own = 1;
}
console.log(new Metres(3) * 2, new Metres(3).unit, new Plain(5));

// Objects that are only like arrays.
const { push, pop, shift, unshift, splice, sort, reverse, fill, copyWithin, concat, flat } = Array.prototype;
const like = { 0: "c", 2: "a", length: "3" };
console.log(push.call(like, "d", "b"), pop.call(like), unshift.call(like, "e"), shift.call(like), like);
console.log(splice.call(like, 1, 2, "x"), sort.call(like), reverse.call(like), flat.call(like));
console.log(copyWithin.call(like, 0, 2), fill.call(like, 0, -1), concat.call(like, [1]), push.call(true, 1));

// Arrays that take no more.
const sealed = Object.seal([3, 1, 2]);
const closed = Object.preventExtensions([1, 2]);
sealed[0] = 4;
console.log(sealed.sort(), sealed.reverse(), Object.isSealed(sealed), Object.isFrozen(sealed));
for (const list of [sealed, closed]) {
  attempt(() => list.push(1));
  attempt(() => (list[list.length] = 1));
  attempt(() => (list[-1] = 1));
  attempt(() => (list.name = 1));
  attempt(() => list.pop());
  attempt(() => (list.length = 0));
  attempt(() => list.unshift(1));
  console.log(list, Object.isExtensible(list));
}

attempt(() => Object.freeze([]).pop());
attempt(() => Object.assign([], { constructor: null }).slice());
console.log(Array.prototype.toSpliced.call({ length: 2 ** 53, 0: "a" }, 1, 2 ** 53, "b"));

// The library's members, by a computed key.
const queue = [1];
for (const isFirst of [true, false]) queue[isFirst ? "unshift" : "push"](2);
const counts = {};
for (const word of ["the", "constructor", "the", "valueOf"]) counts[word] = (counts[word] ?? 0) + 1;
const bytes = new Uint8Array(2);
for (const key of ["label", "1"]) bytes[key] = 7;
for (const key of ["label", "byteLength"]) console.log(bytes[key]);
console.log(queue, counts, bytes, Object.keys(bytes));

// Accessors whose names are computed.
let [name, stored] = ["size", 0];
const box = {
  get [name + 1]() {
    return stored;
  },
  set [name + 1](value) {
    stored = value * 2;
  },
};
class Crate {
  get [name]() {
    return 5;
  }
  static set [name](value) {
    stored = value;
  }
}
box.size1 = 4;
console.log(box.size1, box, new Crate().size, Object.keys(Crate.prototype), (Crate.size = 1), stored);

const noisyKey = { toString: () => (console.log("key"), "k") };
const { [noisyKey]: taken, ...others } = { [noisyKey]: console.log("value") ?? 1, other: 2 };
console.log(
  taken,
  others,
  "a\ud800".toWellFormed(),
  Math.max("3"),
  Array.prototype.indexOf.call({ length: false }, 1),
);
attempt(() => Map.prototype.has.call(new Set(), 1));
attempt(() => new DataView(new ArrayBuffer(1)).setInt8(-1, noisyKey));

const error = new Error("gone");
console.log(delete error.stack, error.stack, Object.hasOwn(error, "stack"));
console.log([1234.5, null, { toString: () => "x" }].toLocaleString(), `${Math.max}`, `${attempt.bind()}`);
console.log(String(attempt).startsWith("function attempt(action)"), /^class\b/.test(Crate));
attempt(() => neverDeclared);
