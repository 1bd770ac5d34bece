// Strength reduction: addresses that follow a loop's counters become pointers that step along with them.
// ARM steps a pointer at no cost as it loads or stores, and the counter is then often not needed at all.
import type { Site } from "../../../linker/object.ts";
import type { Loop } from "../../graph/loops.ts";
import { addPreheaders, insertAfterPhis, preheaderOf, Replacements, type Graph } from "../lir/blocks.ts";
import type { Block, LirFunction, Node, ValueType } from "../lir/lir.ts";
import { copyOf, phi, plain, type Access } from "../lir/nodes.ts";
import { keepAlive } from "../expand/roots.ts";
import { Builder } from "../fold/builder.ts";
import { constantOperand } from "../fold/integers.ts";
import { innermostLoops, nodesIn } from "./copies.ts";
import { canCountDown, neededEachIteration } from "./count-down.ts";
import { countersOf } from "./counters.ts";
import { differByConstant, Progressions, type Linear } from "./linear.ts";
import { isWorthUnrollingPartly } from "./unroll-partly.ts";

/** Each pointer takes a register. */
const MAX_POINTERS = 6;
/** What any load or store can add to a pointer. */
const MAX_DISTANCE = 128;

interface Member {
  readonly access: Access;
  readonly block: Block;
  readonly address: Linear;
}

/** Accesses that lie at fixed distances from each other. The first is made in every iteration, if any is. */
type Stream = Member[];

function streamsOf(loop: Loop<Block>, sums: Progressions, isCertain: (block: Block) => boolean): Stream[] {
  const members: Member[] = [];
  for (const block of loop.blocks) {
    for (const access of block.nodes) {
      if (access.op !== "load" && access.op !== "store") continue;
      const base = access.region.volatile ? undefined : sums.linearOf(access.args[0]);
      if (base === undefined || sums.constantStride(base) === 0) continue;
      members.push({ access, block, address: { ...base, constant: (base.constant + access.offset) | 0 } });
    }
  }
  const streams: Stream[] = [];
  for (const member of members.sort((a, b) => Number(isCertain(b.block)) - Number(isCertain(a.block)))) {
    const isNear = ([{ address }]: Stream): boolean =>
      differByConstant(address, member.address) &&
      Math.abs(address.constant - member.address.constant) <= MAX_DISTANCE;
    const stream = streams.find(isNear);
    if (stream) stream.push(member);
    else if (!member.block.cold && streams.length <= MAX_POINTERS) streams.push([member]);
  }
  return streams;
}

/** How many instructions go only into the addresses of a stream. */
function addressingCost(stream: Stream, inside: ReadonlySet<Node>, needed: ReadonlySet<Node>): number {
  const steps = new Set<Node>();
  const note = (node: Node): void => {
    if (!inside.has(node) || needed.has(node) || node.op === "phi") return;
    if (constantOperand(node, "i32.shl") === undefined) steps.add(node);
    node.args.forEach(note);
  };
  for (const { access, block } of stream) {
    const [address] = access.args;
    const addsIndex = access.width === "word" || access.width === "u8";
    const isFolded = addsIndex && address.op === "i32.add" && access.offset === 0;
    if (!block.cold) (isFolded ? address.args : [address]).forEach(note);
  }
  return steps.size;
}

function chooseStreams(loop: Loop<Block>, graph: Graph, sums: Progressions): Stream[] {
  const inside = nodesIn(loop);
  const isCertain = (block: Block): boolean => loop.latches.every((latch) => graph.dominates(block, latch));
  // An address that is only a phi is a pointer already.
  const streams = streamsOf(loop, sums, isCertain).filter(
    ([{ address }]) =>
      address.terms.size > 1 || ![...address.terms.values()].includes(1) || address.constant > 4096,
  );
  if (streams.length === 0 || streams.length > MAX_POINTERS) return [];
  const counters = countersOf(loop, graph, (value) => !inside.has(value));
  if (counters.some((counter) => isWorthUnrollingPartly(loop, counter))) return streams;

  const counter = counters.find(canCountDown);
  const needed = neededEachIteration(loop, counter, new Set(streams.flat().map(({ access }) => access)));
  const gains = streams.map((stream) => {
    const [{ access, block, address }] = stream;
    const stepsFreely =
      access.width !== "f32" && (access.width !== "f64" || sums.constantStride(address) === 8);
    const saving = addressingCost(stream, inside, needed);
    return isCertain(block) ? saving - Number(!stepsFreely) : saving / 2 - 1;
  });
  const freesCounter = counter !== undefined && !needed.has(counter.phi);
  const isAllBest = freesCounter && gains.reduce((sum, gain) => sum + Math.min(gain, 0), 1) > 0;
  return streams.filter((_, index) => isAllBest || gains[index] > 0);
}

/** Gives a loop a phi that has the value of a sum in each iteration. */
function addStepping(loop: Loop<Block>, sum: Linear, sums: Progressions, type: ValueType, site: Site): Node {
  const { header } = loop;
  const preheader = preheaderOf(loop);
  const make = new Builder(site, preheader.nodes);
  const [first, stride] = [sums.write(make, sum, "first"), sums.write(make, sum, "step")];
  const value = phi(type, [], site);
  const next = plain("i32.add", [value, stride], site);
  value.args = header.predecessors.map((from) => (from === preheader ? first : next));
  insertAfterPhis(header, [value, next]);
  return value;
}

function givePointer(loop: Loop<Block>, stream: Stream, sums: Progressions): void {
  const [{ access: leader, address }] = stream;
  const pointer = addStepping(loop, address, sums, "derived", leader.site);
  for (const { access, block, address: own } of stream) {
    const moved = new Builder(access.site);
    const at = moved.op("i32.add", pointer, own.constant - address.constant);
    Object.assign(access, copyOf({ ...access, offset: 0 }, [at, ...access.args.slice(1)]));
    block.nodes.splice(block.nodes.indexOf(access), 0, ...moved.nodes);
  }
  // Between accesses the pointer may lie outside its block, and so hide it from the collector.
  const bases = [...address.terms].flatMap(([term, count]) => (count === 1 ? sums.basesOf(term) : []));
  for (const latch of loop.latches) latch.nodes.push(...bases.map((base) => keepAlive(base, leader)));
}

export function stepPointers(fn: LirFunction): boolean {
  const graph = addPreheaders(fn);
  let changed = false;
  for (const loop of innermostLoops(graph.loops)) {
    const sums = new Progressions(loop, nodesIn(loop));
    for (const stream of chooseStreams(loop, graph, sums)) {
      givePointer(loop, stream, sums);
      changed = true;
    }
  }
  return changed;
}

/** The same for a product of a counter that a branch waits for, as in `x + dx * i < WIDTH`. */
export function stepProducts(fn: LirFunction): boolean {
  const graph = addPreheaders(fn);
  const replacements = new Replacements();
  for (const loop of innermostLoops(graph.loops)) {
    const inside = nodesIn(loop);
    const sums = new Progressions(loop, inside);
    const multiplies = (node: Node): boolean => inside.has(node) && node.op === "i32.mul";
    const tested = [...loop.blocks]
      .filter((block) => loop.latches.every((latch) => graph.dominates(block, latch)))
      .flatMap(({ exit }) => exit.args.flatMap(({ args }) => args));
    for (const node of new Set(
      tested.filter((each) => inside.has(each) && [each, ...each.args].some(multiplies)),
    )) {
      const sum = sums.linearOf(node);
      if (sum) replacements.set(node, addStepping(loop, sum, sums, "i32", node.site));
    }
  }
  return replacements.applyTo(fn);
}
