// Each frame's cost on a Pi 1, by the cycle model in DRUPE_SHARED's cycles/ folder.
import { execa } from "execa";
import { readFile, writeFile } from "node:fs/promises";
import { delimiter, join, relative } from "node:path";
import { build } from "../../compiler/build.ts";
import { Image } from "../../qemu/image.ts";
import { MARK_FRAME } from "../../runtime/board/status-layout.ts";
import { inScratchFolder } from "./measure.ts";

export const PI_1_HERTZ = 700e6;

export interface FrameCost {
  readonly instructions: number;
  readonly cycles: number;
  /** Up to its last page flip, and so without what the collector does in the time that is left. */
  readonly cyclesToShow: number;
  readonly videoRead: number;
  readonly videoWritten: number;
}

/** Builds a program that is one call, such as "play(8)", of a function that a module exports. */
export function buildCall(module: string, call: string) {
  return inScratchFolder(async (folder) => {
    const source = `import * as module from ${JSON.stringify(relative(folder, module))};\nmodule.${call};\n`;
    await writeFile(join(folder, "main.ts"), source);
    return build(join(folder, "main.ts"), { trusted: true });
  });
}

/** `play` runs the image on raspi0, on one virtual board at a time. Meanwhile QEMU is one that has the model. */
export function modelFrames(image: Uint8Array, play: () => Promise<unknown>): Promise<FrameCost[]> {
  return inScratchFolder(async (folder) => {
    const [plugin, report] = [join(folder, "frames.so"), join(folder, "report")];
    const model = join(process.env.DRUPE_SHARED!, "cycles");
    const mark = `-DFRAME_MARK=${new Image(image).status! + MARK_FRAME}`;
    const source = join(import.meta.dirname, "c/frames.c");
    await execa("cc", ["-O2", "-shared", "-fPIC", `-I${model}`, mark, source, "-o", plugin]);
    const script = `#!/bin/sh
      PATH=\${PATH#*${delimiter}} exec qemu-system-arm "$@" -plugin '${plugin},core=arm1176,board=raspi0,out=${report}'\n`;
    await writeFile(join(folder, "qemu-system-arm"), script, { mode: 0o755 });
    const { PATH } = process.env;
    process.env.PATH = folder + delimiter + PATH;
    await play().finally(() => (process.env.PATH = PATH));
    const lines = (await readFile(report, "utf8")).trimEnd().split("\n");
    return lines.map((line) => {
      const [instructions, cycles, cyclesToShow, videoRead, videoWritten] = line.split(" ").map(Number);
      return { instructions, cycles, cyclesToShow, videoRead, videoWritten };
    });
  });
}
