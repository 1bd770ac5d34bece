// `Math`. The compiler expands direct calls of the simplest functions; their members here serve other uses.
import { peek } from "../../core/intrinsics.ts";
import { cos, sin, tan } from "./circular.ts";
import { exp, expm1, log, log10, log1p, log2 } from "./exponential.ts";
import { acosh, asinh, atanh, cosh, sinh, tanh } from "./hyperbolic.ts";
import { acos, asin, atan, atan2 } from "./inverse.ts";
import { cbrt, hypot, hypotOfTwo, power } from "./power.ts";
import { random } from "./random.ts";

/** Ties go up. Adding a half first would round up the double just below it, so that is what is added. */
function round<N extends number>(x: N): number {
  if (x > 0) return Math.trunc(x + 0.49999999999999994);
  const up = Math.ceil(x);
  return up - 0.5 > x ? up - 1 : up;
}

function max<N extends number>(...values: N[]): number {
  if (values.length === 0) return -Infinity;
  let best: number = +peek(values, 0);
  for (let i = 1; i < values.length; i++) best = Math.max(best, peek(values, i));
  return best;
}

function min<N extends number>(...values: N[]): number {
  if (values.length === 0) return Infinity;
  let best: number = +peek(values, 0);
  for (let i = 1; i < values.length; i++) best = Math.min(best, peek(values, i));
  return best;
}

export const MathObject = {
  $tag: "Math",
  E: 2.718281828459045,
  LN10: 2.302585092994046,
  LN2: 0.6931471805599453,
  LOG10E: 0.4342944819032518,
  LOG2E: 1.4426950408889634,
  PI: 3.141592653589793,
  SQRT1_2: 0.7071067811865476,
  SQRT2: 1.4142135623730951,
  abs: (x: number): number => Math.abs(x),
  ceil: (x: number): number => Math.ceil(x),
  clz32: (x: number): number => Math.clz32(x),
  floor: (x: number): number => Math.floor(x),
  fround: (x: number): number => Math.fround(x),
  imul: (x: number, y: number): number => Math.imul(x, y),
  sqrt: (x: number): number => Math.sqrt(x),
  trunc: (x: number): number => Math.trunc(x),
  sign: <N extends number>(x: N): number => (x > 0 ? 1 : x < 0 ? -1 : x),
  round,
  max,
  min,
  random,
  pow: power,
  cbrt,
  hypot,
  hypot$2: hypotOfTwo,
  exp,
  expm1,
  log,
  log10,
  log1p,
  log2,
  sin,
  cos,
  tan,
  asin,
  acos,
  atan,
  atan2,
  sinh,
  cosh,
  tanh,
  asinh,
  acosh,
  atanh,
};
