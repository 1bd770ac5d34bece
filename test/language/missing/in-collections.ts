const names = ["a", "b"];
const picked = [0, 5].map((index) => names[index]).filter(Boolean);
console.log(picked.map((name) => name.toUpperCase()));
const weights = [1.5];
const copied: number[] = [];
function copyInto(target: number[], index: number): void {
  target.push(weights[index]);
}
copyInto(copied, 0);
copyInto(copied, 1);
for (const weight of copied) console.log(weight === undefined ? "none" : weight * 2);
class Queue<T> {
  private items: T[] = [];
  peek(): T {
    return this.items[0];
  }
}
console.log(new Queue<number>().peek() ?? "empty");
const [command, argument] = "go".split(" ");
const run = (verb: string, noun: string) => (noun ? verb + noun.length : verb);
console.log(run(command, argument));
const limits: Record<string, number> = { low: weights[0], high: weights[1] };
console.log(limits.low + (limits.high ?? 10));
