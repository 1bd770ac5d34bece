// Named and computed access see the same keys, in Node's order.
interface Options {
  a?: number;
  b?: string;
  c?: boolean;
}
const made = [0, 1].map((order) => {
  const options: Options = {};
  if (order) {
    options.b = "b";
    options.a = 1;
  } else {
    options.a = 0.5;
    options.c = true;
  }
  return options;
});
console.log(
  made,
  made.map((options) => ({ c: false, ...options, z: 1 })),
  { ...made[0], ...made[1] },
);
delete made[1].b;
made[1].b = "again";
console.log(Object.keys(made[1]), "c" in made[1]);
const table: Record<string, number> = { one: 1 };
for (const key of ["two", "3", "one", "toString"]) table[key] = key.length;
table.four = 4;
console.log(table, table.two, table.five ?? "none", { ...table });
const maybe = (give: boolean) => ({ base: 1, ...(give ? { extra: 2.5 } : null), ...(give && { base: 3 }) });
console.log(maybe(true).extra, maybe(false).extra, maybe(true).base, "extra" in maybe(false));
const counted = {
  reads: 0,
  get value() {
    return ++this.reads;
  },
};
const snapshot = { ...counted };
console.log(snapshot.value, snapshot.value, counted.value);
function tagged() {}
tagged.calls = 0;
tagged.calls++;
console.log(tagged.calls, tagged.name);
export {};
