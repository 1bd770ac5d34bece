// Merges phis that always hold the same value, although each depends on itself around a loop. It starts by
// taking all the phis of a block to be equal, and parts those whose arguments are found to differ.
import { phisOf, Replacements } from "../../lir/blocks.ts";
import type { LirFunction, Node } from "../../lir/lir.ts";
import { union } from "../analysis/ranges.ts";

const MAX_ROUNDS = 24;
const MAX_PHIS = 48;

export function mergeEqualPhis(fn: LirFunction): boolean {
  const groups = fn.blocks.map(phisOf).filter((phis) => phis.length > 1 && phis.length <= MAX_PHIS);
  let leaders = new Map(groups.flatMap((phis) => phis.map((phi) => [phi, phis[0]] as const)));
  const leaderOf = (node: Node): Node => leaders.get(node) ?? node;
  const areAlike = (a: Node, b: Node): boolean =>
    leaderOf(a) === leaderOf(b) &&
    a.type === b.type &&
    a.args.every((arg, index) => leaderOf(arg) === leaderOf(b.args[index]));

  for (let round = 0; round < MAX_ROUNDS; round++) {
    const next = new Map(
      groups.flatMap((phis) =>
        phis.map((phi) => [phi, phis.find((other) => areAlike(phi, other))!] as const),
      ),
    );
    if ([...next].some(([phi, leader]) => leader !== leaderOf(phi))) {
      leaders = next;
      continue;
    }
    const replacements = new Replacements([...leaders].filter(([phi, leader]) => phi !== leader));
    for (const [phi, leader] of replacements)
      leader.range = leader.range && phi.range && union(leader.range, phi.range);
    return replacements.applyTo(fn);
  }
  return false;
}
