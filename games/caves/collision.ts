// Bodies are circles on the ground, and walls are squares. Each test has a broad phase, which cheaply finds what
// might touch, and a narrow phase, which measures the overlap.
import { distanceBetween, type Grid } from "./grid.ts";

export interface Body {
  x: number;
  z: number;
  /** Less than half a cell, so that it fits down any passage. */
  readonly radius: number;
  /** Of two bodies that overlap, the lighter moves farther. */
  readonly mass: number;
}

/** Overlaps and movements smaller than this count as none. */
const TINY = 1e-9;

/** Pushes a body straight out of the wall that it overlaps most. Says whether there was one. */
function pushOutOfWall(grid: Grid, body: Body): boolean {
  const { x, z, radius } = body;
  let nearest = radius - TINY;
  let touching = false;
  // Broad phase: only the cells under the body's bounding box.
  for (let row = Math.floor(z - radius); row < z + radius; row++) {
    for (let column = Math.floor(x - radius); column < x + radius; column++) {
      if (!grid.isWall(column, row)) continue;
      // Narrow phase: the point of the square that is nearest to the centre.
      const contact = {
        x: Math.min(Math.max(x, column), column + 1),
        z: Math.min(Math.max(z, row), row + 1),
      };
      const distance = distanceBetween({ x, z }, contact);
      if (distance >= nearest) continue;
      nearest = distance;
      touching = true;
      body.x = contact.x + ((x - contact.x) * radius) / distance;
      body.z = contact.z + ((z - contact.z) * radius) / distance;
    }
  }
  return touching;
}

/**
 * Moves a body, sliding it along any wall in its way, and says whether it met one. It goes half of its radius at
 * a time, so that its centre never enters a wall, whatever the speed.
 */
export function move(grid: Grid, body: Body, east: number, south: number): boolean {
  const distance = Math.hypot(east, south);
  if (distance < TINY) return false;
  // No straight line in the cave is longer than this.
  const travel = Math.min(distance, 2 * grid.size);
  const steps = Math.ceil(travel / (body.radius / 2));
  const share = travel / distance / steps;
  let touched = false;
  for (let step = 0; step < steps; step++) {
    body.x += east * share;
    body.z += south * share;
    if (!pushOutOfWall(grid, body)) continue;
    touched = true;
    // In a corner there is a second wall.
    pushOutOfWall(grid, body);
  }
  return touched;
}

export function overlap(a: Body, b: Body): number {
  return a.radius + b.radius - distanceBetween(a, b);
}

/** Broad phase: sweeps from west to east, and pairs up only the bodies whose bounding boxes meet. */
export function nearPairs(bodies: readonly Body[]): [Body, Body][] {
  const sorted = bodies.toSorted((a, b) => a.x - a.radius - (b.x - b.radius));
  const pairs: [Body, Body][] = [];
  for (let first = 0; first < sorted.length; first++) {
    const a = sorted[first];
    for (let second = first + 1; second < sorted.length; second++) {
      const b = sorted[second];
      if (b.x - b.radius > a.x + a.radius) break;
      if (Math.abs(a.z - b.z) <= a.radius + b.radius) pairs.push([a, b]);
    }
  }
  return pairs;
}

/** Pushes overlapping bodies apart, but never into a wall. A crowd takes a few calls to settle. */
export function pushApart(grid: Grid, bodies: readonly Body[]): void {
  for (const [a, b] of nearPairs(bodies)) {
    const depth = overlap(a, b);
    if (depth < TINY) continue;
    const distance = distanceBetween(a, b);
    // Bodies in the very same place part to the east and west.
    const east = distance < TINY ? 1 : (b.x - a.x) / distance;
    const south = distance < TINY ? 0 : (b.z - a.z) / distance;
    const forA = (depth * b.mass) / (a.mass + b.mass);
    move(grid, a, -east * forA, -south * forA);
    move(grid, b, east * (depth - forA), south * (depth - forA));
  }
}
