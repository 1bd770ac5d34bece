function* range(from: number, to: number, step = 1): Generator<number> {
  for (let value = from; value < to; value += step) yield value;
}
function* pairs(size: number) {
  for (const a of range(0, size)) {
    let b = a;
    while (++b < size) {
      if ((a + b) % 3 === 0) continue;
      yield [a, b];
    }
    yield [a, -1];
  }
}
function* fibonacci() {
  for (let [a, b] = [0, 1]; ; [a, b] = [b, a + b]) yield a;
}
const [zero, one, , two] = fibonacci();
console.log([...range(0, 1, 0.25)], Array.from(pairs(4)).join(" "), zero, one, two);
const [first, second] = [range(0, 2), range(10, 12)];
console.log(first.next(), second.next(), first.next(), first.next(), first.next());
function* readers() {
  let shared = 0;
  for (let i = 0; i < 2; i++) yield () => i + shared++;
}
console.log([...readers()].map((read) => read()));
