const base = { x: 1, y: 2, tag: "base" };
const moved = { ...base, y: 2.5, z: 3 };
base.x = 100;
console.log(moved, { tag: "first", ...(base as Partial<typeof base>) });
const optional = (wanted: boolean) => ({ a: 1, ...(wanted && { b: 2 }), ...(wanted ? null : { c: 3 }) });
console.log(optional(true), optional(false));
const counter = { count: 0 };
const next = () => ++counter.count;
console.log(
  { ...counter, after: next() },
  { before: next(), ...counter },
  { ...counter, after: counter.count++ },
);
class Named {
  name = "n";
  method(): void {}
}
console.log({
  ...new Named(),
  ...{
    get computed() {
      return 7;
    },
  },
});
