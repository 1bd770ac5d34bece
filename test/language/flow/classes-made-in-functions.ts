// Each evaluation of a class is a class of its own, though all share one shape.
function make(tag: number) {
  return class Tagged {
    static count = 0;
    id = ++Tagged.count + tag;
    same(other: object) {
      return other.constructor === this.constructor;
    }
  };
}
const classes = [10, 20, 30].map(make);
const objects = classes.flatMap((type) => [new type(), new type()]);
console.log(
  objects.map((object) => object.id),
  classes.map((type) => type.count),
);
console.log(
  objects.map((object) => object instanceof classes[1]),
  objects[0].same(objects[1]),
  objects[0].same(objects[2]),
);
function local(n: number) {
  class Point {
    x = n;
  }
  const point = new Point();
  return point.constructor === Point && point.constructor.name;
}
console.log(local(1), local(2.5));
let escaped: { a: number; b: number[] } | undefined;
function refuse(): number[] {
  throw new Error("no");
}
try {
  class Half {
    static a: number = ((escaped = this), 1);
    static b: number[] = refuse();
  }
  console.log(Half.b);
} catch {
  console.log(escaped?.a, escaped?.b);
}
export {};
