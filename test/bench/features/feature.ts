import { execaNode } from "execa";
import { join } from "node:path";

export type Files = Record<string, string | Uint8Array>;

export interface Feature {
  /** It gives the smaller size. */
  readonly name: string;
  /** `size` is 1 or 10. */
  files(size: number): Files;
  /** Each is the tool's arguments, or runs the tool itself. */
  readonly steps: Record<string, string[] | ((folder: string) => Promise<unknown>)>;
}

export const drupe = (cwd: string, args: string[]) =>
  execaNode(join(import.meta.dirname, "../../../dist/drupe.js"), args, {
    cwd,
    nodeOptions: [],
    stdin: "ignore",
  });

export const series = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

export const noise = (seed: number): number => Math.imul(Math.imul(seed, 0x9e3779b1) >>> 7, 0x85ebca6b) >>> 8;
