// The helpers with which JavaScript made classes and copies before it had the syntax.
var root = Function("return this")();
console.log(root === globalThis, root.Math === Math);

function Base() {}
Base.extend = function extend(members) {
  var prototype = new this();
  for (var name in members) prototype[name] = members[name];
  function Class() {}
  Class.prototype = prototype;
  Class.extend = extend;
  return Class;
};
var Walker = Base.extend({ legs: 2 });
var Runner = Walker.extend({ speed: 1.5 });
console.log(new Runner().legs, new Runner().speed, new Walker().speed, new Runner() instanceof Walker);

function clone(value) {
  if (typeof value !== "object" || value.valueOf !== Object.prototype.valueOf) return value;
  if (Array.isArray(value)) return value.map(clone);
  var copy = Object.create(Object.getPrototypeOf(value));
  Object.keys(value).forEach(function (key) {
    var item = clone(value[key]);
    copy[key] = item;
  });
  return copy;
}
var level = { doors: [{ isOpen: false }] };
var saved = clone(level);
level.doors[0].isOpen = true;
console.log(saved);

for (var key of "call toString push".split(" ")) console.log(key, key in clone, key in level, key in []);

try {
  for (var item of level) console.log(item);
} catch (error) {
  console.log(error.name, error.message.endsWith("is not iterable"));
}

// Flow sees which few fields these keys name. If they could name any method of an array, the build would take minutes.
function Chain(items) {
  this.items = items;
}
["map", "filter", "concat"].forEach(function (name) {
  Chain.prototype[name] = function () {
    return new Chain(Array.prototype[name].apply(this.items, arguments));
  };
});
console.log(new Chain([1, 2]).concat([3]).filter((item) => item > 1).items);

var answers = { true: "yes", null: "none", undefined: "unset", 1.5: "half", NaN: "lost", other: 0 };
for (var given of [true, null, undefined, 1.5, NaN]) answers[given] += "!";
console.log(answers);

class Pixels extends Uint8Array {
  set first(value) {
    this[0] = value;
  }
}
var pixels = new Pixels(1);
for (var setting of ["first", "label"]) pixels[setting] = 7;
console.log(pixels[0], pixels.label);
