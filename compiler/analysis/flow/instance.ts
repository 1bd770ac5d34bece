// An instance is one copy of a function, analysed on its own. A point is one step of an instance.
import { RUNTIME_PREFIX } from "../../../linker/object.ts";
import { FaultAt } from "../../diagnostics/fault.ts";
import { isInTry, type SsaBlock, type SsaFunction, type Step, type StepOperation } from "../ssa/ssa.ts";
import type { Analysis } from "./analysis.ts";
import { reachableFrom } from "./call-graph.ts";
import { Cell, joinWidening, Flag } from "./cell.ts";
import type { Choice } from "./copies.ts";
import { FewMap, FewSet } from "./few.ts";
import type { Shape } from "./heap.ts";
import { NUMBER, Atom, isNothing, join, NOTHING, type Type } from "./types.ts";

export const isRuntimeFile = (file: string): boolean => file.startsWith(RUNTIME_PREFIX);

/** Most points call nothing and make nothing, and share this. */
const NONE = new FewMap<never, never>();
type Entries<K, V> = Omit<FewMap<K, V>, "set" | "delete">;

export class Point {
  private ownCalls: FewMap<Shape, Instance> | undefined;
  private ownChoices: FewMap<Shape, Choice> | undefined;
  private ownMade: FewMap<Shape | undefined, Shape> | undefined;

  constructor(
    readonly instance: Instance,
    readonly step: Step,
  ) {}

  get analysis(): Analysis {
    return this.instance.analysis;
  }

  /** What it calls, by the shape of the function value. Accessors and the library's hooks count too. */
  get calls(): Entries<Shape, Instance> {
    return this.ownCalls ?? NONE;
  }

  get choices(): FewMap<Shape, Choice> {
    return (this.ownChoices ??= new FewMap());
  }

  /** The shapes that it makes, by what they inherit from. */
  get made(): Entries<Shape | undefined, Shape> {
    return this.ownMade ?? NONE;
  }

  makes(parent: Shape | undefined, shape: Shape): void {
    (this.ownMade ??= new FewMap()).set(parent, shape);
  }

  get args(): Type[] {
    return this.step.args.map((arg) => this.instance.types[arg.index]);
  }

  wake(): void {
    this.instance.wake(this.step);
  }

  /** Whether it runs what it calls just once, as an accessor or a conversion need not. */
  get isCall(): boolean {
    const { op } = this.step.operation;
    return op === "call" || op === "invoke" || op === "new";
  }

  /** Whether it may run more than once. `reader` runs again if that comes to be so. */
  repeats(reader: Point = this): boolean {
    return this.step.block.loop !== undefined || this.instance.repeats.read(reader);
  }

  connect(callee: Shape, instance: Instance): void {
    const before = this.calls.get(callee);
    if (before === instance) return;
    if (!this.ownCalls) this.instance.addCallingPoint(this);
    (this.ownCalls ??= new FewMap()).set(callee, instance);
    if (before && ![...this.calls.values()].includes(before)) before.callers.delete(this);
    instance.callers.add(this);
    instance.closure ??= callee;
    // A point can call one function several times, and the new instance must hear of them all.
    if (before) this.wake();
    // What an answer says of an argument depends on who gives it.
    for (const user of this.step.users) this.instance.wake(user);
    // With one caller, any cycle through the instance also passes through that caller, which widens it.
    if (instance.callers.size > 1) instance.setWidening(true);
    if (instance.callers.size > 1 || !this.isCall || this.step.block.loop || this.instance.repeats.value)
      instance.markRepeating();
  }

  /** Whether anything can see a throw from here. If not, a throw ends the program on the spot. */
  get isCaught(): boolean {
    const { instance, step } = this;
    return instance.isCatchable || isInTry(step) || (!!step.block.guard && this.analysis.cleanupShows);
  }

  /** Sends a thrown value to the handler around this point, or out of the instance. */
  raise(thrown: Type): void {
    if (isNothing(thrown)) return;
    const { guard } = this.step.block;
    if (!this.isCaught) return this.analysis.uncaught.add(thrown);
    if (!guard) return this.instance.thrown.add(thrown);
    this.instance.caughtAt(guard.successors[1]).add(thrown);
    this.instance.follow(guard, guard.successors[1]);
  }
}

/** These usually depend on their operands alone, so no point is kept for one unless it calls the library. */
const SELF_CONTAINED = new Set<StepOperation["op"]>([
  "const",
  "unset",
  "phi",
  "publish",
  "answer",
  "unary",
  "arith",
  "text",
  "compare",
  "not",
  "is",
  "expect",
  "jump",
  "guard",
  "branch",
  "return",
]);

export const MANY_SHAPES = 64;

export class Instance {
  readonly types: Type[];
  /** By register, as in `SsaFunction.parameters`. */
  readonly parameters: Cell[];
  /** By register: the numbers that a parameter gets, other than by counting on from itself. */
  readonly starts: (Cell | undefined)[] = [];
  /** What `answers.ts` has found of its parameters. */
  readonly answers: (Cell | undefined)[] = [];
  readonly result = new Cell();
  readonly thrown = new Cell();
  readonly callers = new FewSet<Point>();
  readonly callingPoints = new FewSet<Point>();
  readonly inRuntime: boolean;
  /** The first function value that it was called through. */
  closure: Shape | undefined;
  /** The array that its rest parameter gets. */
  restShape: Shape | undefined;
  /** The shapes of its literals, by their sites. */
  readonly literals = new FewMap<string, Shape>();
  /** It may run more than once. */
  readonly repeats = new Flag();
  /** Some call of it is caught, so it must return what it throws. */
  isCatchable = false;
  queued = false;

  private readonly points: (Point | undefined)[];
  /** By block: the index of the last step that control is known to reach, or -1. */
  private readonly lastReached: Int32Array;
  /** By block: a bit for each of its successors that control is known to go to. */
  private readonly edges: Uint8Array;
  private readonly caught = new FewMap<SsaBlock, Cell>();
  private readonly dirty: Uint8Array;
  private firstDirty = 0;
  private meetsManyShapes = false;

  constructor(
    readonly analysis: Analysis,
    readonly fn: SsaFunction,
    /** The instance whose call made this copy, or that made the closure of a plain function. A root has none. */
    readonly parent: Instance | undefined,
  ) {
    this.inRuntime = isRuntimeFile(fn.hir.file);
    this.types = fn.steps.map(() => NOTHING);
    this.points = fn.steps.map(() => undefined);
    this.parameters = fn.parameters.map(() => new Cell());
    for (const cell of this.parameters) cell.listsTexts = !this.inRuntime || fn.hir.generic;
    this.lastReached = new Int32Array(fn.blocks.length).fill(-1);
    this.dirty = new Uint8Array(fn.steps.length);
    this.edges = new Uint8Array(fn.blocks.length);
    this.setWidening(parent === undefined);
    this.enter(fn.blocks[0]);
  }

  /**
   * Code that serves much of a program would go through all its shapes again for each new one, which takes quadratic
   * time. So it waits until all else is done, unless its callers cannot go on without it.
   */
  get canWait(): boolean {
    return this.meetsManyShapes && this.repeats.value && this.result.type !== NOTHING;
  }

  setWidening(widens: boolean): void {
    for (const cell of [...this.parameters, this.result, this.thrown]) cell.widens = widens;
  }

  pointAt(step: Step): Point {
    if (SELF_CONTAINED.has(step.operation.op)) return this.points[step.index] ?? new Point(this, step);
    return (this.points[step.index] ??= new Point(this, step));
  }

  addCallingPoint(point: Point): void {
    this.points[point.step.index] = point;
    this.callingPoints.add(point);
  }

  markRepeating(): void {
    for (const instance of reachableFrom([this], { has: ({ repeats }) => repeats.value }))
      instance.repeats.raise();
  }

  becomeCatchable(): void {
    if (this.isCatchable) return;
    this.isCatchable = true;
    this.wakeAll();
  }

  wakeAll(): void {
    for (const step of this.fn.steps) this.wake(step);
  }

  /** The points that control reaches, in order, less those that touch nothing outside the instance. */
  get livePoints(): Point[] {
    return this.points.filter((point) => point !== undefined);
  }

  caughtAt(handler: SsaBlock): Cell {
    const cell = this.caught.get(handler) ?? new Cell();
    this.caught.set(handler, cell);
    return cell;
  }

  reaches(step: Step): boolean {
    return step.index <= this.lastReached[step.block.index];
  }

  takes(from: SsaBlock, to: SsaBlock): boolean {
    return (this.edges[from.index] & edgeBit(from, to)) !== 0;
  }

  follow(from: SsaBlock, to: SsaBlock): void {
    if (this.takes(from, to)) return;
    this.edges[from.index] |= edgeBit(from, to);
    if (this.lastReached[to.index] < 0) return this.enter(to);
    for (const step of to.steps) {
      if (step.operation.op !== "phi") break;
      this.wake(step);
    }
  }

  wake(step: Step): void {
    if (!this.reaches(step)) return;
    this.dirty[step.index] = 1;
    this.firstDirty = Math.min(this.firstDirty, step.index);
    this.analysis.schedule(this);
  }

  /** Evaluates the steps whose inputs have changed, earliest first, until none is left. */
  run(evaluate: (point: Point) => Type): void {
    const { effort } = this.analysis;
    for (let index; !effort.isExhausted && (index = this.dirty.indexOf(1, this.firstDirty)) >= 0;) {
      this.dirty[index] = 0;
      this.firstDirty = index + 1;
      const step = this.fn.steps[index];
      try {
        const point = this.pointAt(step);
        this.record(step, evaluate(point));
        if (this.meetsManyShapes) effort.count(point);
      } catch (cause) {
        throw new FaultAt({ file: this.fn.hir.file, line: step.line, column: step.column }, cause);
      }
    }
    this.firstDirty = this.dirty.length;
  }

  private enter(block: SsaBlock): void {
    this.lastReached[block.index] = block.steps[0].index;
    this.wake(block.steps[0]);
  }

  private record(step: Step, found: Type): void {
    const { op } = step.operation;
    const before = this.types[step.index];
    const type = this.analysis.options.narrow || this.inRuntime ? found : withoutNarrowing(found);
    const after = op === "phi" && step.block.isLoopHeader ? joinWidening(before, type) : join(before, type);
    if (after !== before) {
      this.types[step.index] = after;
      this.meetsManyShapes ||= after.shapes.length > MANY_SHAPES;
      for (const user of step.users) this.wake(user);
    }
    // Control passes a step only once it can give a value, so code after a call that never returns stays dead.
    const passes = after !== NOTHING || op === "phi" || op === "unset" || op === "parameter";
    if (passes && this.lastReached[step.block.index] === step.index && step !== step.block.steps.at(-1)) {
      this.lastReached[step.block.index]++;
      this.wake(this.fn.steps[step.index + 1]);
    }
  }
}

const edgeBit = (from: SsaBlock, to: SsaBlock): number => (from.successors[0] === to ? 1 : 2);

function withoutNarrowing(type: Type): Type {
  return isNothing(type)
    ? type
    : { ...type, atoms: type.atoms | Atom.Tagged, number: type.number && NUMBER.number };
}
