// Software pipelining, for a loop that is unrolled twice: the floating-point work that opens the second iteration is
// done beside that of the first, so that each fills the other's stalls. An iteration that may have changed what was
// loaded early, as when two balls collide, goes round the loop instead of on to the second.
import type { Loop } from "../../graph/loops.ts";
import { branch, graphOf, phisOf, preheaderOf, Replacements, splitEdge, type Graph } from "../lir/blocks.ts";
import type { Block, LirFunction, Node } from "../lir/lir.ts";
import { copyOf, hasEffect, int, isComparison, isHarmless, type Access } from "../lir/nodes.ts";
import { effectOn } from "../analysis/aliases.ts";
import type { Effects } from "../analysis/effects.ts";
import { integers } from "../analysis/ranges.ts";
import { Variables, type Copies } from "../analysis/variables.ts";
import { Builder } from "../fold/builder.ts";
import { nodesIn } from "./copies.ts";
import { stepOf, type Counter } from "./counters.ts";

/** Operations on doubles. With fewer there is little to wait for, and with more, too few registers. */
const MIN_OPERATIONS = 2;
const MAX_OPERATIONS = 20;

export interface Overlap {
  readonly header: Block;
  readonly body: Block;
  /** What the loop adds to each phi that takes fixed steps. */
  readonly steps: ReadonlyMap<Node, Node>;
  /** What is done early, in order. Each is in the header or the body. */
  readonly opening: readonly Node[];
  /** The objects that every iteration stores to, and that the next loads from early. It must have other ones. */
  readonly updated: readonly Node[];
  /** After any of these, the next iteration starts afresh. */
  readonly spoilers: readonly Block[];
}

/** Writes nodes as the next iteration would have them. `own` gives this iteration's value for one of the loop's. */
class NextIteration {
  private readonly values = new Map<Node, Node>();

  constructor(
    private readonly steps: ReadonlyMap<Node, Node>,
    private readonly own: (node: Node) => Node = (node) => node,
  ) {}

  write(make: Builder, node: Node): Node {
    const valueFor = (arg: Node): Node =>
      this.steps.has(arg)
        ? make.op("i32.add", this.own(arg), this.steps.get(arg)!)
        : (this.values.get(arg) ?? arg);
    const value = make.add(copyOf(node, node.args.map(valueFor)));
    this.values.set(node, value);
    return value;
  }
}

/** Whether a test of a counter, other than the loop's own, may be what keeps the next iteration from a bad address. */
function isCutShort(loop: Loop<Block>, inside: ReadonlySet<Node>, steps: ReadonlyMap<Node, Node>): boolean {
  const tested = new Set<Node>();
  for (const block of loop.blocks) {
    const leaves = block !== loop.header && block.exit.targets.some((target) => !loop.blocks.has(target));
    for (const { args } of [
      ...block.nodes.filter(({ op }) => op === "check"),
      ...(leaves ? [block.exit] : []),
    ])
      tested.add(args[0]);
  }
  for (const node of tested) {
    if (inside.has(node) && node.op !== "load") for (const arg of node.args) tested.add(arg);
  }
  return [...steps.keys()].some((phi) => tested.has(phi));
}

export const isCall = ({ op }: Node): boolean => op === "call" || op === "native" || op === "allocate";
const isArithmetic = ({ op }: Node): boolean => op.startsWith("f64.") && !isComparison(op);

export function planOverlap(
  loop: Loop<Block>,
  { body }: Counter,
  graph: Graph,
  effects: Effects,
): Overlap | undefined {
  const { header } = loop;
  const inside = nodesIn(loop);
  const entry = header.predecessors.indexOf(preheaderOf(loop));
  const steps = new Map<Node, Node>();
  for (const phi of phisOf(header)) {
    const step = phi.type === "f64" ? undefined : stepOf(phi, entry);
    if (step && !inside.has(step)) steps.set(phi, step);
  }
  if (body === header || body.predecessors.length > 1 || isCutShort(loop, inside, steps)) return undefined;

  // Stores to `other` are left out: a test at run time shows that it is not the object that is loaded from.
  const changes = (load: Node, nodes: readonly Node[], other?: Node): boolean =>
    nodes.some(
      (node) =>
        hasEffect(node) &&
        !(node.op === "store" && node.args[0] === other) &&
        effectOn(load as Access, node, effects),
    );
  const isCertain = (block: Block): boolean => loop.latches.every((latch) => graph.dominates(block, latch));
  const always = [...loop.blocks].filter(isCertain).flatMap(({ nodes }) => nodes);
  if (always.some(isCall)) return undefined;

  const next = new NextIteration(steps);
  const early = new Map<Node, Node>();
  const objectOf = (load: Node): Node | undefined =>
    (load as Access).region.kind === "fields" && load.args[0].op === "load" && early.has(load.args[0])
      ? load.args[0]
      : undefined;
  const first = [...header.nodes, ...body.nodes];
  for (const [index, node] of first.entries()) {
    if (node.op === "check") break;
    const isLoad =
      node.op === "load" && !node.region.volatile && !(node.region.native && !node.region.within);
    if (!isLoad && !isHarmless(node)) continue;
    if (!node.args.every((arg) => !inside.has(arg) || steps.has(arg) || early.has(arg))) continue;
    const value = next.write(new Builder(node.site), node);
    const isSpoilt =
      value.op === "load" && (changes(value, always, objectOf(node)) || changes(node, first.slice(0, index)));
    if (!isSpoilt) early.set(node, value);
  }

  const wanted = new Set([...early.keys()].filter(isArithmetic));
  if (wanted.size < MIN_OPERATIONS || wanted.size > MAX_OPERATIONS) return undefined;
  for (const { args } of wanted) for (const arg of args) if (early.has(arg)) wanted.add(arg);
  const opening = first.filter((node) => wanted.has(node));
  const loads = opening.filter(({ op }) => op === "load");
  const updated = new Set(
    loads.filter((load) => changes(early.get(load)!, always)).map(({ args }) => args[0]),
  );
  const spoils = (load: Node, nodes: readonly Node[]): boolean =>
    changes(early.get(load)!, nodes, updated.has(load.args[0]) ? load.args[0] : undefined);
  const spoilers = [...loop.blocks].filter(
    ({ nodes }) => nodes.some(isCall) || loads.some((load) => spoils(load, nodes)),
  );
  return { header, body, steps, opening, updated: [...updated], spoilers };
}

/** Whether the second iteration is made whenever the first is. */
export const alwaysGoesOn = ({ updated, spoilers }: Overlap): boolean =>
  updated.length + spoilers.length === 0;

/** The blocks of one unrolled iteration, by those of the loop. */
type Iteration = ReadonlyMap<Block, Block>;

/** Gives the rest of the work, which is to be done once the copies are repaired. */
export function overlapIterations(
  fn: LirFunction,
  overlap: Overlap,
  [first, second]: readonly Iteration[],
  copies: Copies,
): () => void {
  const { header, body, steps, opening, updated, spoilers } = overlap;
  const copyIn = (iteration: Iteration, node: Node): Node =>
    copies.get(node)!.get(iteration.get(header)!) ?? copies.get(node)!.get(iteration.get(body)!)!;
  const next = new NextIteration(steps, (node) => copyIn(first, node));
  const replacements = new Replacements();
  const { nodes } = first.get(body)!;
  let place = 0;
  for (const node of opening) {
    const make = new Builder(node.site);
    replacements.set(copyIn(second, node), next.write(make, node));
    place = Math.max(place, nodes.indexOf(copyIn(first, node)) + 1);
    nodes.splice(place, 0, ...make.nodes);
    place += make.nodes.length;
  }
  if (alwaysGoesOn(overlap)) return () => replacements.applyTo(fn);

  const [top, onward] = [first.get(header)!, second.get(header)!];
  const fork = splitEdge(fn, onward.predecessors[0], onward);
  onward.predecessors = [];
  branch(fork, int(0), top, onward);
  phisOf(top).forEach(({ args }, index) => args.push(phisOf(onward)[index].args[0]));
  return () => {
    const make = new Builder(top.exit.site, first.get(body)!.nodes);
    const isRepeat = updated
      .map((object) => make.op("i32.eq", copyIn(first, object), copyIn(second, object)))
      .reduce((any, same) => make.op("i32.or", any, same), int(0));
    const marks = new Map([
      [first.get(body)!, isRepeat],
      ...spoilers.map((block) => [first.get(block)!, int(1)] as const),
    ]);
    const variables = new Variables(graphOf(fn));
    fork.exit.args = [
      variables.declare({ type: "i32", site: top.exit.site, range: integers(0, 1) }, marks).atEnd(fork),
    ];
    variables.finish();
    replacements.applyTo(fn);
  };
}
