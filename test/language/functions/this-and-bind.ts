function greet(this: { name: string }, greeting: string, mark = "."): string {
  return `${greeting}, ${this.name}${mark}`;
}
const person = {
  name: "Ada",
  greet,
  later() {
    return () => () => this.name;
  },
};
console.log(person.greet("Hi"), greet.call({ name: "Bo" }, "Yo", "!"), greet.apply(person, ["Hey"]));
console.log(greet.bind(person)("Bound"), greet.bind({ name: "Cy" }, "Part")("?"), person.later()()());
const compose =
  <A, B, C>(f: (a: A) => B, g: (b: B) => C) =>
  (a: A) =>
    g(f(a));
console.log(
  compose((n: number) => n / 2, String)(3),
  compose(
    (s: string) => s.length,
    (n) => [n],
  )("four"),
);
function counted(): number {
  return ++counted.calls;
}
counted.calls = 0;
console.log(counted(), counted());
