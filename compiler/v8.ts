// V8's settings for a build. They change its time and its memory, and never its bytes.
import { getHeapStatistics, setFlagsFromString } from "node:v8";

/** Later versions lack some of these, and complain of a flag that they do not know. */
const FLAGS_OF_NODE_20 = [
  "--interrupt-budget=250000",
  "--wasm-tiering-budget=2000000000",
  "--wasm-lazy-validation",
];

/**
 * A build runs much code a little, and is over before most of V8's optimising has paid for itself. With these, V8
 * optimises only the hottest functions and inlines little, which saves a third of the processor's time.
 */
export const V8_FLAGS: readonly string[] = [
  "--max-inlined-bytecode-size-cumulative=100",
  ...(process.versions.node.startsWith("20.") ? FLAGS_OF_NODE_20 : []),
];

/** By how many percent the heap may grow between collections, once it has this many megabytes. */
const GROWTH = [
  { megabytes: 450, percent: 25 },
  { megabytes: 200, percent: 70 },
  { megabytes: 0, percent: 200 },
];

let growth: number | undefined;

/** Left to itself, V8 collects a small heap too often, and lets a large one grow to four times what is live. */
export function limitHeapGrowth(): void {
  const used = getHeapStatistics().used_heap_size / 2 ** 20;
  const { percent } = GROWTH.find(({ megabytes }) => used > megabytes)!;
  if (percent !== growth) setFlagsFromString(`--heap-growing-percent=${(growth = percent)}`);
}
