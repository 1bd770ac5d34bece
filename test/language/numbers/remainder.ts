const values = [7, -7, 3, -3, 0, 5.5, -0.25, 2147483647, -2147483648, -1, 1e20, Infinity];
for (const a of values) console.log(values.map((b) => a % b).join(" "));
for (let i = -9; i <= 9; i += 3)
  console.log(i % 4, i % -4, i % 7, ((i % 5) + 5) % 5, (i / 2) | 0, Math.floor(i / 4));
