// Each frame's cost on a board, by the cycle model in DRUPE_SHARED's cycles/ folder.
import { execa } from "execa";
import { readFile, writeFile } from "node:fs/promises";
import { delimiter, join, relative } from "node:path";
import { build } from "../../compiler/build.ts";
import { Image } from "../../qemu/image.ts";
import { MARK_FRAME } from "../../runtime/board/status-layout.ts";
import { type Cpu, CPUS, inScratchFolder } from "./measure.ts";

/** A Pi 1's clock, and a Pi 2's. */
export const MEGAHERTZ = { armv6: 700, armv7: 900 };

export interface FrameCost {
  readonly instructions: number;
  readonly cycles: number;
  /** Up to its last page flip, and so without what the collector does in the time that is left. */
  readonly cyclesToShow: number;
  readonly videoRead: number;
  readonly videoWritten: number;
  readonly ranWatched: boolean;
}

interface ModelOptions {
  readonly cpu: Cpu;
  /** The address of an instruction. */
  readonly watch?: number;
}

/** Builds a program that is one call, such as "play(8)", of a function that a module exports. */
export function buildCall(module: string, call: string) {
  return inScratchFolder(async (folder) => {
    const source = `import * as module from ${JSON.stringify(relative(folder, module))};\nmodule.${call};\n`;
    await writeFile(join(folder, "main.ts"), source);
    return build(join(folder, "main.ts"), { trusted: true });
  });
}

/** `play` runs the image on the CPU's board, one virtual board at a time. Meanwhile QEMU is one that has the model. */
export function modelFrames(
  image: Uint8Array,
  { cpu, watch = 0 }: ModelOptions,
  play: () => Promise<unknown>,
): Promise<FrameCost[]> {
  const { board, core } = CPUS[cpu];
  return inScratchFolder(async (folder) => {
    const [plugin, report] = [join(folder, "frames.so"), join(folder, "report")];
    const model = join(process.env.DRUPE_SHARED!, "cycles");
    const places = [`-DFRAME_MARK=${new Image(image).status! + MARK_FRAME}`, `-DWATCH=${watch}`];
    const source = join(import.meta.dirname, "c/frames.c");
    await execa("cc", ["-O2", "-shared", "-fPIC", `-I${model}`, ...places, source, "-o", plugin]);
    const script = `#!/bin/sh
      PATH=\${PATH#*${delimiter}} exec qemu-system-arm "$@" -plugin '${plugin},core=${core},board=${board},out=${report}'\n`;
    await writeFile(join(folder, "qemu-system-arm"), script, { mode: 0o755 });
    await writeFile(report, "");
    const { PATH } = process.env;
    process.env.PATH = folder + delimiter + PATH;
    await play().finally(() => (process.env.PATH = PATH));
    const lines = (await readFile(report, "utf8")).split("\n").slice(0, -1);
    return lines.map((line) => {
      const [instructions, cycles, cyclesToShow, videoRead, videoWritten, watched] = line
        .split(" ")
        .map(Number);
      return { instructions, cycles, cyclesToShow, videoRead, videoWritten, ranWatched: watched === 1 };
    });
  });
}
