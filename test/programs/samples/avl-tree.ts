// A self-balancing search tree, in the style of a data-structures course.
class AvlNode<K, V> {
  left: AvlNode<K, V> | null = null;
  right: AvlNode<K, V> | null = null;
  height = 1;
  constructor(
    public key: K,
    public value: V,
  ) {}
}
class AvlTree<K, V> implements Iterable<[K, V]> {
  private root: AvlNode<K, V> | null = null;
  private count = 0;
  constructor(private readonly compare: (a: K, b: K) => number) {}
  get size() {
    return this.count;
  }
  private height(node: AvlNode<K, V> | null) {
    return node ? node.height : 0;
  }
  private fix(node: AvlNode<K, V>) {
    node.height = 1 + Math.max(this.height(node.left), this.height(node.right));
    return node;
  }
  private rotateRight(y: AvlNode<K, V>) {
    const x = y.left!;
    y.left = x.right;
    x.right = this.fix(y);
    return this.fix(x);
  }
  private rotateLeft(x: AvlNode<K, V>) {
    const y = x.right!;
    x.right = y.left;
    y.left = this.fix(x);
    return this.fix(y);
  }
  private balance(node: AvlNode<K, V>): AvlNode<K, V> {
    const factor = this.height(node.left) - this.height(node.right);
    if (factor > 1) {
      if (this.height(node.left!.left) < this.height(node.left!.right))
        node.left = this.rotateLeft(node.left!);
      return this.rotateRight(node);
    }
    if (factor < -1) {
      if (this.height(node.right!.right) < this.height(node.right!.left))
        node.right = this.rotateRight(node.right!);
      return this.rotateLeft(node);
    }
    return this.fix(node);
  }
  set(key: K, value: V): this {
    const insert = (node: AvlNode<K, V> | null): AvlNode<K, V> => {
      if (!node) {
        this.count++;
        return new AvlNode(key, value);
      }
      const order = this.compare(key, node.key);
      if (order < 0) node.left = insert(node.left);
      else if (order > 0) node.right = insert(node.right);
      else node.value = value;
      return this.balance(node);
    };
    this.root = insert(this.root);
    return this;
  }
  get(key: K): V | undefined {
    let node = this.root;
    while (node) {
      const order = this.compare(key, node.key);
      if (order === 0) return node.value;
      node = order < 0 ? node.left : node.right;
    }
    return undefined;
  }
  *[Symbol.iterator](): Iterator<[K, V]> {
    function* walk(node: AvlNode<K, V> | null): Generator<[K, V]> {
      if (node) {
        yield* walk(node.left);
        yield [node.key, node.value];
        yield* walk(node.right);
      }
    }
    yield* walk(this.root);
  }
  depth() {
    return this.height(this.root);
  }
}
const squares = new AvlTree<number, number>((a, b) => a - b);
for (let i = 0; i < 500; i++) squares.set((i * 37) % 211, i * i);
console.log(squares.size, squares.depth(), squares.get(74), squares.get(999));
const words = new AvlTree<string, string[]>((a, b) => (a < b ? -1 : a > b ? 1 : 0));
for (const word of "the quick brown fox jumps over the lazy dog by the bank".split(" "))
  words.set(word[0], [...(words.get(word[0]) ?? []), word]);
for (const [letter, list] of words) console.log(`${letter}: ${list.join(", ")}`);
console.log([...squares].slice(0, 3));
export {};
