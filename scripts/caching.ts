// What the stand-ins for "typescript" and "binaryen" share. Both keep files beside the built tool.

import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { V8_FLAGS } from "../compiler/v8.ts";

// They must be set before either is loaded, and V8's compiled code is good only under the same flags.
for (const flag of V8_FLAGS) setFlagsFromString(flag);

export const besideTool = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

/** A cache that cannot be read or written only makes the build slower. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
