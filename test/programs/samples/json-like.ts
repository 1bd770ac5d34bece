// Writing, reading, copying and comparing values of any shape.
type Value = null | boolean | number | string | Value[] | { [key: string]: Value };
function stringify(value: Value): string {
  if (typeof value === "string") return `"${value.replaceAll('"', '\\"')}"`;
  if (Array.isArray(value)) return `[${value.map(stringify)}]`;
  if (value && typeof value === "object")
    return `{${Object.keys(value)
      .map((key) => `"${key}":${stringify(value[key])}`)
      .join(",")}}`;
  return String(value);
}
class Reader {
  private at = 0;
  constructor(private text: string) {}
  private eat(word: string): boolean {
    while (this.text[this.at] === " ") this.at++;
    return this.text.startsWith(word, this.at) && !!(this.at += word.length);
  }
  private quoted(): string {
    let out = "";
    for (let c; (c = this.text[this.at++]) !== '"';) out += c === "\\" ? this.text[this.at++] : c;
    return out;
  }
  read(): Value {
    for (const [word, value] of [
      ["null", null],
      ["true", true],
      ["false", false],
    ] as const)
      if (this.eat(word)) return value;
    if (this.eat('"')) return this.quoted();
    if (this.eat("[")) {
      const items: Value[] = [];
      while (!this.eat("]")) {
        items.push(this.read());
        this.eat(",");
      }
      return items;
    }
    if (this.eat("{")) {
      const object: { [key: string]: Value } = {};
      while (this.eat('"')) {
        const key = this.quoted();
        this.eat(":");
        object[key] = this.read();
        this.eat(",");
      }
      this.eat("}");
      return object;
    }
    const start = this.at;
    while (this.at < this.text.length && "+-.e0123456789".includes(this.text[this.at])) this.at++;
    if (start === this.at) throw new Error(`unexpected ${this.text[start]}`);
    return Number(this.text.slice(start, this.at));
  }
}
function equal(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return Object.is(a, b);
  const [left, right] = [a, b] as Record<string, unknown>[];
  return (
    Object.keys(left).length === Object.keys(right).length &&
    Object.keys(left).every((key) => equal(left[key], right[key]))
  );
}
function clone<T>(value: T): T {
  if (Array.isArray(value)) return value.map(clone) as T;
  if (typeof value !== "object" || value === null) return value;
  const copy = {} as T;
  for (const key in value) copy[key] = clone(value[key]);
  return copy;
}
const level = {
  name: 'the "pit"',
  size: [3, 4.5e21],
  dark: false,
  exits: { north: null, 7: "up" },
  items: [{ id: 1 }, { id: 2, tags: [] }],
};
const text = stringify(level as Value);
const back = new Reader(text).read();
const copy = clone(level);
copy.size[0]++;
console.log(text, equal(back, level), equal(copy, level), copy.exits.north);
console.log(back);
export {};
