// Finds the shapes that have one object, which lives for ever. It lies in the image, and its address is a constant.
import type { Shape } from "../flow/heap.ts";
import type { Flow } from "../flow/index.ts";
import type { Instance, Point } from "../flow/instance.ts";
import { type Type, NOTHING } from "../flow/types.ts";
import { PROTOTYPE } from "../hir/keys.ts";

/** The instances that run at most once. */
function runOnce(flow: Flow): Set<Instance> {
  const once = new Set(flow.startUp);
  for (const instance of once) {
    for (const { step, calls, isCall } of instance.callingPoints) {
      if (step.block.loop || !isCall) continue;
      for (const callee of calls.values()) if (callee.callers.size === 1) once.add(callee);
    }
  }
  return once;
}

/** The code for a static object has its address built in, so past this many of one class, copies that could merge win. */
const MOST_OF_A_LIBRARY_CLASS = 8;

export class Statics extends Set<Shape> {
  private readonly once: ReadonlySet<Instance>;
  private readonly counts = new Map<Shape, number>();

  constructor(flow: Flow) {
    super();
    this.once = runOnce(flow);
    for (const { assigned, initial } of flow.analysis.globals.values())
      [assigned.type, initial ?? NOTHING].forEach((type) => this.retain(type));
    for (const shape of flow.analysis.shapes) {
      if (shape.kind === "function" && (shape.fields.size === 0 || shape.fields.has(PROTOTYPE)))
        this.retain(shape.type);
    }
    for (const shape of this) for (const field of shape.fields.values()) this.retain(field.type);
  }

  happensOnce(point: Point): boolean {
    return this.once.has(point.instance) && !point.step.block.loop;
  }

  /** An object is never collected if it is the only thing that a global, or a field of such an object, can hold. */
  private retain({ atoms, number, shapes }: Type): void {
    if (atoms !== 0 || number || shapes.length !== 1) return;
    const [creator, ...others] = shapes[0].creators;
    if (creator && others.length === 0 && this.happensOnce(creator) && this.hasRoomFor(shapes[0]))
      this.add(shapes[0]);
  }

  private hasRoomFor(shape: Shape): boolean {
    const { parent } = shape;
    if (
      !parent?.generic ||
      !parent.origin.instance.inRuntime ||
      shape.typed ||
      shape.isPrototype ||
      this.has(shape)
    )
      return true;
    const count = this.counts.get(parent) ?? 0;
    this.counts.set(parent, count + 1);
    return count < MOST_OF_A_LIBRARY_CLASS;
  }
}
