// What a debug build tells the debugger. It is handed over in memory, and never stored.
//
// Each of the program's own functions keeps a frame on a shadow stack. Before each statement it writes there the
// number of a `Point`, and then the variables that are in scope. If the debugger has asked for a stop, it also
// writes to a word that the debugger watches.

/** A place where the program can stop. */
export interface Statement {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** `turn` begins each turn of a loop, and `debugger` is that statement. */
  readonly kind: "plain" | "turn" | "debugger";
  /** The outermost scope's come first. */
  readonly variables: readonly LocalVariable[];
}

export interface LocalVariable {
  readonly name: string;
  readonly isCaptured: boolean;
  /** Closures share it, so the frame holds an object with its value. */
  readonly inCell: boolean;
}

export interface ModuleVariable {
  readonly name: string;
  readonly global: string;
  /** The last line of its declaration, up to which it has no value. 0 if it is imported or hoisted. */
  readonly line: number;
}

/** What lowering knows. */
export interface DebugSource {
  readonly statements: readonly Statement[];
  /** By file. */
  readonly modules: ReadonlyMap<string, readonly ModuleVariable[]>;
}

export type Form = "boolean" | "int" | "uint" | "double" | "optionalInt" | "optionalDouble" | "tagged";

export interface Slot {
  readonly form: Form;
  readonly offset: number;
}

/** What has only one value takes no room, and is given as a tagged word. */
export type Location = Slot | { readonly word: number };

/** One copy of a function. */
export interface FrameLayout {
  readonly name: string;
  readonly file: string;
  readonly line: number;
  readonly size: number;
}

/** A statement in one copy of its function. With no statement, the function has only just been entered. */
export interface Point {
  readonly frame: FrameLayout;
  readonly statement?: number;
  /** Within the frame, for each of the statement's variables. */
  readonly slots: readonly Slot[];
}

export interface FieldLayout {
  readonly name: string;
  readonly hidden: boolean;
  readonly role: "data" | "getter" | "setter";
  readonly location: Location;
  /** For an optional field, the offset of the word that is 0 while it is absent, and else tells when it was added. */
  readonly stamp?: number;
}

export interface ShapeLayout {
  readonly fields: readonly FieldLayout[];
  /** For an array. */
  readonly elements?: { readonly form: Form; readonly byte?: "u8" | "s8" };
  /** For a function or a class. */
  readonly code?: { readonly name: string; readonly isLibrary: boolean };
}

/** Byte offsets in the block through which the debugger steers the program. */
export const CONTROL = {
  /** How many bytes the frames take. The newest lies this far below the stack's end, modulo the stack's size. */
  depth: 0,
  /** Every statement stops whose frame was pushed at a depth below this. */
  limit: 4,
  /** The address of the bell that is to be rung. */
  bell: 8,
  /** A word for each statement, which stops unless it is 0. */
  breakpoints: 12,
} as const;

/** A bell's words. The program writes to the first to stop at a statement, and to the second as it throws. */
export const BELL = { statement: 0, throw: 4, size: 8 } as const;
/** A deeper stack overwrites its oldest frames, so a debug build can recur as deeply as the machine's stack allows. */
export const SHADOW_STACK_SIZE = 1 << 15;
export const PIN_COUNT = 256;

export interface DebugInfo extends DebugSource {
  readonly points: readonly Point[];
  /** Their offsets are addresses. */
  readonly globals: ReadonlyMap<string, Location>;
  /** By header. */
  readonly shapes: ReadonlyMap<number, ShapeLayout>;
  readonly control: number;
  readonly stack: number;
  /** There are two, so that the debugger can watch one while the program gets past the other. */
  readonly bells: number;
  /** Words that the collector scans, with which the debugger keeps what it watches alive. */
  readonly pins: number;
}
