// Moves pure values down to where they are needed: into the arm of a branch, into cold code, or just later.
//
// A loop's `i + 1` thus comes after the last use of `i`, and the two can share a register.
import type { Dominators } from "../../graph/dominators.ts";
import { analyseFlow, dominatorsOf } from "./flow.ts";
import { type Block, type SsaFunction, type Value, isPure, isTest } from "./ssa.ts";

/** The latest point that is before all uses of a value: a block, and the rank of the first user in it. */
interface Deadline {
  readonly block: Block;
  readonly rank: number;
}

function earlierOf(first: Deadline, second: Deadline, dominators: Dominators<Block>): Deadline {
  if (first.block === second.block) return first.rank <= second.rank ? first : second;
  if (dominators.dominates(second.block, first.block)) return second;
  let { block } = first;
  while (!dominators.dominates(block, second.block)) block = dominators.parentOf(block);
  return block === first.block ? first : { block, rank: Infinity };
}

/** Where to compute `value`, or undefined to leave it. */
function choosePlace(value: Value, latest: Deadline, dominators: Dominators<Block>): Deadline | undefined {
  const home = value.block;
  let place = latest;
  // Never into a loop, where it would run more often.
  while (place.block.loop && !place.block.loop.blocks.has(home)) {
    place = { block: dominators.parentOf(place.block.loop.header), rank: Infinity };
  }
  const { block } = place;
  const isRare = (block.cold && !home.cold) || (home.loop !== undefined && !home.loop.blocks.has(block));
  // A floating-point result takes a while, so it stays as early as the optimiser put it, unless a jump passes it on.
  const isPassedOn =
    block.exit.op === "jump" && (block.values.length === 0 || block.exit.args.includes(value));
  if (value.type === "f64" && !isRare && !isPassedOn) return undefined;
  // Delaying a value with two variable operands keeps one more register busy, so it has to save work.
  if (value.args.filter((arg) => !arg.constant).length < 2) return place;
  if (block === home) return place.rank === home.values.length ? place : undefined;
  const isArm = block.predecessors.length === 1 && block.predecessors[0] === home;
  return isRare || (isArm && block.frequency < home.frequency) ? place : undefined;
}

export function sinkValues({ blocks }: SsaFunction): void {
  const dominators = dominatorsOf(blocks);
  const deadlines = new Map<Value, Deadline>();
  const need = (args: readonly Value[], at: Deadline): void => {
    for (const arg of args) {
      if (arg.args.length === 0) continue;
      const known = deadlines.get(arg);
      deadlines.set(arg, known ? earlierOf(known, at, dominators) : at);
    }
  };
  const placed = new Map<Block, { value: Value; rank: number }[]>(blocks.map((block) => [block, []]));
  for (const block of blocks.toReversed()) {
    need(block.exit.args, { block, rank: block.values.length });
    for (let rank = block.values.length - 1; rank >= 0; rank--) {
      const value = block.values[rank];
      const latest = isPure(value) ? deadlines.get(value) : undefined;
      const place = (latest && choosePlace(value, latest, dominators)) ?? { block, rank };
      value.block = place.block;
      placed.get(place.block)?.push({ value, rank: place.rank });
      need(value.args, place);
    }
  }
  // The sort is stable, so values of one rank stay after their operands.
  for (const [block, entries] of placed) {
    entries.reverse().sort((a, b) => (a.rank === b.rank ? 0 : a.rank - b.rank));
    block.values = entries.map(({ value }) => value);
  }
}

/** A truth value cannot move once it has become branches, and one that is passed on may be needed only rarely. */
export function sinkDecisions(fn: SsaFunction): void {
  const passesDecision = ({ exit }: Block): boolean => exit.op === "jump" && exit.args.some(isTest);
  if (!fn.blocks.some(passesDecision)) return;
  analyseFlow(fn);
  sinkValues(fn);
}
