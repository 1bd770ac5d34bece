const values = [0, -0, 1, -1, 4, -4, 0.4, -0.4];
for (const a of values) {
  console.log(-a, a * 0, a * -1, 0 / a, a % 2, a - a, a + -a, Math.ceil(a), Math.trunc(a), Math.floor(a));
  console.log(Math.min(a, 0), Math.max(a, -0), 1 / a, a === 0, `${a}`, a | 0);
}
for (let i = -2; i <= 2; i++) console.log(i * 0, -i, i % 2, 1 / (i * -3));
