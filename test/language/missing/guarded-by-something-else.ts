const weights = [1.5, 2.5];
function describe(isThere: boolean, weight: number): string {
  if (!isThere) return "none";
  return weight.toFixed(1);
}
for (let i = 0; i < 3; i++) console.log(describe(i < weights.length, weights[i]));

class Stack {
  private readonly items: number[] = [];
  get size(): number {
    return this.items.length;
  }
  push(item: number): void {
    this.items.push(item);
  }
  top(): number {
    return this.items[this.items.length - 1];
  }
}
const stack = new Stack();
const peeked = stack.top();
if (stack.size > 0) console.log(peeked + 1);
stack.push(4);
console.log(stack.top() * 2);

class Reader {
  private position = 0;
  private letter: string;
  constructor(private readonly text: string) {
    this.letter = text[0];
  }
  private take(): string {
    const taken = this.letter.toUpperCase();
    this.letter = this.text[++this.position];
    return taken;
  }
  readAll(): string {
    let all = "";
    while (this.position < this.text.length) all += this.take();
    return all;
  }
}
console.log(new Reader("ab").readAll());

const countdown = {
  [Symbol.iterator]() {
    let index = 0;
    return { next: () => ({ value: weights[index++], done: index > weights.length }) };
  },
};
for (const weight of countdown) console.log(weight * 2);
console.log(countdown[Symbol.iterator]().next().value + 1);

// These are only printed.
console.log([1, 2, 3].map((n, i) => [n, weights[i]]));
console.log([weights[1], weights[2]].join("|"));
