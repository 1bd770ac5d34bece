// Figures are made of limbs: tubes of a few rings, closed by a point at each end. y is up, and figures face -z.

export type Point = readonly [x: number, y: number, z: number];

export interface Limb {
  readonly from: Point;
  readonly to: Point;
  /** Each ring's place along the limb, from 0 to 1, and its radius. */
  readonly rings: readonly (readonly [along: number, radius: number])[];
  readonly sides: number;
  /** Which square of the skin covers it. */
  readonly patch: number;
  /** Stretches the rings from left to right. */
  readonly wide?: number;
}

/** A figure's limbs, in the same order in every frame, at a moment from 0 to 1 of each animation. */
export type Figure = Record<string, { frames: number; loops: boolean; at(moment: number): Limb[] }>;

/** A skin is a row of square patches. */
export const PATCH_SIZE = 32;
export const PATCHES = 8;

export const add = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
const times = (a: Point, factor: number): Point => [a[0] * factor, a[1] * factor, a[2] * factor];
const unit = (a: Point): Point => times(a, 1 / Math.hypot(...a));
const cross = (a: Point, b: Point): Point => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** Turns about the x axis. A positive angle tips a head backwards, and swings a hanging arm forwards. */
export function tip([x, y, z]: Point, angle: number): Point {
  return [x, y * Math.cos(angle) - z * Math.sin(angle), y * Math.sin(angle) + z * Math.cos(angle)];
}

export function moved(limbs: readonly Limb[], move: (point: Point) => Point): Limb[] {
  return limbs.map((limb) => ({ ...limb, from: move(limb.from), to: move(limb.to) }));
}

/** A limb with one ring: a horn, a tooth, a thin leg or an eye. */
export function spike(from: Point, to: Point, radius: number, patch: number, sides = 3, along = 0.2): Limb {
  return { from, to, rings: [[along, radius]], sides, patch };
}

/** The value at a moment of a movement that passes through these values at equal intervals. */
export function through(moment: number, ...values: number[]): number {
  const place = moment * (values.length - 1);
  const index = Math.min(Math.floor(place), values.length - 2);
  return values[index] + (values[index + 1] - values[index]) * (place - index);
}

/** Its two ends, and then each ring. */
export function verticesOf({ from, to, rings, sides, wide = 1 }: Limb): Point[] {
  const axis = add(to, times(from, -1));
  const across = unit(cross(axis, [1, 0, 0]));
  const sideways = unit(cross(axis, across));
  const points = [from, to];
  for (const [along, radius] of rings) {
    for (let side = 0; side < sides; side++) {
      const angle = (2 * Math.PI * side) / sides;
      const out = add(times(across, Math.cos(angle)), times(sideways, wide * Math.sin(angle)));
      points.push(add(add(from, times(axis, along)), times(out, radius)));
    }
  }
  return points;
}

export interface Corner {
  readonly vertex: number;
  readonly s: number;
  readonly t: number;
}

/** Three corners for each triangle, anticlockwise from outside. `first` is the number of its first vertex. */
export function cornersOf({ rings, sides, patch }: Limb, first: number): Corner[] {
  const corner = (ring: number, side: number): Corner => {
    const end = ring < 0 ? 0 : ring === rings.length ? 1 : undefined;
    return {
      vertex: first + (end ?? 2 + ring * sides + (side % sides)),
      s: patch * PATCH_SIZE + 1 + Math.round((side / sides) * (PATCH_SIZE - 3)),
      t: 1 + Math.round((end ?? rings[ring][0]) * (PATCH_SIZE - 3)),
    };
  };
  const corners: Corner[] = [];
  for (let ring = 0; ring <= rings.length; ring++) {
    for (let side = 0; side < sides; side++) {
      if (ring > 0) corners.push(corner(ring - 1, side), corner(ring - 1, side + 1), corner(ring, side + 1));
      if (ring < rings.length)
        corners.push(corner(ring - 1, side), corner(ring, side + 1), corner(ring, side));
    }
  }
  return corners;
}
