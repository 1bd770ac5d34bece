// Shortest paths with a binary heap of pairs.
class MinHeap<T> {
  private items: [number, T][] = [];
  isEmpty() {
    return this.items.length === 0;
  }
  push(priority: number, item: T) {
    this.items.push([priority, item]);
    let i = this.items.length - 1;
    while (i > 0) {
      const parent = Math.floor((i - 1) / 2);
      if (this.items[parent][0] <= this.items[i][0]) break;
      this.swap(i, parent);
      i = parent;
    }
  }
  pop(): [number, T] | undefined {
    const top = this.items[0];
    const last = this.items.pop();
    if (this.items.length > 0 && last) {
      this.items[0] = last;
      let i = 0;
      for (;;) {
        const left = this.items[2 * i + 1],
          right = this.items[2 * i + 2];
        let least = i;
        if (left && left[0] < this.items[least][0]) least = 2 * i + 1;
        if (2 * i + 2 < this.items.length && right[0] < this.items[least][0]) least = 2 * i + 2;
        if (least === i) break;
        this.swap(i, least);
        i = least;
      }
    }
    return top;
  }
  private swap(a: number, b: number) {
    [this.items[a], this.items[b]] = [this.items[b], this.items[a]];
  }
}
type Graph = Record<string, Record<string, number>>;
function shortest(graph: Graph, source: string) {
  const distance: Record<string, number> = {};
  const previous: Record<string, string | null> = { [source]: null };
  for (const town in graph) distance[town] = town === source ? 0 : Infinity;
  const heap = new MinHeap<string>();
  heap.push(0, source);
  let next;
  while ((next = heap.pop())) {
    const [cost, town] = next;
    if (cost > distance[town]) continue;
    for (const [neighbour, length] of Object.entries(graph[town])) {
      if (cost + length < distance[neighbour]) {
        distance[neighbour] = cost + length;
        previous[neighbour] = town;
        heap.push(cost + length, neighbour);
      }
    }
  }
  return { distance, previous };
}
const roads: Graph = {
  A: { B: 7, C: 9, F: 14 },
  B: { A: 7, C: 10, D: 15 },
  C: { A: 9, B: 10, D: 11.5, F: 2 },
  D: { B: 15, C: 11.5, E: 6 },
  E: { D: 6, F: 9 },
  F: { A: 14, C: 2, E: 9 },
  G: {},
};
const { distance, previous } = shortest(roads, "A");
console.log(distance);
for (const town of Object.keys(roads)) {
  const path: string[] = [];
  for (let at: string | null = town; at; at = previous[at]) path.unshift(at);
  console.log(path.join(" -> "), isFinite(distance[town]) ? distance[town] : "unreachable");
}
export {};
