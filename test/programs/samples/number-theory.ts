// Small puzzles about whole numbers, written with var and loose habits.
function sieve(limit: number) {
  var composite: boolean[] = [];
  var primes = [];
  for (var n = 2; n <= limit; n++) {
    if (composite[n]) continue;
    primes.push(n);
    for (var m = n * n; m <= limit; m += n) composite[m] = true;
  }
  return primes;
}
function factorise(n: number) {
  var factors: { [prime: number]: number } = {};
  for (var p = 2; p * p <= n; p++)
    while (n % p == 0) {
      factors[p] = factors[p] ? factors[p] + 1 : 1;
      n /= p;
    }
  if (n > 1) factors[n] = 1;
  return factors;
}
function powerMod(base: number, exponent: number, modulus: number) {
  var result = 1;
  for (base %= modulus; exponent > 0; exponent = Math.floor(exponent / 2)) {
    if (exponent % 2) result = (result * base) % modulus;
    base = (base * base) % modulus;
  }
  return result;
}
function euclid(a: number, b: number): [number, number, number] {
  if (!b) return [a, 1, 0];
  var [g, x, y] = euclid(b, a % b);
  return [g, y, x - ~~(a / b) * y];
}
var NUMERALS = {
  M: 1000,
  CM: 900,
  D: 500,
  CD: 400,
  C: 100,
  XC: 90,
  L: 50,
  XL: 40,
  X: 10,
  IX: 9,
  V: 5,
  IV: 4,
  I: 1,
};
function roman(n: number) {
  var out = "";
  var key: keyof typeof NUMERALS;
  for (key in NUMERALS) for (; n >= NUMERALS[key]; n -= NUMERALS[key]) out += key;
  return out;
}
function isPalindrome(n: number, radix?: number) {
  var digits = n.toString(radix);
  return digits == digits.split("").reverse().join("");
}
function triple(perimeter: number) {
  search: for (var a = 1; ; a++) {
    for (var b = a; b < perimeter; b++) {
      var c = perimeter - a - b;
      if (c < b) continue search;
      if (a * a + b * b === c * c) break search;
    }
  }
  return { a: a, b: b, c: c! };
}
var primes = sieve(3000);
console.log(primes.length, primes.slice(-3), factorise(600851475143), factorise(75600));
console.log(powerMod(7, 1e15, 94906249), euclid(240, 46), roman(1994), roman(3888), triple(1000));
console.log(
  primes.filter(function (p) {
    return isPalindrome(p) && isPalindrome(p, 2);
  }),
);
export {};
