// The hyperbolic functions and their inverses, in the usual forms that avoid cancellation and overflow.
import { divide, sumError, tail } from "./double-double.ts";
import { exp, expm1, log, log1p } from "./exponential.ts";

const LN2 = 0.6931471805599453;
/** Past this, e^-x is nothing beside e^x. */
const LARGE = 22;
/** Past this, 1 is nothing beside x^2. */
const HUGE = 0x1000_0000;
const TINY = 3.725290298461914e-9;

function halfExp(x: number): number {
  if (x < 709.78) return 0.5 * exp(x);
  const root = exp(0.5 * x);
  return 0.5 * root * root;
}

/** t / (t + addend), where t has just left its tail. Leaves one too. */
function shareOf(t: number, addend: number): number {
  return divide(t, tail, t + addend, sumError(t, addend, t + addend) + tail);
}

export function sinh(x: number): number {
  const size = Math.abs(x);
  if (size < TINY) return x;
  if (!(size < LARGE)) return x < 0 ? -halfExp(size) : halfExp(size);
  const t = expm1(size);
  const tTail = tail;
  const share = shareOf(t, 1);
  return (x < 0 ? -0.5 : 0.5) * (t + share + (sumError(t, share, t + share) + tTail + tail));
}

export function cosh(x: number): number {
  const size = Math.abs(x);
  if (size >= LARGE) return halfExp(size);
  if (size >= 0.5 * LN2) return 0.5 * exp(size) + 0.5 / exp(size);
  const t = expm1(size);
  return 1 + (t * t) / (2 * (1 + t));
}

export function tanh(x: number): number {
  const size = Math.abs(x);
  if (size < TINY) return x;
  const value = size >= 20 ? 1 : shareOf(expm1(2 * size), 2);
  return x < 0 ? -value : value;
}

export function asinh(x: number): number {
  const size = Math.abs(x);
  if (size < TINY) return x;
  const root = Math.sqrt(x * x + 1);
  let value: number;
  if (size > HUGE) value = log(size) + LN2;
  else value = size > 2 ? log(2 * size + 1 / (root + size)) : log1p(size + (x * x) / (1 + root));
  return x < 0 ? -value : value;
}

export function acosh(x: number): number {
  if (!(x >= 1)) return NaN;
  if (x >= HUGE) return log(x) + LN2;
  if (x > 2) return log(2 * x - 1 / (x + Math.sqrt(x * x - 1)));
  const t = x - 1;
  return log1p(t + Math.sqrt(2 * t + t * t));
}

export function atanh(x: number): number {
  const size = Math.abs(x);
  if (size < TINY) return x;
  const twice = 2 * size;
  const value = 0.5 * log1p(size < 0.5 ? twice + (twice * size) / (1 - size) : twice / (1 - size));
  return x < 0 ? -value : value;
}
