import type { Dominators } from "./dominators.ts";

export interface Loop<B> {
  readonly header: B;
  /** In reverse postorder, with the blocks of inner loops. */
  readonly blocks: Set<B>;
  /** The blocks that jump back to the header. */
  readonly latches: readonly B[];
  readonly parent: Loop<B> | undefined;
  readonly depth: number;
}

export interface LoopForest<B> {
  /** Each loop comes before those inside it. */
  readonly loops: readonly Loop<B>[];
  readonly innermost: ReadonlyMap<B, Loop<B>>;
}

/** The natural loops of a reducible graph. */
export function findLoops<B>(
  dominators: Dominators<B>,
  predecessorsOf: (block: B) => readonly B[],
): LoopForest<B> {
  const loops: Loop<B>[] = [];
  const innermost = new Map<B, Loop<B>>();
  const reachedFrom = (block: B): B[] =>
    predecessorsOf(block).filter((from) => dominators.indexOf(from) >= 0);
  for (const header of dominators.order) {
    const latches = reachedFrom(header).filter((from) => dominators.dominates(header, from));
    if (latches.length === 0) continue;
    const body = new Set<B>([header, ...latches]);
    for (const block of body) if (block !== header) for (const from of reachedFrom(block)) body.add(from);
    const blocks = new Set([...body].sort((a, b) => dominators.indexOf(a) - dominators.indexOf(b)));
    const parent = innermost.get(header);
    const loop = { header, blocks, latches, parent, depth: (parent?.depth ?? 0) + 1 };
    loops.push(loop);
    for (const block of blocks) innermost.set(block, loop);
  }
  return { loops, innermost };
}
