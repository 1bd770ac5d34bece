// Runs lists of passes over one form of the code, with cleaning, verifying and tracing between them.
import { isChosen, type PassOptions } from "./options.ts";
import type { Pass } from "./pass.ts";

/** One of the compiler's intermediate representations. */
export interface Form<Unit, Context = unknown> {
  print?(unit: Unit): string;
  /** The name of its function, as in a stack trace. Without this, a trace is shown every unit. */
  nameOf?(unit: Unit): string;
  /** Throws at the first fault. */
  verify?(unit: Unit, context: Context): void;
  /** What follows every pass that leaves something to clean up. */
  readonly cleanUp?: readonly Pass<Unit, Context>[];
}

export class Runner<Unit, Context = undefined> {
  constructor(
    private readonly form: Form<Unit, Context>,
    private readonly options: PassOptions,
    private readonly context: Context,
  ) {}

  /** Traces and verifies what a pass, or the stage before this form, has made. */
  inspect(unit: Unit, after: string): void {
    const { form, options } = this;
    const { trace } = options;
    if (trace && form.print && (!form.nameOf || form.nameOf(unit) === trace.functionName))
      trace.show(after, form.print(unit));
    try {
      if (options.verify) form.verify?.(unit, this.context);
    } catch (cause) {
      throw new Error(`After the pass "${after}": ${(cause as Error).message}`, { cause });
    }
  }

  run(unit: Unit, passes: readonly Pass<Unit, Context>[]): void {
    this.options.tick?.();
    for (const pass of passes) {
      const { name, run, appliesTo, rounds = 1, then = [] } = pass;
      if (!isChosen(pass, this.options) || appliesTo?.(unit) === false) continue;
      for (let round = 0; round < rounds; round++) {
        const needsCleaning = run(unit, this.context);
        this.inspect(unit, name);
        if (!needsCleaning) break;
        this.run(unit, this.form.cleanUp ?? []);
        this.run(unit, then);
      }
    }
  }
}
