// alone
// Everything that is still reachable comes through many collections whole.
interface Tree {
  left?: Tree;
  right?: Tree;
  label: string;
}
const grow = (depth: number): Tree =>
  depth === 0 ? { label: "leaf" } : { left: grow(depth - 1), right: grow(depth - 1), label: `n${depth}` };
const weigh = (tree?: Tree): number => (tree ? tree.label.length + weigh(tree.left) + weigh(tree.right) : 0);

const tree = grow(9);
const queue: (number | string)[] = [];
const table = new Map<string, number[]>();
const readers: (() => number)[] = [];
const view = new Int32Array(5000).fill(3).subarray(4000);
const slice = "abcdefghij".repeat(900).slice(8000, 8010);
let text = "";

for (let round = 0; round < 3000; round++) {
  const rubbish = new Array<number>(1 + ((round * 37) % 6000)).fill(round + 0.5);
  queue.push(rubbish[0], `item ${round}`);
  if (round % 3 === 0) queue.shift();
  table.set(`key ${round % 200}`, rubbish.slice(0, 3));
  if (round % 100 === 0) readers.push(() => rubbish.length);
  text += round % 10;
  grow(3);
}
console.log(weigh(tree), queue.length, queue[0], queue.at(-1), queue.join().length, table.get("key 7"));
console.log(
  readers.map((read) => read()).join(),
  view.reduce((a, b) => a + b),
  slice,
  text.slice(-25),
);
