// Digs a maze, then finds the way through it with A*.
interface Point {
  x: number;
  y: number;
}
enum Direction {
  North,
  East,
  South,
  West,
}
const STEP: Record<Direction, Point> = {
  [Direction.North]: { x: 0, y: -1 },
  [Direction.East]: { x: 1, y: 0 },
  [Direction.South]: { x: 0, y: 1 },
  [Direction.West]: { x: -1, y: 0 },
};
let seed = 12345;
function random(limit: number) {
  seed = (Math.imul(seed, 1103515245) + 12345) & 0x7fffffff;
  return (seed >> 8) % limit;
}
function dig(width: number, height: number): string[][] {
  const maze = Array.from({ length: height }, () => "#".repeat(width).split(""));
  const stack: Point[] = [{ x: 1, y: 1 }];
  maze[1][1] = " ";
  while (stack.length > 0) {
    const { x, y } = stack[stack.length - 1];
    const options = Object.values(STEP).filter((d) => maze[y + 2 * d.y]?.[x + 2 * d.x] === "#");
    if (options.length === 0) {
      stack.pop();
      continue;
    }
    const d = options[random(options.length)];
    maze[y + d.y][x + d.x] = maze[y + 2 * d.y][x + 2 * d.x] = " ";
    stack.push({ x: x + 2 * d.x, y: y + 2 * d.y });
  }
  return maze;
}
interface SearchNode extends Point {
  cost: number;
  guess: number;
  parent?: SearchNode;
  via?: Direction;
}
function search(maze: string[][], start: Point, goal: Point): SearchNode | null {
  const open: SearchNode[] = [{ ...start, cost: 0, guess: 0 }];
  const closed = new Set<number>();
  while (open.length) {
    const best = open.reduce((a, b) => (b.cost + b.guess < a.cost + a.guess ? b : a));
    open.splice(open.indexOf(best), 1);
    if (best.x === goal.x && best.y === goal.y) return best;
    closed.add(best.y * 1000 + best.x);
    for (let via = Direction.North; via <= Direction.West; via++) {
      const x = best.x + STEP[via].x,
        y = best.y + STEP[via].y;
      if (maze[y][x] === "#" || closed.has(y * 1000 + x)) continue;
      open.push({
        x,
        y,
        via,
        parent: best,
        cost: best.cost + 1,
        guess: Math.abs(goal.x - x) + Math.abs(goal.y - y),
      });
    }
  }
  return null;
}
const maze = dig(25, 11);
const end = search(maze, { x: 1, y: 1 }, { x: 23, y: 9 });
const turns: string[] = [];
for (let node = end ?? undefined; node; node = node.parent) {
  maze[node.y][node.x] = "o";
  if (node.via !== undefined && node.via !== node.parent?.via) turns.unshift(Direction[node.via]);
}
maze.forEach((row) => console.log(row.join("")));
console.log(end?.cost, turns.slice(0, 6).join(" "));
export {};
