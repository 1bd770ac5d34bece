// Topological order, strong components and a spanning tree.
class Digraph {
  readonly edges: number[][];
  constructor(
    readonly size: number,
    pairs: [number, number][] = [],
  ) {
    this.edges = Array.from({ length: size }, () => []);
    for (const [from, to] of pairs) this.edges[from].push(to);
  }
  order(): number[] | null {
    const incoming = new Array(this.size).fill(0);
    this.edges.flat().forEach((to) => incoming[to]++);
    const queue = [...incoming.keys()].filter((node) => !incoming[node]);
    const sorted = [];
    while (queue.length) {
      const node = queue.shift()!;
      sorted.push(node);
      for (const to of this.edges[node]) if (--incoming[to] === 0) queue.push(to);
    }
    return sorted.length === this.size ? sorted : null;
  }
  components(): number[][] {
    const index: (number | undefined)[] = new Array(this.size);
    const low: number[] = [],
      stack: number[] = [],
      found: number[][] = [];
    let counter = 0;
    const visit = (node: number) => {
      index[node] = low[node] = counter++;
      stack.push(node);
      for (const to of this.edges[node]) {
        if (index[to] === undefined) {
          visit(to);
          low[node] = Math.min(low[node], low[to]);
        } else if (stack.includes(to)) low[node] = Math.min(low[node], index[to]!);
      }
      if (low[node] === index[node]) found.push(stack.splice(stack.indexOf(node)));
    };
    for (let node = this.size; node--;) if (index[node] === undefined) visit(node);
    return found;
  }
}
function spanningTree(size: number, edges: { a: number; b: number; cost: number }[]) {
  const parent = Int32Array.from({ length: size }, (_, i) => i);
  const find = (x: number): number => (parent[x] === x ? x : (parent[x] = find(parent[x])));
  return [...edges]
    .sort((p, q) => p.cost - q.cost)
    .filter(({ a, b }) => {
      const [rootA, rootB] = [find(a), find(b)];
      parent[rootA] = rootB;
      return rootA !== rootB;
    });
}
console.log(
  new Digraph(6, [
    [5, 2],
    [5, 0],
    [4, 0],
    [4, 1],
    [2, 3],
    [3, 1],
  ]).order(),
);
const cyclic = new Digraph(8, [
  [0, 1],
  [1, 2],
  [2, 0],
  [3, 1],
  [3, 4],
  [4, 3],
  [4, 5],
  [5, 6],
  [6, 5],
  [7, 6],
]);
console.log(cyclic.order(), cyclic.components());
const links = [];
for (let a = 0; a < 7; a++)
  for (let b = a + 1; b < 7; b++) links.push({ a, b, cost: ((a * 7 + b * 13) % 10) + 0.5 });
console.log(
  spanningTree(7, links)
    .map(({ a, b, cost }) => `${a}-${b}:${cost}`)
    .join(" "),
);
export {};
