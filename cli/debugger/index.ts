import type { BoardName } from "../../qemu/boards.ts";
import { findProgram, isSource } from "../program.ts";

export interface Options {
  readonly board?: BoardName;
  readonly execute?: readonly string[];
  readonly batch?: boolean;
  readonly open: boolean;
  readonly editor?: number;
  readonly gdb?: boolean;
  readonly port?: number;
}

export async function debugCommand(path: string, options: Options): Promise<void> {
  const entry = findProgram(path, options.board);
  if (options.editor) return (await import("./editor.ts")).serveEditor(entry, options.editor, options);
  if (options.gdb || !isSource(entry)) return (await import("./gdb.ts")).debugUnderGdb(entry, options);
  return (await import("./terminal.ts")).debugInTerminal(entry, options);
}
