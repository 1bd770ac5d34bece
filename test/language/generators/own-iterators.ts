function countdown(from: number): Iterable<number> {
  return {
    [Symbol.iterator]() {
      let left = from;
      return {
        next: () => (left > 0 ? { value: left--, done: false } : { value: undefined, done: true }),
        return() {
          console.log("closed at", left);
          return { value: undefined, done: true };
        },
      };
    },
  };
}
for (const value of countdown(2)) console.log(value);
for (const value of countdown(5)) if (value === 4) break;
const [first] = countdown(3);
console.log(first, [...countdown(3)], Math.max(...countdown(4)), new Set(countdown(2)).size);
const iterator = [1, 2][Symbol.iterator]();
console.log(iterator.next(), [...iterator], Symbol.iterator in iterator);
