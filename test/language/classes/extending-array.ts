class Stack<T> extends Array<T> {
  pushes = 0;
  label = "stack " + this.length;

  get top(): T | undefined {
    return this.at(-1);
  }

  override push(...items: T[]): number {
    this.pushes++;
    return super.push(...items);
  }
}

const stack = new Stack<number>();
stack.push(1, 2);
stack.push(3.5);
stack[3] = 4;
console.log(stack.length, stack.top, stack.pushes, stack.label, stack.join());
console.log(stack instanceof Stack, stack instanceof Array, Array.isArray(stack), [1] instanceof Stack);
for (const each of stack) console.log(each);
const [first, ...rest] = stack;
console.log(first, rest, rest instanceof Stack, Object.keys(stack).join());

// The methods that make an array make one of the subclass, but those that copy do not.
const made = [
  stack.map((x) => x * 2),
  stack.filter((x) => x > 1),
  stack.slice(1, 3),
  stack.concat([7], 8),
  stack.flatMap((x) => [x, x]),
  stack.splice(3),
  stack.toReversed(),
  Stack.from([5, 6]),
  Stack.of(9),
  Array.from(stack),
];
for (const each of made) console.log(each.join(), each instanceof Stack && each.label, each.constructor.name);
console.log(
  stack.reduce((sum, x) => sum + x),
  stack.sort((a, b) => b - a) === stack,
  stack.pop(),
);

class Point extends Array<number> {
  constructor(x: number, y: number) {
    super(x, y);
  }

  norm(): number {
    return Math.hypot(this[0], this[1]);
  }
}
console.log(new Point(3, 4).norm(), new Stack(3).length, new Stack("a", "b").top);

const List = Array;
console.log(
  new List(2).length,
  new List(1, 2).join(),
  List.isArray([]),
  [] instanceof List,
  [].constructor === Array,
);
