// Programs of any size, each large in one way. `size` is the largest that the tests build.
const times = (count: number, make: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => make(index)).join("\n");

const unit = (index: number): string => `class Item${index} {
  constructor(readonly weight: number) {}
  score(bonus: number): number {
    return this.weight * ${(index % 7) + 1} + bonus;
  }
}
function step${index}(seed: number): number {
  const items: Item${index}[] = [];
  for (let i = 0; i < 3; i++) {
    items.push(new Item${index}(seed + i));
  }
  let sum = 0;
  for (const item of items) {
    if (item.weight % 2 === 0) sum += item.score(${index});
    else sum -= 1;
  }
  return sum % 1000;
}
total = step${index}(total);
`;

export const largePrograms: Record<string, { size: number; source(size: number): string }> = {
  "fields of a class": {
    size: 2000,
    source: (size) => `class Wide {
${times(size, (i) => `  f${i} = ${i % 3 === 0 ? i + 0.5 : i};`)}
  sum(): number {
    let sum = 0;
${times(size, (i) => `    sum += this.f${i};`)}
    return sum;
  }
}
const all = [new Wide(), new Wide()];
all[1].f${size - 1} += 7;
for (const wide of all) console.log(wide.sum());`,
  },
  "statements of a function": {
    size: 5000,
    source: (size) => `function long(a: number, values: number[]): number {
  let b = 1;
${times(size / 4, (i) => `  const t${i} = (a * 31 + ${i}) % 1009;\n  if (t${i} > 500) b = (b + t${i}) | 0;\n  values[${i % 4}] += t${i};\n  a = t${i} ^ b;`)}
  return a + b + values[0];
}
for (const seed of [1, 2]) console.log(long(seed, [0, 0, 0, 0]));`,
  },
  "cases and ifs of a function": {
    size: 2000,
    source: (size) => `function decide(op: number, a: number): number {
  let b = a;
  switch (op) {
${times(size, (i) => `    case ${i}: b = (b * ${(i % 13) + 2} + ${i}) % 1000; break;`)}
  }
${times(size, (i) => `  if (a === ${i}) b += a % ${(i % 17) + 1};`)}
  return b;
}
let sum = 0;
for (let i = 0; i < ${size}; i++) sum += decide(i, (i * 7) % ${size});
console.log(sum);`,
  },
  "stores that fill a table": {
    size: 300,
    source: (size) => `const table: Record<string, { cost: number; tags: Set<string> }> = {};
${times(size, (i) => `table.k${i} = { cost: ${i}, tags: new Set(["a", "b${i % 5}"]) };`)}
table.k3 = table.k${size - 1};
table["k${size - 2}"] = table.k4;
const keys = Object.keys(table).filter((key) => table[key].tags.has("b4"));
console.log(keys.join(), table.k3.cost, table.k${size - 2}.cost, table.none, "k${size - 3}" in table);`,
  },
  "elements of an array literal": {
    size: 100_000,
    source: (size) => `const table = [${times(size, (i) => `${((i * 7919) % 10007) - 5000},`)}];
console.log(table.length, table.reduce((sum, value) => sum + value, 0));`,
  },
  "lines of a program": {
    size: 20_000,
    source: (size) => `let total = 1;\n${times(size / 20, unit)}\nconsole.log(total);`,
  },
};
