// An object that each turn of a loop replaces behaves as an object, whether or not one is really made.
class Point {
  constructor(
    public x: number,
    public y: number,
  ) {}

  plus(other: Point): Point {
    return new Point(this.x + other.x, this.y + other.y);
  }
}

function sum(start: Point, points: Point[]): number {
  let total = start;
  for (const point of points) if (point.x !== 2) total = total.plus(point);
  return total.x * total.y;
}

/** The first point changes while the loop still holds it. */
function sumWhileMoving(points: Point[]): number {
  let total = points[0];
  for (const point of points) {
    points[0].x += 10;
    if (point.y > 4) total = total.plus(point);
  }
  return total.x;
}

function isUntouched(start: Point, points: Point[]): boolean {
  let total = start;
  for (const point of points) if (point.y > 4) total = total.plus(point);
  return total === start;
}

for (let length = 1; length < 6; length++) {
  const points = Array.from({ length }, (_, i) => new Point(i, i * i + 0.5));
  console.log(sum(points[0], points), sumWhileMoving(points), isUntouched(points[0], points));
}
