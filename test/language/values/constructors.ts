// Every value has a constructor, which is the global of that name.
class Coin {}
const values = [{}, [1], 1, "a", true, new Coin(), new Map(), new RangeError()];
const constructors: unknown[] = [Object, Array, Number, String, Boolean, Coin, Map, RangeError];
console.log(values.map((value) => value.constructor.name).join());
console.log(values.every((value, index) => value.constructor === constructors[index]));
console.log(Array.call(null, 2).length, String.call(null, 5));

const { isInteger, MAX_SAFE_INTEGER } = Number;
const { fromCharCode } = String;
console.log(isInteger(1), MAX_SAFE_INTEGER, fromCharCode(65));
