// Jump threading. Assumes that uses are counted.
//
// Where paths join only to branch on the truth value that each brings, each path branches for itself instead.
import { orderBlocks } from "./flow.ts";
import { type Block, type SsaFunction, edgeTo, integerOf, isTest } from "./ssa.ts";

/** The targets for a non-zero and for a zero parameter, if choosing between them is all that a block does. */
function targetsOf({ parameters, values, exit }: Block): Block[] | undefined {
  const [parameter] = parameters;
  if (exit.op !== "branch" || parameters.length !== 1 || parameter.uses !== 1) return undefined;
  const [condition] = exit.args;
  if (values.length === 0) return condition === parameter ? exit.targets : undefined;
  const [left, right] = condition.args;
  const isZeroTest = condition.op === "compare" && left === parameter && integerOf(right) === 0;
  if (!isZeroTest || values.length > 1 || condition.uses > 1) return undefined;
  if (condition.condition === "ne") return exit.targets;
  return condition.condition === "eq" ? exit.targets.toReversed() : undefined;
}

export function threadJumps(fn: SsaFunction): void {
  const earlier = new Set<Block>();
  let changed = false;
  for (const block of fn.blocks) {
    const { predecessors, exit } = block;
    const isJoin = predecessors.length > 0 && predecessors.every((from) => earlier.has(from));
    const targets = isJoin && !block.cold ? targetsOf(block) : undefined;
    earlier.add(block);
    if (
      !targets ||
      !predecessors.some(
        ({
          exit: {
            args: [arg],
          },
        }) => arg.constant ?? isTest(arg),
      )
    )
      continue;
    for (const from of predecessors) {
      from.exit = { ...exit, args: from.exit.args, targets: targets.map((target) => edgeTo(target)) };
    }
    changed = true;
  }
  if (changed) orderBlocks(fn);
}
