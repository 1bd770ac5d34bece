console.log([10, 9, 1, -1, 2.5].sort(), ["b", undefined, "a", "B", ""].sort(), [true, false].sort());

let seed = 1;
const random = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
for (const length of [0, 1, 2, 7, 63, 64, 65, 300]) {
  const items = Array.from({ length }, (_, id) => ({ id, rank: random(10) }));
  items.sort((a, b) => a.rank - b.rank);
  console.log(items.reduce((hash, { id }) => (hash * 31 + id) % 1_000_003, 0));
}

// A comparator that never gives 0 leaves ties where Node does.
const players = ["ann 2", "bo 1", "cy 2", "di 1", "ed 3", "flo 2"];
console.log(players.sort((a, b) => (a.at(-1)! > b.at(-1)! ? 1 : -1)));

const kept = [3, 2, 1];
try {
  kept.sort(() => {
    throw new Error("no order");
  });
} catch {
  console.log(kept);
}
