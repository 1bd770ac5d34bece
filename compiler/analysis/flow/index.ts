// Whole-program flow analysis: finds, for every value and field, the set of things that it can be.
//
// It is optimistic. Nothing is reached and every set is empty until a step that runs shows otherwise, so
// the result also says which code is live, and what each call calls.
import { FIRST_PARAMETER, type HirProgram, type NativeExport } from "../hir/hir.ts";
import type { StringHelper } from "../../contract/hooks.ts";
import { Analysis, type FlowOptions } from "./analysis.ts";
import { checkForwarding } from "./forwarding.ts";
import type { Instance } from "./instance.ts";
import { checkPresence } from "./presence.ts";
import { addRoot } from "./roots.ts";
import { Timeline } from "./timeline.ts";
import { NATIVE_TYPES, transfer } from "./transfer.ts";
import { INT, integerType, isNothing, LITERAL, NUMBER, STRING } from "./types.ts";
import { checkGlobals } from "./variables.ts";

export interface Flow {
  readonly analysis: Analysis;
  /** What `main` runs, in order. */
  readonly startUp: readonly Instance[];
  readonly exports: ReadonlyMap<NativeExport, Instance>;
  /** The library's functions that generated code calls from anywhere. */
  readonly helpers: Readonly<Record<"allocate" | "remainder" | "toInt32" | "panic", Instance>>;
  /** Those that the optimiser joins strings with. Absent without narrowing, as their numbers would be tagged. */
  readonly stringHelpers: Readonly<Record<StringHelper, Instance>> | undefined;
  /** Absent if nothing throws. */
  readonly uncaught: Instance | undefined;
}

export function analyse(program: HirProgram, options: FlowOptions): Flow {
  const analysis = new Analysis(program, options);
  const start = addRoot(analysis, program.hook("start"), []);
  const helpers = {
    allocate: addRoot(analysis, program.hook("allocate"), [integerType(0, 2 ** 31 - 1)]),
    remainder: addRoot(analysis, program.hook("remainder"), [NUMBER, NUMBER]),
    toInt32: addRoot(analysis, program.hook("toInt32"), [NUMBER]),
    panic: addRoot(analysis, program.hook("panic"), [LITERAL]),
  };
  const stringHelpers = options.narrow
    ? {
        concat3: addRoot(analysis, program.hook("concat3"), [STRING, STRING, STRING]),
        appendUnit: addRoot(analysis, program.hook("appendUnit"), [STRING, integerType(0, 0xffff)]),
        extendText: addRoot(analysis, program.hook("extendText"), [INT, INT, INT, STRING]),
        copyText: addRoot(analysis, program.hook("copyText"), [INT, STRING]),
      }
    : undefined;
  const exports = new Map<NativeExport, Instance>();
  for (const entry of program.exports) {
    exports.set(
      entry,
      addRoot(
        analysis,
        entry.global,
        entry.signature.parameters.map((type) => NATIVE_TYPES[type]),
      ),
    );
  }
  // Going in the order of start-up, flow meets a field's definition before the code that relies on it.
  for (const initialiser of program.initialisers.filter(({ lazy }) => !lazy)) {
    analysis.initialise(initialiser);
    analysis.advance(transfer);
  }
  const finish = addRoot(analysis, program.hook("finish"), []);

  // C can call the program back at any time that the program calls C, so those exports count as first.
  const callbacks = [...exports].filter(([entry]) => !entry.interrupt).map(([, instance]) => instance);
  let startUp: Instance[] = [];
  let uncaught: Instance | undefined;
  while (analysis.solve(transfer)) {
    startUp = [
      start,
      ...program.initialisers.flatMap((initialiser) => analysis.initialisers.get(initialiser) ?? []),
      finish,
    ];
    const thrown = analysis.uncaught.type;
    if (!isNothing(thrown)) {
      uncaught ??= addRoot(analysis, program.hook("uncaught"), [thrown]);
      uncaught.parameters[FIRST_PARAMETER].add(thrown);
    }
    const timeline = new Timeline(callbacks, startUp);
    checkPresence(analysis, timeline);
    checkGlobals(analysis, timeline);
    checkForwarding(analysis, [...exports.values(), ...(uncaught ? [uncaught] : [])]);
  }
  return { analysis, startUp, exports, helpers, stringHelpers, uncaught };
}
