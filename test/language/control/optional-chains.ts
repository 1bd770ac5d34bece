interface Tree {
  left?: Tree | null;
  values?: number[];
  name: string;
  visit?(depth: number): string;
}
const tree: Tree = {
  name: "root",
  left: { name: "leaf", left: null, values: [4] },
  visit(depth) {
    return this.name + depth;
  },
};
let evaluated = 0;
console.log(
  tree.left?.name,
  tree.left?.left?.name.length,
  tree.left?.values?.[0],
  tree.values?.[evaluated++],
);
console.log(
  tree.visit?.(1),
  tree.left?.visit?.(evaluated++),
  tree.left?.left?.values!.map((x) => x).length,
  evaluated,
);
console.log(tree.left?.name.concat(tree.left.left?.name ?? "!").length, (tree.left?.left ?? tree).name);

// Brackets end a chain, but keep its receiver.
const bracketed = {
  size: 3,
  measure(): number {
    return this.size;
  },
};
// eslint-disable-next-line no-unsafe-optional-chaining
console.log((bracketed?.measure)(), bracketed?.measure?.());
