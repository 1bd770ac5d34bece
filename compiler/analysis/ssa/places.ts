// Follows a field or a global through the function that assigns it, as if it were a variable.
//
// A read of it gets one more operand, the value that it last held, so that what was learnt of that value carries on.
// A store is *deferred* if the function goes on to test or replace the value: `publish` steps then say what the place
// holds in the end. Whether other code touches the place in between is for `flow/forwarding.ts` to check.
import { newStep, type Place, type SsaBlock, type Step } from "./ssa.ts";

/** Bounds the work for a function that assigns very many. */
const MOST_PLACES = 48;

/** What a step reads or assigns by name. An array's length also changes by itself. */
function nameAt({ operation }: Step): string | undefined {
  if (operation.op === "getGlobal" || operation.op === "setGlobal") return `:${operation.name}`;
  const isProperty = operation.op === "get" || operation.op === "set";
  return isProperty && operation.key !== "length" ? `.${operation.key}` : undefined;
}

export const isStore = ({ operation: { op } }: Step): boolean => op === "set" || op === "setGlobal";

/** The one value that a sum with a constant is made from, as in `n++`. */
function baseOf({ operation, args }: Step): Step | undefined {
  if (operation.op === "unary" && operation.operator === "plus") return args[0];
  const isSum = operation.op === "arith" && (operation.operator === "+" || operation.operator === "-");
  return isSum && args[1].operation.op === "const" ? args[0] : undefined;
}

/** The operands of which a step may show more. */
function testedAt({ operation: { op }, args }: Step): readonly Step[] {
  if (op === "getKeyed" || op === "setKeyed") return [args[1]];
  return op === "compare" || op === "same" || op === "branch" ? args : [];
}

type Held = Map<Place, Step>;

/** Nothing is carried round a loop, or into a handler. */
const startsAfresh = (block: SsaBlock): boolean =>
  block.predecessors.some(
    ({ index, steps, successors }) =>
      index >= block.index || (steps.at(-1)!.operation.op === "guard" && successors[1] === block),
  );

class Places {
  readonly ofSteps = new Map<Step, Place>();
  private readonly byObject = new Map<Step | undefined, Map<string, Place>>();
  /** For a read that repeats an earlier value, the first step that gave it. */
  private readonly originals = new Map<Step, Step>();
  /** The place that has held each value, or a sum of it. */
  private readonly holders = new Map<Step, Place>();
  /** By block, what the places hold at its start and at its end. */
  private readonly entries: Held[] = [];
  private readonly exits: Held[] = [];
  /** The last step, in the order of the blocks, that may change what is known of each place. */
  private readonly lastUses = new Map<Place, Step>();

  constructor(private readonly assigned: ReadonlySet<string>) {}

  private placeAt(step: Step, name: string): Place {
    const [object] = name.startsWith(".") ? step.args : [];
    const original = this.originals.get(object) ?? object;
    const named = this.byObject.get(original) ?? new Map<string, Place>();
    const place = named.get(name) ?? {
      isAssigned: this.assigned.has(name),
      repeatedObjects: new Map(),
      deferred: new Set(),
    };
    this.byObject.set(original, named.set(name, place));
    if (original !== object) place.repeatedObjects.set(object, original);
    return place;
  }

  private enter(block: SsaBlock): Held {
    const [first, ...others] = startsAfresh(block)
      ? []
      : block.predecessors.map(({ index }) => this.exits[index]);
    const held: Held = new Map();
    for (const [place, value] of first ?? []) {
      if (!others.every((each) => each.has(place))) continue;
      const values = [value, ...others.map((each) => each.get(place)!)];
      if (others.length > 0 && place.isAssigned) {
        held.set(place, newStep(block, { op: "phi", isTypeOnly: true }, values, value));
        block.steps.unshift(held.get(place)!);
      } else if (values.every((each) => each === value)) held.set(place, value);
    }
    return held;
  }

  private access(step: Step, name: string, held: Held): void {
    const place = this.placeAt(step, name);
    const previous = held.get(place);
    if (!previous && held.size >= MOST_PLACES) return;
    this.ofSteps.set(step, place);
    if (!place.isAssigned) {
      if (previous) this.originals.set(step, previous);
      else held.set(place, step);
      return;
    }
    const value = isStore(step) ? step.args.at(-1)! : step;
    if (isStore(step)) this.lastUses.set(place, step);
    else if (previous) step.args = [...step.args, previous];
    held.set(place, value);
    for (let each: Step | undefined = value; each; each = baseOf(each)) this.holders.set(each, place);
  }

  link(block: SsaBlock): void {
    const held = new Map((this.entries[block.index] = this.enter(block)));
    for (const step of block.steps) {
      const name = nameAt(step);
      if (name !== undefined) this.access(step, name, held);
      for (const value of testedAt(step)) {
        const place = this.holders.get(value);
        // A write shows at once that its index is one. What any other test shows is known in the blocks that follow.
        const last = step.operation.op === "setKeyed" ? step : block.steps.at(-1)!;
        if (place) this.lastUses.set(place, last);
      }
    }
    this.exits[block.index] = held;
  }

  /** Gives the places with deferred stores that the block leaves to those after it. */
  publish(block: SsaBlock, inherited: Iterable<Place>): Set<Place> {
    const held = new Map(this.entries[block.index]);
    const pending = new Set(inherited);
    const steps: Step[] = [];
    const flush = (at: Step, isDue: (place: Place) => boolean): void => {
      for (const place of pending)
        if (isDue(place) && pending.delete(place))
          steps.push(newStep(block, { op: "publish", place }, [held.get(place)!], at));
    };
    const seen = new Set<Step>();
    const isDone = (place: Place): boolean =>
      this.lastUses.get(place)!.block.index < block.index || seen.has(this.lastUses.get(place)!);
    const isDropped = (place: Place): boolean =>
      block.successors.length === 0 || !this.entries[block.successors[0].index].has(place);
    for (const step of block.steps) {
      if (step.operation.op !== "phi") flush(step, isDone);
      if (step === block.steps.at(-1)) flush(step, isDropped);
      steps.push(step);
      seen.add(step);
      const place = this.ofSteps.get(step);
      if (place?.isAssigned) held.set(place, isStore(step) ? step.args.at(-1)! : step);
      if (!place || !isStore(step)) continue;
      if (isDone(place)) pending.delete(place);
      else {
        pending.add(place);
        place.deferred.add(step);
      }
    }
    block.steps = steps;
    return pending;
  }
}

/** Gives the place of each step that reads or assigns one. */
export function followPlaces(blocks: readonly SsaBlock[]): ReadonlyMap<Step, Place> {
  const stores = blocks.flatMap(({ steps }) => steps.filter(isStore));
  const places = new Places(new Set(stores.flatMap((step) => nameAt(step) ?? [])));
  if (stores.length === 0) return places.ofSteps;
  for (const block of blocks) places.link(block);
  const pending: Set<Place>[] = [];
  for (const block of blocks) {
    const sources = startsAfresh(block) ? [] : block.predecessors;
    pending[block.index] = places.publish(
      block,
      sources.flatMap(({ index }) => [...pending[index]]),
    );
  }
  return places.ofSteps;
}
