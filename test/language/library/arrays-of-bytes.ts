// Long arrays of booleans and of small integers take a byte an element, and meet arrays that take more.
const show = (list: readonly unknown[]): void => console.log(list.length, list.map(String).join());

function exercise<T>(make: (index: number) => T): void {
  const list: T[] = [];
  for (let i = 0; i < 37; i++) list.push(make(i));
  show(list.slice(3, 30));
  show(list.concat(list.slice(1, 12)));
  list.unshift(make(40), make(41), make(42));
  list.shift();
  list.splice(5, 3, make(7));
  show(list.copyWithin(2, 9, 28).copyWithin(11, 1, 20));
  show(list.fill(make(3), 7, 29).toReversed());
  delete list[4];
  list.length = 45;
  show(list.reverse());
  show(list.fill(make(8), 2, 4).fill(make(9), 0, 43));
  console.log(list[44], list[45], list[0], list.indexOf(make(9), 5), 43 in list);

  const sparse = new Array<T>(21);
  sparse[13] = make(13);
  sparse[0] = make(0);
  console.log(sparse[13], sparse[12], sparse[0], sparse[21], Object.keys(sparse));
}
exercise((index) => index % 3 === 0);
exercise((index) => (index * 37) & 255);
exercise((index) => ((index * 37) << 24) >> 24);
exercise((index) => index * 1000);
exercise((index) => `#${index}`);

const table = (): number[] => [1, 0, 255, 3, 0, 0, 7, 9, 1, 1, 0, 2, 200, 0, 0, 4, 4, 4, 0, 1, 2];
const signed = [-128, 127, 0, -1, 5, 5, 5, -7, 3, 2, 1];
for (const round of [0, 1]) {
  const copy = table();
  copy[20 - round] = 99;
  signed[round] = -round - 1;
  show([...copy, ...signed, 0.5]);
}

const seen = new Map<number, boolean>();
for (let i = 0; i < 20; i++) seen.set(i, i % 2 === 0);
seen.delete(3);
show([...seen].flat());

export {};
