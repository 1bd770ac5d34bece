// The inverse circular functions, all by way of the arctangent of a number from 0 to 1.
import { highWord, peek } from "../../core/intrinsics.ts";
import { HALF_PI, HALF_PI_TAIL } from "./circular.ts";
import { addSmall, divide, productError, sumError, tail } from "./double-double.ts";

/** The arctangents of 2/8 to 8/8, each followed by its tail. */
const EIGHTHS: readonly number[] = [
  0.24497866312686414, 1.0698755618734451e-17, 0.35877067027057225, -2.4623815582638635e-17,
  0.4636476090008061, 2.2698777452961687e-17, 0.5585993153435624, -5.4556305485916264e-18, 0.6435011087932844,
  1.5834785051444286e-17, 0.7188299996216245, -2.1478388444456983e-17, 0.7853981633974483,
  3.061616997868383e-17,
];

/** atan t - t, for t up to 3/16. */
function seriesRest(t: number): number {
  const z = t * t;
  let series = 1 / 13 + z * (-1 / 15 + z * (1 / 17 + z * (-1 / 19 + z * (1 / 21 + z * (-1 / 23)))));
  series = -1 / 3 + z * (1 / 5 + z * (-1 / 7 + z * (1 / 9 + z * (-1 / 11 + z * series))));
  return t * z * series;
}

/** For a ratio from 0 to 1. Leaves a tail. */
function smallAngle(ratio: number, ratioTail: number): number {
  const eighths = (ratio * 8 + 0.5) | 0;
  if (eighths < 2) return addSmall(ratio, seriesRest(ratio) + ratioTail);
  const near = eighths / 8;
  const t = (ratio - near + ratioTail) / (1 + ratio * near);
  const start = addSmall(peek(EIGHTHS, 2 * eighths - 4), t);
  return addSmall(start, tail + seriesRest(t) + peek(EIGHTHS, 2 * eighths - 3));
}

/** An angle, less one that has just left its tail. Leaves a tail. */
function subtractFrom(whole: number, wholeTail: number, angle: number): number {
  const angleTail = tail;
  const difference = addSmall(whole, -angle);
  return addSmall(difference, tail + (wholeTail - angleTail));
}

/** For a slope that is not negative. Leaves a tail. */
function angleOfSlope(slope: number): number {
  return slope <= 1 ? smallAngle(slope, 0) : subtractFrom(HALF_PI, HALF_PI_TAIL, smallAngle(1 / slope, 0));
}

function withSignOf(sign: number, magnitude: number): number {
  return highWord(sign) < 0 ? -magnitude : magnitude;
}

export function atan(x: number): number {
  return x === x ? withSignOf(x, angleOfSlope(Math.abs(x))) : x;
}

export function atan2(y: number, x: number): number {
  if (x !== x || y !== y) return NaN;
  const slope = y === 0 ? 0 : Math.abs(y) === Math.abs(x) ? 1 : Math.abs(y / x);
  const angle = angleOfSlope(slope);
  return withSignOf(y, highWord(x) < 0 ? subtractFrom(2 * HALF_PI, 2 * HALF_PI_TAIL, angle) : angle);
}

/** In a right triangle with a hypotenuse of 1, the angle that faces a side, or else the other. Leaves a tail. */
function angleInTriangle(side: number, facing: boolean): number {
  const square = side * side;
  const rest = 1 - square;
  const other = Math.sqrt(rest);
  const restTail = sumError(1, -square, rest) - productError(side, side, square);
  const otherTail =
    other === 0
      ? 0
      : (rest - other * other - productError(other, other, other * other) + restTail) / (2 * other);
  const ratio = side <= other ? divide(side, 0, other, otherTail) : divide(other, otherTail, side, 0);
  const angle = smallAngle(ratio, tail);
  return side <= other === facing ? angle : subtractFrom(HALF_PI, HALF_PI_TAIL, angle);
}

export function asin(x: number): number {
  if (Math.abs(x) < 1e-9) return x;
  return Math.abs(x) <= 1 ? withSignOf(x, angleInTriangle(Math.abs(x), true)) : NaN;
}

export function acos(x: number): number {
  if (!(Math.abs(x) <= 1)) return NaN;
  const angle = angleInTriangle(Math.abs(x), false);
  return x < 0 ? subtractFrom(2 * HALF_PI, 2 * HALF_PI_TAIL, angle) : angle;
}
