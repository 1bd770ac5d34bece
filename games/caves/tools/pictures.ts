// The textures, each as a function from a place in it (0 to 1 across and down) to a colour. They tile.
import { PATCHES } from "./limbs.ts";

export type Colour = readonly number[];
export type Picture = (u: number, v: number) => Colour;

/** The patches of the skin that all the models share. */
export const [HIDE, LEATHER, BONE, EMBER, DARK, SHELL, STRIPES, CRYSTAL] = [0, 1, 2, 3, 4, 5, 6, 7];
export const GOLD = EMBER;

const clamp = (value: number): number => Math.min(Math.max(value, 0), 1);
const mix = (a: Colour, b: Colour, share: number): Colour =>
  a.map((from, at) => from + (b[at] - from) * clamp(share));
const shade = (colour: Colour, factor: number): Colour => colour.map((channel) => channel * factor);

/** A fixed random number from 0 to 1 for each point of a lattice that repeats after `period`. */
function lattice(x: number, y: number, period: number, salt = 0): number {
  let bits = Math.imul(
    ((x + period) % period) + 131 * ((y + period) % period) + 7919 * (salt + period),
    0x9e3779b1,
  );
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  return ((bits ^ (bits >>> 13)) >>> 0) / 2 ** 32;
}

/** Smooth blotches, `period` of them across, with finer ones on top. */
function noise(u: number, v: number, period: number): number {
  const [x, y] = [Math.floor(u * period), Math.floor(v * period)];
  const [across, down] = [u * period - x, v * period - y];
  const row = (at: number): number =>
    lattice(x, at, period) * (1 - across) + lattice(x + 1, at, period) * across;
  const coarse = row(y) * (1 - down) + row(y + 1) * down;
  return period >= 64 ? coarse : 0.55 * coarse + 0.45 * noise(u, v, period * 2);
}

/** Splits the picture into stones. Gives the distance to a crack, the height within the stone, and its tone. */
function stones(
  u: number,
  v: number,
  period: number,
  flatten: number,
): { crack: number; slope: number; tone: number } {
  const x = (u + 0.05 * noise(u, v, 8)) * period;
  const y = (v + 0.05 * noise(v, u, 8)) * period;
  const centres: { distance: number; slope: number; tone: number }[] = [];
  for (let column = Math.floor(x) - 2; column <= x + 2; column++) {
    for (let row = Math.floor(y) - 2; row <= y + 2; row++) {
      const slope = row + lattice(column, row, period, 2) - y;
      const distance = Math.hypot(column + lattice(column, row, period, 1) - x, slope * flatten);
      centres.push({ distance, slope, tone: lattice(column, row, period, 3) });
    }
  }
  const [nearest, next] = centres.sort((a, b) => a.distance - b.distance);
  return { ...nearest, crack: next.distance - nearest.distance };
}

export const rock: Picture = (u, v) => {
  const { crack, slope, tone } = stones(u, v, 6, 1.7);
  const stone = mix([188, 172, 160], [222, 200, 170], tone);
  return shade(stone, (0.45 + 0.55 * clamp(crack * 6)) * (0.55 + 0.65 * noise(u, v, 16) + 0.3 * slope));
};

export const ground: Picture = (u, v) => {
  const { crack, slope, tone } = stones(u, v, 12, 1);
  const earth = mix([205, 176, 138], [124, 164, 108], (noise(u, v, 4) - 0.5) * 7);
  if (tone < 0.3 && crack > 0.12) return shade([214, 204, 194], 0.7 + 0.3 * clamp(crack * 2) + 0.25 * slope);
  return shade(earth, (0.62 + 0.55 * noise(u, v, 32)) * (tone < 0.3 ? 0.78 : 1));
};

export const portal: Picture = (u, v) => {
  const radius = 2 * Math.hypot(u - 0.5, v - 0.5);
  const swirl = 0.5 + 0.5 * Math.sin(4 * Math.atan2(v - 0.5, u - 0.5) + 13 * radius);
  return mix(mix([20, 110, 90], [110, 255, 170], swirl), [255, 255, 235], 1.15 - 2.2 * radius);
};

const patches: Picture[] = [
  (u, v) =>
    shade(mix([84, 150, 84], [170, 214, 104], noise(u, v, 4) * 1.6 - 0.3), 0.7 + 0.5 * noise(u, v, 16)),
  (u, v) => shade([150, 88, 48], 0.6 + 0.5 * noise(u, v, 8) + 0.15 * Math.sin(v * 50 + u * 2 * Math.PI)),
  (_, v) => mix([190, 165, 120], [255, 252, 235], v * 2),
  (u, v) => mix([255, 160, 20], [255, 245, 110], noise(u, v, 4) * 1.5 - 0.2),
  () => [110, 12, 24],
  (u, v) => shade([138, 70, 176], 0.6 + 0.7 * noise(u, v, 8)),
  (u, v) => mix([92, 44, 132], [255, 84, 70], 3 * Math.sin(v * 22 + 1.5 * Math.cos(u * 4 * Math.PI)) - 0.6),
  (u, v) => mix([40, 170, 255], [235, 255, 255], (Math.floor(u * 5) % 3) * 0.3 + v * 0.4),
];

export const skin: Picture = (u, v) => patches[Math.floor(u * PATCHES)]((u * PATCHES) % 1, v);
