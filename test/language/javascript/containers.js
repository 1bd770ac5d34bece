// Each use of a container class is analysed on its own, and they still meet where the program mixes them.
class Stack {
  constructor() {
    this.items = [];
  }
  put(item) {
    this.items[this.items.length] = item;
    return this;
  }
}
class Link {
  constructor(item, next) {
    this.item = item;
    this.next = next;
  }
}
class Chain {
  constructor() {
    this.first = null;
  }
  put(item) {
    this.first = new Link(item, this.first);
    return this;
  }
  find(item) {
    for (let link = this.first; link; link = link.next) if (link.item === item) return link.item;
    return null;
  }
}
class Pile extends Stack {}

const [numbers, names, nested] = [new Stack(), new Pile(), new Stack()];
const chain = new Chain().put("a");
let count = 2 ** 30 - 3;
for (let i = 0; i < 5; i++) {
  numbers.put((count += 1)).put(-0 * i);
  names.put(`n${i}`);
  nested.put(i % 2 ? numbers : names);
  chain.put(count).put(i);
}
console.log(
  numbers.items.join(),
  names.items.join(),
  nested.items.map(({ items }) => items[1]),
);
console.log(names instanceof Stack, numbers instanceof Pile, nested.items[0] === names);
for (const wanted of [3, 2 ** 30 + 1, 7]) {
  const found = chain.find(wanted);
  if (typeof found === "number") console.log(found, names.items[found], found + 1 > 2 ** 30);
}
