// Huffman coding, with leaves and branches told apart by their keys.
interface Leaf {
  weight: number;
  symbol: string;
}
interface Branch {
  weight: number;
  zero: Tree;
  one: Tree;
}
type Tree = Leaf | Branch;
const isLeaf = (tree: Tree): tree is Leaf => "symbol" in tree;
function frequencies(text: string) {
  const counts: Record<string, number> = {};
  for (const symbol of text) counts[symbol] = (counts[symbol] || 0) + 1;
  return counts;
}
function build(text: string): Tree {
  const forest: Tree[] = Object.entries(frequencies(text)).map(([symbol, weight]) => ({ symbol, weight }));
  while (forest.length > 1) {
    forest.sort((a, b) => a.weight - b.weight);
    const [zero, one] = forest.splice(0, 2);
    forest.push({ weight: zero.weight + one.weight, zero, one });
  }
  return forest[0];
}
function codes(tree: Tree, prefix = "", table = new Map<string, string>()) {
  if (isLeaf(tree)) table.set(tree.symbol, prefix || "0");
  else {
    codes(tree.zero, prefix + 0, table);
    codes(tree.one, prefix + 1, table);
  }
  return table;
}
class BitWriter {
  bytes: number[] = [];
  length = 0;
  write(bits: string) {
    for (const bit of bits) {
      if (this.length % 8 === 0) this.bytes.push(0);
      this.bytes[this.length >> 3] |= +bit << (7 - (this.length++ % 8));
    }
  }
}
function decode(root: Tree, { bytes, length }: BitWriter): string {
  const out: string[] = [];
  let node = root;
  for (let i = 0; i < length; i++) {
    node = (node as Branch)[(bytes[i >> 3] >> (7 - (i & 7))) & 1 ? "one" : "zero"];
    if (isLeaf(node)) {
      out.push(node.symbol);
      node = root;
    }
  }
  return out.join("");
}
const text = "it was 1 of 22 trees, and 333 birds sat in it 🐦🐦";
const tree = build(text);
const table = codes(tree);
const writer = new BitWriter();
for (const symbol of text) writer.write(table.get(symbol)!);
console.log(
  Object.keys(frequencies(text)).join(""),
  writer.length,
  ((100 * writer.bytes.length) / text.length).toFixed(1) + "%",
);
console.log(new Map([...table].slice(0, 4)), decode(tree, writer) === text);
export {};
