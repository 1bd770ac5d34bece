const source = { a: 1, b: { c: "deep", d: [2, 3] }, e: undefined as number | undefined, f: null };
const {
  a: renamed,
  b: {
    c,
    d: [, last],
  },
  e = renamed + 1,
  f = "unused",
} = source;
console.log(renamed, c, last, e, f);
const { b, e: _, ...rest } = source;
console.log(rest, b === source.b);
const key = ["a"][0] as "a";
const { [key]: picked, ...unpicked } = { a: 1, z: 2 };
console.log(picked, unpicked);
let width = 0;
const size = { height: 0 };
({ width = 3, height: size.height } = { width: undefined, height: 4 });
const area = ({ w = 1, h = w }: { w?: number; h?: number } = {}) => w * h;
const { length } = "four";
console.log(width, size.height, area(), area({ w: 3 }), area({ h: 5 }), length);
for (const {
  id,
  tags: [tag = "none"],
} of [
  { id: 1, tags: ["t"] },
  { id: 2, tags: [] },
])
  console.log(id, tag);
