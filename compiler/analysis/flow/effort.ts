// Gives up on a program in which a value can be almost anything.
//
// Once functions and other values mix under computed keys, each call of such a value reaches much of the library, whose
// results join it in turn. That would end, but only after minutes.
import type { Analysis } from "./analysis.ts";
import type { Shape } from "./heap.ts";
import { MANY_SHAPES, type Point } from "./instance.ts";
import type { Type } from "./types.ts";

// Effort is counted in shapes gone through, and not in time, so that every host gives the same answer.
const MOST_EFFORT = { atLeast: 5_000_000, forAWrittenStep: 100 };
/** Unless this much went on such values, the program is only large. */
const EFFORT_ON_ANYTHING = 500_000;

const isFunction = ({ kind }: Shape): boolean => kind === "function";

/** A large program has many classes and many handlers, but seldom both in one value. */
const canBeAnything = ({ shapes }: Type): boolean =>
  shapes.length > MANY_SHAPES && shapes.some(isFunction) && !shapes.every(isFunction);

/** The program's own read by a computed key that can give the most. */
function widestRead({ instances }: Analysis): Point | undefined {
  const widthOf = ({ instance, step }: Point): number => instance.types[step.index].shapes.length;
  return instances
    .flatMap((instance) => (instance.inRuntime ? [] : instance.livePoints))
    .filter((point) => point.step.operation.op === "getKeyed" && widthOf(point) > MANY_SHAPES)
    .sort((a, b) => widthOf(b) - widthOf(a))
    .at(0);
}

export class Effort {
  isExhausted = false;
  private spent = 0;
  private spentOnAnything = 0;

  /** Notes that a point has been evaluated. If that is once too often, its refusal is the program's only one. */
  count(point: Point): void {
    const { analysis } = point;
    for (const type of point.args) {
      this.spent += type.shapes.length;
      if (canBeAnything(type)) this.spentOnAnything += type.shapes.length;
    }
    const most = MOST_EFFORT.atLeast + MOST_EFFORT.forAWrittenStep * analysis.writtenSteps;
    if (this.spent <= most || this.spentOnAnything <= EFFORT_ON_ANYTHING) return;
    this.isExhausted = true;
    analysis.refused.clear();
    analysis.refused.set(widestRead(analysis) ?? point, {
      code: "too-dynamic",
      message: "This value can be so many kinds of function and object that the program cannot be compiled",
      hint: "Keep functions apart from other values, and keep entries whose keys can be any text in a Map.",
    });
  }
}
