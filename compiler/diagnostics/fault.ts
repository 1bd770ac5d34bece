/** A place as the later stages know it: its file is spelt as in a stack trace. */
export interface SourcePosition {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** A fault of drupe's own, with the place in the program that a stage was working on. */
export class FaultAt extends Error {
  constructor(
    readonly position: SourcePosition,
    cause: unknown,
  ) {
    super(cause instanceof Error ? cause.message : String(cause), { cause });
  }
}
