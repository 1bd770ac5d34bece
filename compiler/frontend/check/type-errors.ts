// TypeScript's own complaints, beside drupe's.
import type ts from "typescript";
import type { Diagnostic } from "../../diagnostics/index.ts";
import { fromTypeScript } from "./typescript-program.ts";

/** These say to install type packages or to change `lib`, which is no help here. */
const UNKNOWN_NAME = new Set([2580, 2581, 2582, 2583, 2584, 2591, 2592, 2593, 2867, 2868]);
const NEWER_LIBRARY = 2550;

function explain(error: ts.Diagnostic): Diagnostic {
  const diagnostic = fromTypeScript(error);
  const message = diagnostic.message.replace(/ Do you need to [^]*/, "");
  if (UNKNOWN_NAME.has(error.code)) {
    const hint =
      "A bare Raspberry Pi has neither Node's nor a browser's globals. The screen and the pad are in \"drupe\".";
    return { ...diagnostic, message, hint };
  }
  return error.code === NEWER_LIBRARY
    ? { ...diagnostic, message, hint: "The library goes as far as ES2023." }
    : diagnostic;
}

/** All the faults. Where both have something to say of one place, drupe's refusal says it better. */
export function explainTypeErrors(
  errors: readonly ts.Diagnostic[],
  refusals: readonly Diagnostic[],
): Diagnostic[] {
  const keyOf = ({ place }: Diagnostic): string => `${place?.file}:${place?.line}:${place?.column}`;
  const refused = new Set(refusals.map(keyOf));
  // A complaint with no place is of a library type that refused syntax needs.
  const placed = errors.filter(({ file }) => file || refusals.length === 0);
  return [...refusals, ...placed.map(explain).filter((error) => !refused.has(keyOf(error)))];
}
