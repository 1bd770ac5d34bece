import { constants } from "node:os";

/** Lets "exit" handlers clear up after a signal. Not for a command that compiles, which would be slow to hear it. */
export function exitOnSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
}
