const BUGS = [TypeError, RangeError, ReferenceError];

/** Errors carry messages meant for the user, except for the kinds that only a fault in drupe throws. */
export function reportFailure(error: unknown): void {
  if (error instanceof Error && !BUGS.some((kind) => error instanceof kind)) {
    console.error(printable(error.message));
  } else {
    console.error(`Internal error in drupe, please report it: ${String(error)}`);
  }
  if (process.env.DRUPE_DEBUG) console.error(error);
}

/** Text from someone else's files must not be able to drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, " ");
}
