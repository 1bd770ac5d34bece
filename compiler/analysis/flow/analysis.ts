// The state of the whole-program analysis, and the worklist that drives it to a fixed point.
import type { Hook } from "../../contract/hooks.ts";
import {
  type FunctionId,
  type GlobalName,
  type HirFunction,
  type HirProgram,
  type Initialiser,
  type Failure,
} from "../hir/hir.ts";
import { toSsa } from "../ssa/index.ts";
import type { SsaFunction } from "../ssa/ssa.ts";
import { Cell, Flag } from "./cell.ts";
import { Effort } from "./effort.ts";
import type { Forwarding } from "./forwarding.ts";
import { Global, Shape, type ShapeKind } from "./heap.ts";
import { Instance, isRuntimeFile, type Point } from "./instance.ts";
import type { Type } from "./types.ts";

export interface FlowOptions {
  /** Off, every value in the program's own code stays tagged, and every number may be any double. */
  readonly narrow: boolean;
  /** Collect before every allocation. */
  readonly collectAlways: boolean;
  /** Is called again and again while the analysis runs. */
  readonly tick?: () => void;
}

/** The runtime's functions are the same from one build of a process to the next. */
const converted = new WeakMap<HirFunction, SsaFunction>();

export class Analysis {
  readonly instances: Instance[] = [];
  readonly shapes: Shape[] = [];
  readonly globals = new Map<GlobalName, Global>();
  readonly initialisers = new Map<Initialiser, Instance>();
  /** The instances that calls can share, by the keys of `copies.ts`. */
  readonly shared = new Map<string, Instance>();
  readonly firstCopies = new Map<SsaFunction, Instance>();
  /** The mixes of argument types that each of the program's instances has passed to each function of the library. */
  readonly mixes = new Map<Instance, Map<Shape, Set<string>>>();
  /** How many steps the program's own functions have, of those met so far. */
  writtenSteps = 0;
  /** How many steps have been copied, in all and for each function. */
  copiedSteps = 0;
  readonly copiedStepsOf = new Map<SsaFunction, number>();
  /** The shapes that many points share: a class's instances, a holder's storage, and those of a site that has made too many. */
  readonly sharedShapes = new Map<unknown, Map<Shape | undefined, Shape>>();
  readonly shapesMadeAt = new Map<unknown, number>();
  /** The points that can run, and do what lies outside the dialect. */
  readonly refused = new Map<Point, Failure>();
  /** Whether the library is ever given a symbol as a computed key. */
  readonly computesSymbolKeys = new Flag();
  /** A number for each point that makes a symbol just once. */
  readonly uniqueSymbols = new Map<Point, number>();
  readonly forwarding = new Map<Instance, Forwarding>();
  readonly effort = new Effort();
  /** What is thrown where nothing can catch it. */
  readonly uncaught = new Cell();
  /** Whether closing an iterator can run the program's code, which a throw out of a loop must then wait for. */
  cleanupShows = false;

  private readonly functions = new Map<FunctionId, SsaFunction>();
  private readonly lazyInitialisers = new Map<GlobalName, Initialiser>();
  private readonly hooks = new Map<Hook, Global>();
  private queue: Instance[] = [];
  private postponed: Instance[] = [];

  constructor(
    readonly program: HirProgram,
    readonly options: FlowOptions,
  ) {
    for (const initialiser of program.initialisers) {
      for (const name of initialiser.lazy ?? []) this.lazyInitialisers.set(name, initialiser);
    }
  }

  functionOf(id: FunctionId): SsaFunction {
    let fn = this.functions.get(id);
    if (fn) return fn;
    const hir = this.program.functionOf(id);
    fn = converted.get(hir) ?? toSsa(hir);
    converted.set(hir, fn);
    this.functions.set(id, fn);
    if (!isRuntimeFile(fn.hir.file)) this.writtenSteps += fn.steps.length;
    return fn;
  }

  newInstance(fn: SsaFunction, parent?: Instance): Instance {
    const instance = new Instance(this, fn, parent);
    this.instances.push(instance);
    if (!this.firstCopies.has(fn)) this.firstCopies.set(fn, instance);
    return instance;
  }

  newShape(kind: ShapeKind, origin: Point): Shape {
    const shape = new Shape(this.shapes.length, kind, origin);
    this.shapes.push(shape);
    return shape;
  }

  initialise(initialiser: Initialiser): void {
    if (this.initialisers.has(initialiser)) return;
    this.initialisers.set(initialiser, this.newInstance(this.functionOf(initialiser.fn)));
  }

  /** The first mention of one of the runtime's globals brings its initialiser into the program. */
  global(name: GlobalName): Global {
    let global = this.globals.get(name);
    if (!global) {
      global = new Global(name);
      this.globals.set(name, global);
      const initialiser = this.lazyInitialisers.get(name);
      if (initialiser) this.initialise(initialiser);
    }
    return global;
  }

  hook(name: Hook): Global {
    const global = this.hooks.get(name) ?? this.global(this.program.hook(name));
    this.hooks.set(name, global);
    return global;
  }

  showCleanup(): void {
    if (this.cleanupShows) return;
    this.cleanupShows = true;
    for (const instance of this.instances) instance.wakeAll();
  }

  schedule(instance: Instance): void {
    if (instance.queued) return;
    instance.queued = true;
    (instance.canWait ? this.postponed : this.queue).push(instance);
  }

  /** Runs until nothing changes but what can wait. */
  advance(evaluate: (point: Point) => Type): void {
    while (this.queue.length > 0) {
      const round = this.queue;
      this.queue = [];
      for (const instance of round) {
        this.options.tick?.();
        instance.run(evaluate);
        instance.queued = false;
      }
    }
  }

  /** Runs until nothing changes. Says whether there was anything to do, and it was done. */
  solve(evaluate: (point: Point) => Type): boolean {
    const busy = this.queue.length + this.postponed.length > 0;
    this.advance(evaluate);
    while (this.postponed.length > 0) {
      [this.queue, this.postponed] = [this.postponed, []];
      this.advance(evaluate);
    }
    return busy && !this.effort.isExhausted;
  }
}
