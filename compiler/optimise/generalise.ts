// Makes one body serve several similar copies of a function. Where their constants differ it takes a parameter, and where
// their callbacks do, it calls a switch among them. Its ranges and regions come to cover those of all.
import type { Site } from "../../linker/object.ts";
import { union } from "../analysis/ranges/range.ts";
import { rangeOf } from "./analysis/ranges.ts";
import { addBlock, exitOf } from "./lir/blocks.ts";
import type { LirFunction, Node, Region, ValueType } from "./lir/lir.ts";
import { type AnyNode, call, copyOf, int } from "./lir/nodes.ts";

/** Past this many, passing the arguments would take more room than the copies do. */
const MAX_NEW_PARAMETERS = 6;

/** The region for an access that serves this one and others like it. */
export const outerOf = (region: Region): Region => (region.volatile ? region : (region.within ?? region));

const differ = (column: readonly unknown[]): boolean => column.some((each) => each !== column[0]);
const areEqual = <T>(a: readonly T[], b: readonly T[]): boolean =>
  a.every((each, index) => each === b[index]);

const parameter = (index: number, type: ValueType, site: Site): Node =>
  copyOf<Node>({ op: "parameter", index, type, args: [], site });

/** A function that takes the arguments of any of these, and then the index of the one to call. */
function switchAmong(callees: readonly LirFunction[], site: Site): LirFunction {
  const [{ parameters, result }] = callees;
  const fn: LirFunction = {
    name: "callbacks",
    site,
    isCompact: true,
    parameters: [...parameters, "i32"],
    result,
    blocks: [],
  };
  const entry = addBlock(fn, false, site);
  entry.nodes = fn.parameters.map((type, index) => parameter(index, type, site));
  const targets = callees.map((callee) => {
    const block = addBlock(fn, false, site);
    block.nodes = [call(callee, entry.nodes.slice(0, -1), site)];
    block.exit = exitOf("return", result ? block.nodes.slice() : [], [], site);
    block.predecessors = [entry];
    return block;
  });
  entry.exit = { op: "switch", table: [...callees.keys()], args: entry.nodes.slice(-1), targets, site };
  return fn;
}

/** Gives the first of some like nodes a range and regions that are right for all. */
function widen(nodes: readonly AnyNode[]): void {
  const [{ range, region, changesOnly }] = nodes;
  const cover = (regions: Region[]): Region => (differ(regions) ? outerOf(regions[0]) : regions[0]);
  Object.assign(nodes[0], {
    range: nodes.reduce((all, each) => all && each.range && union(all, each.range), range),
    region: region && cover(nodes.map((each) => each.region!)),
    changesOnly: changesOnly?.map((_, index) => cover(nodes.map((each) => each.changesOnly![index]))),
  });
}

/**
 * Changes the first copy so that it serves all, and gives the arguments that each one's callers must add. If there would
 * be too many, it changes nothing.
 */
export function generalise(copies: readonly LirFunction[]): Node[][] | undefined {
  const [fn] = copies;
  // A column holds what each copy has at one place.
  const usersOf = copies.map(({ blocks }) => blocks.flatMap(({ nodes, exit }) => [...nodes, exit]));
  const users = usersOf[0].map((_, position) => usersOf.map((each) => each[position] as AnyNode));
  const columns: Node[][] = [];
  const added: Node[] = [];
  const parameterFor = (constants: Node[]): Node => {
    const known = columns.findIndex((column) => areEqual(column, constants));
    if (known >= 0) return added[known];
    const node = parameter(fn.parameters.length + added.length, constants[0].type!, fn.site);
    node.range = constants.map(rangeOf).reduce(union);
    columns.push(constants);
    added.push(node);
    return node;
  };

  const switches: { callees: LirFunction[]; callee: LirFunction; index: Node }[] = [];
  const switchFor = (callees: LirFunction[], site: Site): (typeof switches)[number] => {
    const known = switches.find((each) => areEqual(each.callees, callees));
    if (known) return known;
    const indices = new Map([...new Set(callees)].map((callee, index) => [callee, int(index)]));
    const index = parameterFor(callees.map((callee) => indices.get(callee)!));
    switches.push({ callees, callee: switchAmong([...indices.keys()], site), index });
    return switches.at(-1)!;
  };

  const changes: AnyNode[] = [];
  for (const column of users) {
    const [{ op, args, site }] = column;
    const change: AnyNode = {
      args: args!.map((arg, index) => {
        const constants = arg.op === "const" ? column.map((each) => each.args![index]) : [];
        return differ(constants) ? parameterFor(constants) : arg;
      }),
    };
    const callees = op === "call" ? column.map((each) => each.callee!) : [];
    const { callee, index } = differ(callees) ? switchFor(callees, site!) : {};
    changes.push(callee ? { callee, args: [...change.args!, index!] } : change);
    if (added.length > MAX_NEW_PARAMETERS) return undefined;
  }

  for (const [position, column] of users.entries()) {
    if (!("targets" in column[0])) widen(column);
    Object.assign(column[0], changes[position]);
  }
  fn.blocks[0].nodes.unshift(...added);
  // The passes that know a hook go by the order of its parameters.
  if (added.length > 0)
    Object.assign(fn, { parameters: [...fn.parameters, ...added.map(({ type }) => type)], hook: undefined });
  return copies.map((_, index) => columns.map((column) => column[index]));
}
