// Puts moves that should happen at once into an order in which none overwrites what another still needs.
import type { Register } from "../isa/index.ts";
import { registerOf } from "../registers.ts";
import type { Type } from "../ssa/ssa.ts";
import { type Location, type Move, type Placed, isSame, overlaps } from "./allocated.ts";

export interface Temporaries {
  readonly scratch: number;
  newSlot(type: Type): Location;
}

/** Breaks a cycle, and gives the moves that remain. */
function breakCycle(pending: readonly Move[], temporaries: Temporaries, out: Placed[]): Move[] {
  const blocking = pending.filter(({ from }) => pending.some(({ to }) => overlaps(to, from)));
  const exchange = blocking.find(({ to, from }) => to.kind === "core" && from.kind === "core");
  if (exchange) {
    const [first, second] = [exchange.to, exchange.from] as Register[];
    out.push({ kind: "swap", first, second });
    const swapped = (from: Location): Location =>
      isSame(from, first) ? second : isSame(from, second) ? first : from;
    return pending.map((move) => ({ ...move, from: swapped(move.from) }));
  }
  const [{ from, type }] = blocking;
  // A move between two places in memory would need the scratch register too.
  const canUseScratch = pending.every((move) => move.to.kind === "double" && move.from.kind !== "single");
  const to = canUseScratch ? registerOf(temporaries.scratch, type) : temporaries.newSlot(type);
  out.push({ kind: "move", to, from, type });
  return pending.map((move) => (isSame(move.from, from) ? { ...move, from: to } : move));
}

export function sequenceMoves(moves: readonly Move[], temporaries: Temporaries, out: Placed[]): void {
  let pending = moves;
  while (pending.length > 0) {
    const waiting = pending.filter(({ to, from }) => !isSame(to, from));
    const blocked: Move[] = [];
    for (const move of waiting) {
      const isBlocked = waiting.some((other) => other !== move && overlaps(move.to, other.from));
      (isBlocked ? blocked : out).push(move);
    }
    const isStuck = blocked.length > 0 && blocked.length === waiting.length;
    pending = isStuck ? breakCycle(blocked, temporaries, out) : blocked;
  }
}
