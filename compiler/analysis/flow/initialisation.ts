// Follows a new object through the code that sets it up, to find the fields that can be read too soon.
//
// It starts where the object is made, and enters each function that is given the object, such as its constructor.
// Once the object has escaped, by being stored anywhere, any code that is called may be the one to read it.
import type { Intrinsic } from "../../contract/intrinsics.ts";
import { FIRST_PARAMETER, THIS } from "../hir/hir.ts";
import { parseKey } from "../hir/keys.ts";
import type { SsaBlock, Step } from "../ssa/ssa.ts";
import type { Field, Shape } from "./heap.ts";
import type { Instance, Point } from "./instance.ts";
import { keyWrittenAt } from "./keys.ts";
import { markAbsent } from "./presence.ts";
import { isNothing, UNDEFINED } from "./types.ts";

const STEPS_FOR_ONE_SHAPE = 200_000;

interface State {
  /** The fields that may not have been added yet, in their order. */
  absent: Set<Field>;
  /** The fields that a class has defined, and that may have no value yet. */
  blank: Set<Field>;
  escaped: boolean;
}

/** What holds when a function returns. */
interface Outcome extends State {
  givesIt: boolean;
  givesAnother: boolean;
}

const copyOf = ({ absent, blank, escaped }: State): State => ({
  absent: new Set(absent),
  blank: new Set(blank),
  escaped,
});
const isSettled = ({ absent, blank }: State): boolean => absent.size === 0 && blank.size === 0;

function merge(into: State | undefined, from: State): State {
  if (!into) return copyOf(from);
  for (const field of from.absent) into.absent.add(field);
  for (const field of from.blank) into.blank.add(field);
  into.escaped ||= from.escaped;
  return into;
}

const LOOK_ONLY = new Set([
  "same",
  "is",
  "instanceOf",
  "isList",
  "varies",
  "not",
  "branch",
  "answer",
  "return",
]);
const ACT_ON_FIRST = new Set<string>([
  ...["get", "set", "define", "has", "getKeyed", "setKeyed", "invoke"],
  ...([
    "defineField",
    "guardWrites",
    "setParent",
    "parentOf",
    "fieldCount",
    "fieldName",
    "fieldOrder",
    "fieldRole",
    "fieldValue",
    "isFieldListed",
    "setFieldValue",
    "removeField",
  ] satisfies Intrinsic[]),
]);

/** By operand: the register in which a function that the step calls gets it. */
function registersAt({ operation, args }: Step): (number | undefined)[] {
  const { op } = operation;
  const receiver = op === "call" ? 1 : op === "invoke" || op === "get" || op === "set" ? 0 : -1;
  const first =
    "spread" in operation && operation.spread
      ? Infinity
      : op === "call"
        ? 2
        : op === "invoke" || op === "new"
          ? 1
          : Infinity;
  return args.map((_, index) =>
    index === receiver ? THIS : index >= first ? FIRST_PARAMETER + index - first : undefined,
  );
}

export class InitialisationWalk {
  private budget = STEPS_FOR_ONE_SHAPE;
  private readonly active = new Set<Instance>();

  constructor(
    private readonly shape: Shape,
    private readonly reachOf: (instance: Instance) => ReadonlySet<Instance>,
  ) {}

  check(fields: readonly Field[]): void {
    const start = (): State => ({ absent: new Set(fields), blank: new Set(), escaped: false });
    const constructed = new Map<Instance, Outcome | undefined>();
    for (const creator of this.shape.creators) {
      const { step } = creator;
      if (![...creator.made.values()].includes(this.shape)) this.expose(start());
      else if (step.operation.op !== "new") this.finish(creator, start());
      for (const constructor of step.operation.op === "new" ? this.constructorsAt(creator) : []) {
        if (!constructed.has(constructor))
          constructed.set(constructor, this.enter(constructor, [THIS], start()));
        const outcome = constructed.get(constructor);
        if (outcome?.givesAnother) this.expose(outcome);
        else if (outcome) this.finish(creator, copyOf(outcome));
      }
    }
    if (this.budget < 0)
      for (const field of this.shape.fields.values()) if (field.startsBlank) this.markBlank(field);
  }

  private constructorsAt({ calls }: Point): Instance[] {
    const serves = ({ fn, parameters }: Instance): boolean =>
      !fn.parameters[THIS] || parameters[THIS].type.shapes.includes(this.shape);
    return [...calls.keys()]
      .filter(({ code }) => code?.constructs)
      .map((type) => calls.get(type)!)
      .filter(serves);
  }

  /** The function that makes an object may go on to add to it. */
  private finish({ instance, step }: Point, state: State): void {
    // The walk would miss the handler of a guard that comes before it starts.
    const isCaught =
      step.block.guard !== undefined && instance.takes(step.block.guard, step.block.guard.successors[1]);
    this.expose(state, (field) => field.isDeclared || isCaught);
    const outcome = isSettled(state) ? undefined : this.follow(instance, new Set([step]), state, step);
    if (outcome) this.expose(outcome);
  }

  private markBlank(field: Field): void {
    field.add(UNDEFINED);
    field.mayBeUnset = true;
  }

  /** Reflection tests for a field by itself, so only its value matters there. */
  private expose(state: State, isRead: (field: Field, byName: boolean) => boolean = () => true): void {
    for (const field of state.absent)
      if (isRead(field, true) && state.absent.delete(field)) markAbsent(field);
    for (const field of state.blank)
      if (isRead(field, false) && state.blank.delete(field)) this.markBlank(field);
  }

  /** Has the fields that are still to come note when they do, since their order or their absence may be seen. */
  private stampAbsent({ absent }: State): void {
    for (const field of absent) this.shape.stamp(field);
  }

  private enter(instance: Instance, registers: readonly number[], state: State): Outcome | undefined {
    this.active.add(instance);
    const outcome = this.follow(
      instance,
      new Set(registers.flatMap((each) => instance.fn.parameters[each] ?? [])),
      state,
    );
    this.active.delete(instance);
    return outcome;
  }

  /** `names` are the values that are the object, if they are any object. */
  private follow(
    instance: Instance,
    names: Set<Step>,
    entry: State,
    after?: Step,
    leaky = new Set<SsaBlock>(),
  ): Outcome | undefined {
    const { blocks } = instance.fn;
    const first = after?.block ?? blocks[0];
    const states = new Map([[first, copyOf(entry)]]);
    const known = leaky.size;
    let outcome: Outcome | undefined;
    for (const block of blocks.slice(first.index)) {
      const state = states.get(block);
      if (!state) continue;
      // A loop's later turns start with whatever its earlier ones let escape.
      state.escaped ||= leaky.has(block);
      for (const step of block.steps)
        if (step.index > (after?.index ?? -1) && instance.reaches(step))
          this.visit(instance.pointAt(step), names, state);
      const exit = block.steps[block.steps.length - 1];
      if (exit.operation.op === "return" && instance.reaches(exit)) {
        const givesIt = names.has(exit.args[0]);
        const givesAnother = !givesIt && instance.types[exit.args[0].index].shapes.length > 0;
        outcome = {
          ...merge(outcome, state),
          givesIt: givesIt || !!outcome?.givesIt,
          givesAnother: givesAnother || !!outcome?.givesAnother,
        };
      }
      block.successors.forEach((next, position) => {
        if (!instance.takes(block, next)) return;
        if (next.index <= first.index) return this.expose(state);
        const passesIt = next.steps.some(
          ({ operation, args }) =>
            operation.op === "phi" && names.has(args[next.predecessors.indexOf(block)]),
        );
        if (next.index <= block.index)
          return void ((state.escaped || passesIt) && !isSettled(state) && leaky.add(next));
        states.set(next, merge(states.get(next), state));
        // What the guard covers may let the object escape before it throws.
        if (exit.operation.op === "guard" && position === 1) states.get(next)!.escaped = true;
      });
    }
    return leaky.size > known ? this.follow(instance, names, entry, after, leaky) : outcome;
  }

  private visit(point: Point, names: Set<Step>, state: State): void {
    if (this.budget-- < 0) return this.expose(state);
    const { instance, step } = point;
    const { operation, args, block } = step;
    const usesIt = args.some((arg) => names.has(arg));
    if (operation.op === "refine" || operation.op === "expect") {
      if (names.has(args[0])) names.add(step);
    } else if (operation.op === "phi") {
      const taken = args.filter((_, index) => instance.takes(block.predecessors[index], block));
      const isOnlyIt = taken.every((arg) => names.has(arg) || instance.types[arg.index].shapes.length === 0);
      if (usesIt && isOnlyIt && !block.isLoopHeader) names.add(step);
      else state.escaped ||= taken.some((arg) => names.has(arg));
      return;
    } else if (usesIt && !LOOK_ONLY.has(operation.op)) {
      const actsOnFirst = ACT_ON_FIRST.has(operation.op === "intrinsic" ? operation.name : operation.op);
      const registers = registersAt(step);
      state.escaped ||= args.some(
        (arg, index) => names.has(arg) && registers[index] === undefined && !(index === 0 && actsOnFirst),
      );
    }
    if (usesIt || state.escaped) {
      const reflects = this.shape.reflectors.has(point);
      if (reflects) this.stampAbsent(state);
      this.expose(
        state,
        (field, byName) =>
          (byName && field.testers.has(point)) || (field.readers.has(point) && !(byName && reflects)),
      );
    }
    if (operation.op === "throw" && state.escaped && point.isCaught) this.expose(state);
    if (point.calls.size > 0) this.call(point, names, state);
    this.write(point, names.has(args[0]), state);
  }

  private write(point: Point, isOnIt: boolean, state: State): void {
    const field = this.shape.fields.get(keyWrittenAt(point) ?? "");
    if (!field?.writers.has(point)) return;
    const { operation, block } = point.step;
    const isBlank = operation.op === "define" && operation.blank;
    if (isBlank && (!isOnIt || block.guard)) this.markBlank(field);
    if (!isOnIt && !state.escaped) return;
    if (
      this.shape.enumerated.value &&
      !parseKey(field.key).hidden &&
      (field.hasStamp || state.absent.has(field))
    ) {
      const next = [...this.shape.fields.values()].find(
        (each) => state.absent.has(each) && !each.hasStamp && !parseKey(each.key).hidden,
      );
      if (field !== next || !isOnIt) this.stampAbsent(state);
    }
    if (!isOnIt) return;
    state.absent.delete(field);
    if (isBlank) state.blank.add(field);
    else state.blank.delete(field);
  }

  private call(point: Point, names: Set<Step>, state: State): void {
    const { step } = point;
    const { operation } = step;
    const given = registersAt(step).filter(
      (register, index): register is number => register !== undefined && names.has(step.args[index]),
    );
    // A parent's constructor may leave fields blank, however settled the object is now.
    if (isSettled(state) && !(operation.op === "call" && operation.constructs)) return;
    const callees = new Set(point.calls.values());
    if (given.length === 0) {
      // The library gets the object of a keyed access, and may pass it to an accessor.
      state.escaped ||= step.args.some((arg) => names.has(arg)) && operation.op !== "expect";
      if (state.escaped) for (const callee of callees) this.callOut(callee, state);
      return;
    }
    const outcomes = [...callees].flatMap((callee) => this.callWith(callee, given, copyOf(state)) ?? []);
    const after = outcomes.reduce<State | undefined>(merge, point.isCall ? undefined : state);
    if (!after) return;
    const givesIt = outcomes.some((outcome) => outcome.givesIt);
    const isOnlyIt =
      point.isCall && operation.op !== "new" && !outcomes.some((outcome) => outcome.givesAnother);
    if (givesIt && isOnlyIt) names.add(step);
    after.escaped ||= givesIt && !isOnlyIt;
    // One of them may be a getter, which runs before the method that it gives.
    if (after.escaped && callees.size > 1)
      for (const callee of callees) if (!callee.inRuntime) this.callOut(callee, state);
    Object.assign(state, after);
  }

  private callWith(callee: Instance, given: readonly number[], state: State): Outcome | undefined {
    const { fn, parameters } = callee;
    const { rest, restFrom = fn.hir.parameters - 1 } = fn.hir;
    const used = given.filter(
      (register) => register < FIRST_PARAMETER + fn.hir.parameters && fn.parameters[register],
    );
    const mayGet = (register: number): boolean => parameters[register].type.shapes.includes(this.shape);
    // It is the method of some other shape.
    if (used.includes(THIS) && !mayGet(THIS)) return undefined;
    const isCollected = rest && given.some((register) => register >= FIRST_PARAMETER + restFrom);
    state.escaped ||= isCollected || this.active.has(callee);
    if (!this.active.has(callee)) return this.enter(callee, used.filter(mayGet), state);
    this.callOut(callee, state);
    return { ...state, givesIt: false, givesAnother: true };
  }

  private callOut(callee: Instance, state: State): void {
    if (!isNothing(callee.thrown.type)) return this.expose(state);
    if (isSettled(state)) return;
    const { shape } = this;
    const reach = this.reachOf(callee);
    const isReached = ({ instance }: Point): boolean => reach.has(instance);
    const mayAdd = (field: Field): boolean =>
      (field.hasStamp || state.absent.has(field)) && [...field.writers].some(isReached);
    if (
      shape.enumerated.value &&
      ([...shape.reflectors].some(isReached) || [...shape.fields.values()].some(mayAdd))
    )
      this.stampAbsent(state);
    this.expose(
      state,
      (field, byName) =>
        (byName && [...field.testers].some(isReached)) ||
        [...field.readers].some((reader) => isReached(reader) && !(byName && shape.reflectors.has(reader))),
    );
  }
}
