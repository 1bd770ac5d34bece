// Long arithmetic on arrays of digits, lowest first.
type Big = number[];
const BASE = 1e7;
function fromNumber(n: number): Big {
  const digits: Big = [];
  do {
    digits.push(n % BASE);
    n = Math.floor(n / BASE);
  } while (n > 0);
  return digits;
}
function trim(a: Big): Big {
  while (a.length > 1 && a[a.length - 1] === 0) a.pop();
  return a;
}
function add(a: Big, b: Big): Big {
  const sum: Big = [];
  let carry = 0;
  for (let i = 0; i < a.length || i < b.length || carry; i++) {
    const digit = (a[i] || 0) + (b[i] || 0) + carry;
    sum[i] = digit % BASE;
    carry = digit >= BASE ? 1 : 0;
  }
  return sum;
}
function multiply(a: Big, b: Big): Big {
  const product: Big = Array(a.length + b.length).fill(0);
  a.forEach((x, i) => {
    let carry = 0;
    for (let j = 0; j < b.length || carry > 0; j++) {
      const total = product[i + j] + x * (b[j] ?? 0) + carry;
      product[i + j] = total % BASE;
      carry = Math.floor(total / BASE);
    }
  });
  return trim(product);
}
function divide(a: Big, by: number): [Big, number] {
  const quotient: Big = new Array(a.length);
  let rest = 0;
  for (let i = a.length - 1; i >= 0; i--) {
    const part = rest * BASE + a[i];
    quotient[i] = Math.trunc(part / by);
    rest = part % by;
  }
  return [trim(quotient), rest];
}
const show = (a: Big) =>
  [...a]
    .reverse()
    .map((digit, i) => (i ? `${digit}`.padStart(7, "0") : digit))
    .join("");
function power(base: Big, exponent: number): Big {
  if (exponent === 0) return [1];
  const half = power(multiply(base, base), exponent >> 1);
  return exponent & 1 ? multiply(half, base) : half;
}
let factorial = fromNumber(1);
for (let n = 2; n <= 60; n++) factorial = multiply(factorial, fromNumber(n));
console.log(show(factorial));
let [previous, current] = [fromNumber(0), fromNumber(1)];
for (let n = 1; n < 300; n++) [previous, current] = [current, add(previous, current)];
console.log(show(current));
const [quotient, rest] = divide(power(fromNumber(2), 200), 1234567);
console.log(show(quotient), rest);
console.log(
  show(power([2], 1000))
    .split("")
    .map(Number)
    .reduce((a, b) => a + b),
);
export {};
