// A number that is no index is a property of the array, and leaves its length alone.
const row = [1, 2, 3];
for (let x = -2; x < 2; x++) row[x] = x * 10;
console.log(row.length, row[-1], row[-2] + 1, row[-3], row[0], row.at(-4), row.join());

const heights = [0.5];
for (const at of [1.5, NaN, -0, -Infinity, 2 ** 32 + 0.5, -1e300, 1.5])
  heights[at] = (heights[at] ?? 0) + 0.25;
console.log(heights.length, heights[1.5], heights[NaN], heights[0], heights[2.5], heights[2 ** 32 + 0.5]);
console.log(Object.keys(heights).join(), Object.values(heights).join());
console.log(1.5 in heights, 2.5 in heights, (-1) in row, (-3) in row, row.hasOwnProperty(-2));
for (const key in heights) console.log(key, heights[key]);

delete row[-1];
console.log(row[-1], Object.keys(row).join());
row[-1] = 7;
console.log(Object.entries(row).join(" "), [...row].join(), row.slice()[-1]);

// A sentinel before the first element, read with no test.
const sums: number[] = [];
sums[-1] = 0;
for (let i = 0; i < 5; i++) sums[i] = sums[i - 1] + i;
console.log(sums.join());

// The collector keeps what strays hold.
const names: { name: string }[] = [];
for (let i = 1; i <= 200; i++) names[-i] = { name: "n" + i };
let letters = 0;
for (let i = 1; i <= 200; i++) letters += (names[-i].name + i).length;
console.log(names.length, letters, names[-200].name);

const flags = [true];
flags[-1] = false;
console.log(flags[-1], flags[-2], flags.length);
console.log(9 in new Uint8Array(4), 3 in new Uint8Array(4));
