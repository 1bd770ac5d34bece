class Stack<T> {
  private items: T[] = [];
  push(item: T): this {
    this.items.push(item);
    return this;
  }
  swapTop(): this {
    const last = this.items.length - 1;
    [this.items[last], this.items[last - 1]] = [this.items[last - 1], this.items[last]];
    return this;
  }
  map<U>(change: (item: T) => U): Stack<U> {
    return this.items.reduce((stack, item) => stack.push(change(item)), new Stack<U>());
  }
  toString(): string {
    return this.items.map(String).join();
  }
}
const numbers = new Stack<number>().push(1).push(2.5).swapTop();
console.log(`${numbers} ${numbers.map((n) => ({ n })).map(({ n }) => `<${n}>`)}`);
console.log(`${new Stack<string | undefined>().push("a").push(undefined).swapTop()}`);
class Tally<K> extends Map<K, number> {
  bump(key: K): this {
    return this.set(key, (this.get(key) ?? 0) + 1);
  }
}
for (const [key, count] of new Tally<string>().bump("a").bump("b").bump("a")) console.log(key, count);
