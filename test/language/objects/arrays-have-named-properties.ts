type Path = number[] & { cost?: number; owner?: { name: string } };

function pathOf(...steps: number[]): Path {
  const path: Path = [steps[0], steps[1]];
  path.cost = steps.length / 4;
  if (steps.length > 2) path.owner = { name: "player " + steps.length };
  return path;
}
const paths = [pathOf(1, 2), pathOf(3, 4, 5), [6] as Path];
for (const path of paths) {
  path.push(9);
  console.log(path.join(), path.cost, path.owner?.name, "owner" in path, Object.keys(path).join());
}

const tagged = Object.assign(["a", "b"], { tag: "letters", size: () => 2 });
console.log(tagged.tag, tagged.size(), tagged.length, tagged.map((each) => each + each).join());
console.log(Object.keys({ ...tagged }).join(), Array.isArray(tagged));
delete paths[1].cost;
console.log(Object.keys(paths[1]).join(), paths[1].cost);
