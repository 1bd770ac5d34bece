// Both elements are missing. The one that is read second is used first, and that is the line to blame.
function distance(points: { x: number }[], from: number, to: number): number {
  const start = points[from];
  const end = points[to];
  const right = end.x; // panics: undefined
  const left = start.x;
  return right - left;
}

const points = [1, 4, 9].map((x) => ({ x }));
for (let i = 0; i < 5; i++) console.log(distance(points, i, i));
