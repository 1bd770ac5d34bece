// What the translation to low IR shares: decisions about the whole program, and the function being written.
import { RUNTIME_PREFIX, type Site } from "../../../linker/object.ts";
import { CURSOR_METHODS } from "../../contract/fields.ts";
import type { Global } from "../flow/heap.ts";
import type { Flow } from "../flow/index.ts";
import type { Instance, Point } from "../flow/instance.ts";
import { interruptCode } from "../flow/interrupts.ts";
import type { Type } from "../flow/types.ts";
import { layout } from "../../contract/layout.ts";
import type { LirFunction, Node, Region } from "../../optimise/lir/lir.ts";
import { type Step } from "../ssa/ssa.ts";
import { Builder } from "./builder.ts";
import { ConstantLiterals } from "./constant-literals.ts";
import { Constants } from "./constants.ts";
import type { ShadowStack } from "./debug/shadow-stack.ts";
import { Groups } from "./groups.ts";
import { ImageData, type Item, type Section } from "./image-data.ts";
import { newRegion, Regions } from "./regions.ts";
import { inRegister, type Rep, repOf, valueTypeOf } from "./reps.ts";
import { Shapes } from "./shapes.ts";
import { Signs } from "./signs.ts";
import { Statics } from "./statics.ts";

/** A word or a double at a fixed address. */
export interface Place {
  readonly item: Item;
  readonly region: Region;
}

export interface Signature {
  readonly fn: LirFunction;
  /** By register. Those that are `unit` are not passed. */
  readonly parameters: readonly Rep[];
  readonly result: Rep;
}

export const runtimeSite = (functionName: string): Site => ({
  functionName,
  file: `${RUNTIME_PREFIX}start.ts`,
  line: 0,
  column: 0,
});

export class Program {
  readonly functions: LirFunction[] = [];
  readonly data = new ImageData();
  readonly allocationRuns = this.data.add("scalars", layout.maxInlineSize + 8);
  readonly statics: Statics;
  readonly constantLiterals: ConstantLiterals;
  readonly signs: Signs;
  readonly shapes: Shapes;
  readonly regions: Regions;
  readonly constants: Constants;
  /** In a debug build. */
  shadowStack?: ShadowStack;
  /** Filled as calls are met, so iterating over it visits every function that is needed. */
  readonly signatures = new Map<Instance, Signature>();
  readonly failures = new Map<string, LirFunction>();
  private readonly sites = new Map<Step, Site>();
  private readonly places = new Map<unknown, Place>();

  constructor(readonly flow: Flow) {
    this.statics = new Statics(flow);
    this.constantLiterals = new ConstantLiterals(this.statics);
    this.signs = new Signs(flow.analysis);
    this.shapes = new Shapes(new Groups(flow.analysis), this.statics, this.signs);
    this.regions = new Regions(this.statics, this.constantLiterals, interruptCode(flow));
    this.constants = new Constants(this.data, this.shapes, this.constantLiterals);
  }

  repOf(type: Type): Rep {
    return repOf(type, this.statics);
  }

  globalRep(global: Global): Rep {
    return this.signs.repOf(global.type, [global], this.statics);
  }

  place(key: unknown, section: Section, size: number, region?: Region): Place {
    const place = this.places.get(key) ?? {
      item: this.data.add(section, size),
      region: region ?? newRegion(String(key)),
    };
    this.places.set(key, place);
    return place;
  }

  /** The copies of a function share their sites. */
  siteOf(step: Step, { site: { functionName, file } }: LirFunction): Site {
    const site = this.sites.get(step) ?? { functionName, file, line: step.line, column: step.column };
    this.sites.set(step, site);
    return site;
  }

  addFunction(fn: Omit<LirFunction, "blocks">): LirFunction {
    const added = { ...fn, blocks: [] };
    this.functions.push(added);
    return added;
  }

  signatureOf(instance: Instance): Signature {
    const known = this.signatures.get(instance);
    if (known) return known;
    const { name, traceName, hook, file, line, column } = instance.fn.hir;
    const repFor = ({ type }: { type: Type }): Rep => inRegister(this.repOf(type), type);
    const [parameters, result] = [instance.parameters.map(repFor), repFor(instance.result)];
    const fn = this.addFunction({
      name: traceName,
      hook,
      isCursorMethod: CURSOR_METHODS.includes(name),
      site: { functionName: traceName, file, line, column },
      parameters: parameters.filter((rep) => rep !== "unit").map(valueTypeOf),
      result: result === "unit" ? undefined : valueTypeOf(result),
    });
    this.signatures.set(instance, { fn, parameters, result });
    return { fn, parameters, result };
  }
}

/** A function that is being written. */
export class Code extends Builder {
  constructor(
    readonly program: Program,
    fn: LirFunction,
  ) {
    super(fn);
  }

  addressOf(item: Item): Node {
    return this.program.data.addressOf(item, this.site);
  }
}

/** The code of an instance, at one of its points. */
export interface Here {
  readonly code: Code;
  readonly point: Point;
  /** Goes to the handler around the point. */
  toHandler(): void;
}
