let count = 0;
const keys = {
  get next(): string {
    return `key${count++}`;
  },
};

class Parts {
  before = 0;
  [keys.next] = 1;
  after?: number;
  [keys.next](): number {
    return this.before + 10;
  }
  static [keys.next] = "static";
  [keys.next] = () => 2;
}
class MoreParts extends Parts {}

// Each name was worked out once, when the class was made.
const parts = new MoreParts() as any;
console.log(new Parts(), parts, count, Object.entries(Parts));
const name = `key${count - 3}`;
console.log(parts[name](), parts.key1(), name in parts, parts[name].name, Object.hasOwn(parts, name));

const withMethod = (method: string) =>
  class {
    [method](): string {
      return method;
    }
  };
for (const method of ["walk", "run"]) {
  const made = new (withMethod(method))() as Record<string, () => string>;
  console.log(made[method](), "walk" in made, made["run"]?.());
}
