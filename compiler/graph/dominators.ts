// Block order, dominators and loops, for any of the compiler's control-flow graphs.

/** The blocks that `entry` reaches, each before its successors unless the edge closes a loop. */
export function reversePostorder<B>(entry: B, successorsOf: (block: B) => readonly B[]): B[] {
  const order: B[] = [];
  const seen = new Set<B>([entry]);
  // The last successor is walked first, so that the first comes first in the result.
  const path = [entry];
  const left = [successorsOf(entry).length];
  while (path.length > 0) {
    const top = path.length - 1;
    if (left[top] === 0) {
      order.push(path.pop()!);
      left.pop();
      continue;
    }
    const next = successorsOf(path[top])[--left[top]];
    if (seen.has(next)) continue;
    seen.add(next);
    path.push(next);
    left.push(successorsOf(next).length);
  }
  return order.reverse();
}

/** Cooper, Harvey and Kennedy's algorithm, over blocks in reverse postorder. */
export class Dominators<B> {
  private readonly position = new Map<B, number>();
  private readonly parents: number[];
  private readonly childLists: B[][];
  private readonly firstVisit: number[];
  private readonly sizes: number[];

  constructor(
    readonly order: readonly B[],
    predecessorsOf: (block: B) => readonly B[],
  ) {
    order.forEach((block, index) => this.position.set(block, index));
    const parents = order.map((_, index): number => (index === 0 ? 0 : -1));
    // A walk up the tree ends where one for the same join has been, or a join of a long switch takes quadratic time.
    const walkedFor = order.map(() => 0);
    for (let changed = true, join = 0; changed;) {
      changed = false;
      for (let index = 1; index < order.length; index++) {
        let parent = -1;
        join++;
        for (const predecessor of predecessorsOf(order[index])) {
          let other = this.position.get(predecessor);
          if (other === undefined || parents[other] < 0) continue;
          while (parent >= 0 && other !== parent) {
            if (other < parent) parent = parents[parent];
            else if (walkedFor[other] === join) other = parent;
            else {
              walkedFor[other] = join;
              other = parents[other];
            }
          }
          parent = other;
        }
        changed ||= parents[index] !== parent;
        parents[index] = parent;
      }
    }
    this.parents = parents;
    this.childLists = order.map(() => []);
    this.sizes = order.map(() => 1);
    for (let index = order.length - 1; index > 0; index--) this.sizes[parents[index]] += this.sizes[index];
    // Number the tree in preorder, so that a subtree is a range.
    this.firstVisit = order.map(() => 0);
    const nextFree = order.map(() => 1);
    for (let index = 1; index < order.length; index++) {
      const parent = parents[index];
      this.childLists[parent].push(order[index]);
      this.firstVisit[index] = this.firstVisit[parent] + nextFree[parent];
      nextFree[parent] += this.sizes[index];
    }
  }

  indexOf(block: B): number {
    return this.position.get(block) ?? -1;
  }

  /** The entry is its own parent. */
  parentOf(block: B): B {
    return this.order[this.parents[this.indexOf(block)]];
  }

  childrenOf(block: B): readonly B[] {
    return this.childLists[this.indexOf(block)];
  }

  /** Its place in a walk of the tree, in which all that it dominates follow it. */
  preorderOf(block: B): number {
    return this.firstVisit[this.indexOf(block)];
  }

  dominates(above: B, below: B): boolean {
    const top = this.indexOf(above);
    const distance = this.firstVisit[this.indexOf(below)] - this.firstVisit[top];
    return distance >= 0 && distance < this.sizes[top];
  }
}

/** For each block, the joins at which its dominance ends. A block that has none is left out. */
export function dominanceFrontiers<B>(
  dominators: Dominators<B>,
  predecessorsOf: (block: B) => readonly B[],
): Map<B, B[]> {
  const frontiers = new Map<B, B[]>();
  for (const join of dominators.order.filter((block) => predecessorsOf(block).length > 1)) {
    const dominator = dominators.parentOf(join);
    for (let block of predecessorsOf(join)) {
      for (; block !== dominator; block = dominators.parentOf(block)) {
        const frontier = frontiers.get(block) ?? [];
        if (frontier.at(-1) === join) break;
        frontier.push(join);
        frontiers.set(block, frontier);
      }
    }
  }
  return frontiers;
}
