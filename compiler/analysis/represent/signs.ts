// Finds the fields and globals that would be words but for -0, as after `speed = -speed`, and whose readers cannot
// tell -0 from 0. They are words all the same.
import type { Analysis } from "../flow/analysis.ts";
import { variablesAt } from "../flow/forwarding.ts";
import type { Shape, Variable } from "../flow/heap.ts";
import type { Instance, Point } from "../flow/instance.ts";
import type { Type } from "../flow/types.ts";
import { INT32, isWholeIn } from "../ranges/range.ts";
import { Demand, findDemands } from "./demand.ts";
import { type Rep, repOf } from "./reps.ts";

const isWordButForZero = ({ atoms, shapes, number }: Type): boolean =>
  atoms === 0 && shapes.length === 0 && !!number?.negativeZero && isWholeIn(number, INT32);

export class Signs {
  private readonly unseen: Set<Variable>;

  /** It starts by taking no sign to be seen, as one that is only stored again is not. */
  constructor({ shapes, globals }: Analysis) {
    const variables = [...shapes.flatMap(({ fields }) => [...fields.values()]), ...globals.values()];
    this.unseen = new Set(variables.filter(({ type }) => isWordButForZero(type)));
    for (let before = Infinity; this.unseen.size < before;) {
      before = this.unseen.size;
      const demands = new Map<Instance, Demand[]>();
      const sees = ({ instance, step }: Point): boolean => {
        if (!demands.has(instance)) demands.set(instance, findDemands(instance, this));
        const { op } = step.operation;
        return op === "get" || op === "getGlobal"
          ? demands.get(instance)![step.index] === Demand.Exact
          : op !== "refine";
      };
      for (const variable of this.unseen) if ([...variable.readers].some(sees)) this.unseen.delete(variable);
    }
  }

  /** Whether a store may write 0 for -0. */
  areUnseenAt(store: Point): boolean {
    return store.calls.size === 0 && variablesAt(store).every((variable) => this.unseen.has(variable!));
  }

  /** The form of a variable, or of the fields that share one. */
  repOf(type: Type, variables: readonly Variable[], statics: ReadonlySet<Shape>): Rep {
    const mayDrop = (each: Variable): boolean => !each.type.number?.negativeZero || this.unseen.has(each);
    return isWordButForZero(type) && variables.every(mayDrop) ? "int" : repOf(type, statics);
  }
}
