// Sorts memory into the classes by which the optimiser tells loads and stores apart.
import type { Global, Shape, Variable } from "../flow/heap.ts";
import type { Instance } from "../flow/instance.ts";
import type { Region } from "../../optimise/lir/lir.ts";
import { runtimeKey } from "../hir/keys.ts";
import { originOf } from "../ssa/ssa.ts";
import { isFixedArray, type ConstantLiterals } from "./constant-literals.ts";
import type { Group } from "./groups.ts";

export function newRegion(name: string, traits: Partial<Region> = {}): Region {
  return { name, kind: "fields", immutable: false, volatile: false, native: false, ...traits };
}

export type ArrayWord = "arrayLength" | "arrayDense" | "arrayStore" | "arrayCapacity" | "arrayPresence";

/** Whether a typed array makes its own buffer, and never hands that out for another view. */
function hasBufferToItself({ fields }: Shape): boolean {
  const { readers, writers } = fields.get(runtimeKey("$buffer"))!;
  return (
    readers.size === 0 &&
    [...writers].every(({ step }) => ["const", "new"].includes(originOf(step.args[1]).operation.op))
  );
}

export class Regions {
  readonly header = newRegion("header", { immutable: true });
  readonly text = newRegion("text", { kind: "elements", immutable: true });
  readonly string = newRegion("string", { immutable: true });
  readonly constants = newRegion("constants", { kind: "elements", immutable: true });
  readonly presence = newRegion("presence");
  readonly device = newRegion("device", { kind: "elements", volatile: true });
  readonly raw = newRegion("raw", { kind: "elements", native: true });
  /** The bytes that say which of an array's elements are there. */
  readonly flags = newRegion("flags", { kind: "elements", native: true, within: this.raw });
  private readonly typed = newRegion("typed", { kind: "elements", native: true, within: this.raw });
  private readonly sharedTyped = newRegion("shared", {
    kind: "elements",
    native: true,
    volatile: true,
    within: this.raw,
  });
  private readonly made = new Map<unknown, Map<string, Region>>();
  private readonly apart = new Map<Group, boolean>();
  private readonly typedInInterrupts = new Set<Shape>();

  constructor(
    private readonly statics: ReadonlySet<Shape>,
    private readonly constantLiterals: ConstantLiterals,
    /** The code that can run in IRQ mode. */
    private readonly interrupts: ReadonlySet<Instance>,
  ) {
    for (const instance of interrupts) {
      for (const { step, args } of instance.livePoints) {
        if (step.operation.op !== "getKeyed" && step.operation.op !== "setKeyed") continue;
        for (const shape of args[0].shapes) this.typedInInterrupts.add(shape);
      }
    }
  }

  private region(owner: unknown, name: string, traits: () => Partial<Region>): Region {
    const named = this.made.get(owner) ?? new Map<string, Region>();
    const region = named.get(name) ?? newRegion(name, traits());
    this.made.set(owner, named.set(name, region));
    return region;
  }

  private isShared(variable: Variable): boolean {
    const uses = variable.writers.size > 0 ? [...variable.readers, ...variable.writers] : [];
    return uses.some((point) => this.interrupts.has(point.instance));
  }

  global(global: Global): Region {
    return this.region(global, global.name, () => ({ volatile: this.isShared(global) }));
  }

  /** The region of one group, or the outer one if the access serves several. */
  private narrowest(
    groups: readonly Group[],
    name: string,
    outer: Region,
    traits: (group: Group) => Partial<Region>,
  ): Region {
    if (groups.some((group) => group !== groups[0])) return outer;
    return this.region(groups[0], name, () => ({ ...outer, name, within: outer, ...traits(groups[0]) }));
  }

  /** A static object's address is known before it is filled in, so its loads must stay where they are. */
  private isWholeWhenSeen(shape: Shape): boolean {
    return !this.statics.has(shape) || this.constantLiterals.hasAll(shape);
  }

  /** A table that is copied from the image is written after it is made. */
  private ofFixedArrays({ members }: Group): Partial<Region> {
    const isFixed = (shape: Shape): boolean =>
      isFixedArray(shape) &&
      (this.constantLiterals.hasAll(shape) ||
        (!this.statics.has(shape) && shape.origin.step.operation.op === "array"));
    return { immutable: members.every((member) => isFixed(member.owner)) };
  }

  field(groups: readonly Group[], name: string): Region {
    const outer = this.region(undefined, `.${name}`, () => ({}));
    return this.narrowest(groups, name, outer, ({ members }) => {
      const fields = members.filter((member) => "key" in member);
      const immutable = fields.every(
        (field) => field.writers.size === 0 && this.isWholeWhenSeen(field.owner),
      );
      return { immutable, volatile: fields.some((field) => !field.owner.typed && this.isShared(field)) };
    });
  }

  arrayWord(groups: readonly Group[], word: ArrayWord): Region {
    return this.narrowest(
      groups,
      word,
      this.region(undefined, word, () => ({})),
      (group) => this.ofFixedArrays(group),
    );
  }

  elements(groups: readonly Group[]): Region {
    return this.narrowest(groups, "elements", this.raw, (group) => this.ofFixedArrays(group));
  }

  /** `addresses` are the groups of the arrays' address fields. */
  typedElements(shapes: readonly Shape[], addresses: readonly Group[]): Region {
    if (shapes.some((shape) => this.typedInInterrupts.has(shape))) return this.sharedTyped;
    const isApart = (group: Group): boolean => {
      if (!this.apart.has(group))
        this.apart.set(
          group,
          group.members.every(({ owner }) => hasBufferToItself(owner)),
        );
      return this.apart.get(group)!;
    };
    return addresses.some(isApart) ? this.narrowest(addresses, "typed", this.raw, () => ({})) : this.typed;
  }
}
