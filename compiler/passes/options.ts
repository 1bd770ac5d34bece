// Choosing, checking and watching the passes of a build.
import type { PassHeading } from "./pass.ts";

export interface PassOptions {
  /** Check the low IR after every pass, and every register allocation. */
  readonly verify?: boolean;
  /** The passes to leave out. */
  readonly skip?: readonly string[];
  /** The passes to run besides the required ones. Without it, all run. */
  readonly only?: readonly string[];
  readonly trace?: Trace;
  /** Is called again and again while passes run. */
  readonly tick?: () => void;
  /** Compile every function for size, as all but the hottest of a large program are. */
  readonly compact?: boolean;
  /** For an image that joins many small tests: how many, so that each has a program's budget for copying loops. */
  readonly programs?: number;
}

/** Is shown one function, in each of its copies, after every stage and every pass. */
export interface Trace {
  /** As in a stack trace. */
  readonly functionName: string;
  readonly show: (after: string, text: string) => void;
}

export function passOptionsFrom({ DRUPE_VERIFY, DRUPE_SKIP, DRUPE_TRACE }: NodeJS.ProcessEnv): PassOptions {
  const show = (after: string, text: string): unknown => process.stderr.write(`After ${after}:\n${text}\n\n`);
  return {
    verify: Boolean(DRUPE_VERIFY),
    skip: DRUPE_SKIP?.match(/[^\s,]+/g) ?? [],
    trace: DRUPE_TRACE ? { functionName: DRUPE_TRACE, show } : undefined,
  };
}

export function checkPassNames(
  { skip = [], only = [] }: PassOptions,
  passes: ReadonlyMap<string, PassHeading>,
): void {
  const optional = [...passes.keys()].filter((name) => !passes.get(name)!.required);
  const wrong = [...skip, ...only].find((name) => !optional.includes(name));
  if (wrong === undefined) return;
  const fault = passes.has(wrong) ? `The pass "${wrong}" is required` : `There is no pass "${wrong}"`;
  throw new Error(`${fault}. These can be left out: ${optional.sort().join(", ")}.`);
}

export function isChosen(
  { name, required }: Pick<PassHeading, "name" | "required">,
  { skip, only }: PassOptions,
): boolean {
  return required ?? (!skip?.includes(name) && (only?.includes(name) ?? true));
}
