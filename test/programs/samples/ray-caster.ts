// A ray tracer that prints its picture as text.
type V3 = readonly [number, number, number];
const add = (a: V3, b: V3): V3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
const scale = ([x, y, z]: V3, k: number): V3 => [x * k, y * k, z * k];
const sub = (a: V3, b: V3) => add(a, scale(b, -1));
const dot = (a: V3, b: V3) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const unit = (v: V3) => scale(v, 1 / Math.sqrt(dot(v, v)));
type Thing =
  | { shape: "sphere"; centre: V3; radius: number; mirror?: number }
  | { shape: "floor"; height: number; mirror?: number };
interface Ray {
  origin: V3;
  direction: V3;
}
function distanceTo(thing: Thing, { origin, direction }: Ray): number | undefined {
  if (thing.shape === "floor")
    return direction[1] < 0 ? (thing.height - origin[1]) / direction[1] : undefined;
  const offset = sub(origin, thing.centre);
  const b = dot(offset, direction);
  const discriminant = b * b - dot(offset, offset) + thing.radius * thing.radius;
  if (discriminant >= 0) return -b - Math.sqrt(discriminant);
}
const scene: Thing[] = [
  { shape: "floor", height: -1 },
  { shape: "sphere", centre: [-0.8, 0, 4], radius: 1, mirror: 0.5 },
  { shape: "sphere", centre: [1.2, -0.4, 3], radius: 0.6 },
];
const LIGHT = unit([-1, 2, -1.5]);
function nearest(ray: Ray) {
  let hit: { thing: Thing; distance: number } | null = null;
  for (const thing of scene) {
    const distance = distanceTo(thing, ray);
    if (distance && distance > 1e-6 && (!hit || distance < hit.distance)) hit = { thing, distance };
  }
  return hit;
}
function trace(ray: Ray, bounces: number): number {
  const hit = nearest(ray);
  if (hit === null) return 0;
  const {
    thing,
    thing: { mirror = 0 },
  } = hit;
  const origin = add(ray.origin, scale(ray.direction, hit.distance));
  const normal: V3 = thing.shape === "sphere" ? unit(sub(origin, thing.centre)) : [0, 1, 0];
  const paint = thing.shape === "floor" && (Math.floor(origin[0]) + Math.floor(origin[2])) & 1 ? 0.4 : 1;
  const lit = nearest({ origin, direction: LIGHT }) ? 0.1 : 0.1 + 0.9 * Math.max(0, dot(normal, LIGHT));
  if (!mirror || !bounces) return lit * paint;
  const direction = sub(ray.direction, scale(normal, 2 * dot(ray.direction, normal)));
  return lit * (1 - mirror) + mirror * trace({ origin, direction }, bounces - 1);
}
const SHADES = " .:-=+*#%@";
for (let row = 0; row < 16; row++) {
  let line = "";
  for (let column = 0; column < 48; column++)
    line += SHADES.charAt(
      Math.round(
        9 * trace({ origin: [0, 0, 0], direction: unit([(column - 24) / 40, (7 - row) / 20, 1]) }, 2),
      ),
    );
  console.log(line + "|");
}
export {};
