const token = {};
const mixed = new Map<unknown, number>();
[1, "1", 1.5, NaN, -0, true, null, undefined, token, 2 ** 40].forEach((key, i) => mixed.set(key, i));
console.log(
  mixed.get(NaN),
  mixed.get(0),
  mixed.get(3 / 2),
  mixed.get(String(1)),
  mixed.get({}),
  mixed.get(token),
  mixed,
);

const ages = new Map([
  ["ann", 1],
  ["bo", 2],
  ["cy", 3],
]);
console.log(ages.delete("ann"), ages.delete("ann"), ages.set("ann", 4).set("bo", 5).size, ages.has("cy"));
ages.forEach((age, name, map) => console.log(name, age, map === ages));
console.log([...ages.keys()], [...ages.values()], [...ages.entries()], new Map(ages), ages.keys().next());

// An iterator sees additions, skips deletions, and survives the table being rebuilt or cleared.
const numbers = new Set(Array.from({ length: 100 }, (_, i) => i));
const seen: number[] = [];
for (const n of numbers) {
  seen.push(n);
  if (n === 10) for (let i = 0; i < 95; i++) numbers.delete(i);
  if (n === 96) for (let i = 200; i < 203; i++) numbers.add(i);
  if (n === 201) (numbers.clear(), numbers.add(-1));
}
console.log(seen.join(), numbers);

const finished = numbers.values();
console.log(finished.next(), finished.next(), numbers.add(5).size, finished.next());

const cache = new Map<number, string>();
for (let i = 0; i < 500; i++) {
  const key = (i * i) % 37;
  cache.delete(key);
  cache.set(key, `v${i}`);
  if (cache.size > 8) cache.delete(cache.keys().next().value!);
}
console.log(cache, new Set("hello"), [...new Set([1, 2]).entries()]);
