const values = [
  0,
  -0,
  7,
  -2147483648,
  4294967296,
  0.1,
  0.1 + 0.2,
  1 / 3,
  -1234.5678,
  2.5,
  1.005,
  1e21,
  123456789e12,
  1e-7,
  0.000001,
];
for (const value of [...values, Number.MAX_VALUE, 2 ** 53, NaN, -Infinity]) {
  console.log(
    value,
    `${value}`,
    value.toFixed(),
    value.toFixed(2),
    value.toPrecision(3),
    value.toExponential(),
    value.toExponential(1),
  );
}
for (const value of values) console.log(value.toString(2), value.toString(16), value.toString(36));
console.log(Number.MIN_VALUE, Number("4.9e-324"), Number("2.2250738585072011e-308"), (0.1).toFixed(30));

for (const text of [
  "",
  " 12 ",
  "12px",
  "-0",
  "+.5e1",
  "1e",
  "0x1F",
  "-0x1F",
  "0b11",
  "1_0",
  "-Infinity",
  "9007199254740993",
  "1e400",
  ".",
]) {
  console.log(Number(text), parseFloat(text), parseInt(text), parseInt(text, 16));
}
console.log(Number(true), Number(null), Number(undefined), Number([]), Number([7]), Number({}), Number());
console.log(
  Number.isInteger(5),
  Number.isInteger(5.5),
  Number.isSafeInteger(2 ** 53),
  Number.isNaN("x"),
  Number.isFinite(1 / 0),
);
console.log(
  isNaN(NaN),
  isFinite(3),
  Number.EPSILON,
  Number.MIN_SAFE_INTEGER,
  Number.parseFloat("3.5"),
  true.toString(),
);

for (const attempt of [() => (1).toFixed(101), () => (1).toPrecision(0), () => (1).toString(1)]) {
  try {
    attempt();
  } catch (error) {
    console.log((error as Error).name);
  }
}
