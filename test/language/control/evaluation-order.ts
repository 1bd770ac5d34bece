const log: string[] = [];
function note<T>(name: string, value: T): T {
  log.push(name);
  return value;
}
const target = [0, 0];
note("array", target)[note("index", 1)] = note("value", 5);
note("object", { f: (a: number, b: number) => a + b }).f(note("first", 1), note("second", 2));
note("array", target)[note("index", 1)] += note("more", 2);
console.log(log.join(), target.join());

let i = 1;
console.log(i + i++ + i, i * (i = 10) + i, [i++, i++, i].join());
const values = [1, 2, 3];
let at = 0;
values[at++] = values[at++] + at;
console.log(values.join(), (at++, at++, at));

const holder = { run: (x: number) => x + 1 };
console.log(holder.run(((holder.run = (x) => x + 100), 1)));
let total = 1;
const bump = () => (total += 10);
total += bump();
console.log(total);
