// Divides the hot blocks of a function into traces: paths that are each scheduled as one.
//
// A trace's first block dominates the others. It goes on through a join if all the ways there are short. They may
// make a call only on a cold path in a loop.
import { Dominators, reversePostorder } from "../../graph/dominators.ts";
import { type CodeBlock, isRealCall } from "../finish/code.ts";
import { likelierSide } from "../finish/layout.ts";

const MOST_ARMS = 12;
/** A longer arm is likely to be a rare case, and would hide what follows it from the scheduler. */
const LONGEST_ARM = 12;

export interface Step {
  readonly block: CodeBlock;
  readonly index: number;
  /** The step of its immediate dominator. */
  readonly parent: Step | undefined;
  /** Of a join: all the blocks between that dominator and it, whether on the trace or off it. */
  readonly arms: ReadonlySet<CodeBlock> | undefined;
}

export function dominates(step: Step, later: Step | undefined): boolean {
  while (later && later.index > step.index) later = later.parent;
  return later === step;
}

/** Each comes before those that its first block dominates. */
export function findTraces(entry: CodeBlock): Step[][] {
  const blocks = reversePostorder(entry, ({ successors }) => successors);
  const predecessors = new Map(blocks.map((block): [CodeBlock, CodeBlock[]] => [block, []]));
  for (const block of blocks) for (const next of block.successors) predecessors.get(next)!.push(block);
  const dominators = new Dominators(blocks, (block) => predecessors.get(block)!.toReversed());
  const taken = new Set<CodeBlock>();
  /** How many blocks of its own loop each one dominates. */
  const reach = new Map(blocks.map((block) => [block, 0]));
  for (const block of blocks.slice(1).reverse()) {
    const parent = dominators.parentOf(block);
    if (block.loop === parent.loop && !block.cold)
      reach.set(parent, reach.get(parent)! + reach.get(block)! + 1);
  }

  const stepTo = (block: CodeBlock, trace: readonly Step[]): Step | undefined => {
    if (block.cold || taken.has(block) || block.loop !== trace[0].block.loop) return undefined;
    const [top, sources] = [dominators.parentOf(block), predecessors.get(block)!];
    const parent = trace.slice(-MOST_ARMS).find((step) => step.block === top);
    if (parent === undefined || sources.length > MOST_ARMS) return undefined;
    if (sources.length === 1) return { block, index: trace.length, parent, arms: undefined };
    const arms = new Set(sources.filter((each) => each !== top));
    for (const arm of arms) {
      if (arm === block || arms.size > MOST_ARMS) return undefined;
      if (arm.lines.some(isRealCall) && !(arm.cold && block.loop)) return undefined;
      for (const each of predecessors.get(arm)!) if (each !== top) arms.add(each);
    }
    return { block, index: trace.length, parent, arms };
  };

  const nextStep = (trace: readonly Step[]): Step | undefined => {
    const { block } = trace.at(-1)!;
    if (block.table) return undefined;
    const targets = likelierSide(block) === 0 ? block.successors : block.successors.toReversed();
    const steps = targets.flatMap((next) => stepTo(next, trace) ?? []);
    // Of two arms, the one that leads on to more is likely to be the usual way.
    if (steps.every(({ arms }) => !arms)) steps.sort((a, b) => reach.get(b.block)! - reach.get(a.block)!);
    const isShortArm = ({ arms, block: { lines } }: Step): boolean => !arms && lines.length <= LONGEST_ARM;
    return steps.find(isShortArm) ?? steps.find(({ arms }) => arms) ?? steps.at(0);
  };

  const traces: Step[][] = [];
  for (const block of blocks) {
    if (block.cold || taken.has(block)) continue;
    const trace: Step[] = [];
    for (
      let step: Step | undefined = { block, index: 0, parent: undefined, arms: undefined };
      step;
      step = nextStep(trace)
    ) {
      trace.push(step);
      taken.add(step.block);
    }
    traces.push(trace);
  }
  return traces;
}
