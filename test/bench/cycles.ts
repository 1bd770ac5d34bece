// Estimates a run's cycles with the QEMU plugin in DRUPE_SHARED's cycles/ folder, a model of two in-order cores.
import { execa } from "execa";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { CPUS, inScratchFolder, type Cpu } from "./measure.ts";

const shared = process.env.DRUPE_SHARED;
const plugin = shared && (await execa(path.join(shared, "cycles/plugin"))).stdout;

export const HAS_CYCLE_MODEL = Boolean(plugin);

/** From reset until the image halts. NaN without the model. */
export async function countCycles(image: Uint8Array, cpu: Cpu): Promise<number> {
  if (!plugin) return NaN;
  const { board, core } = CPUS[cpu];
  return inScratchFolder(async (folder) => {
    await writeFile(path.join(folder, "kernel.img"), image);
    const options = `-M ${board} -bios kernel.img -display none -no-reboot -icount shift=0,sleep=off -plugin`;
    const args = [...options.split(" "), `${plugin},core=${core},board=${board}`];
    const { stderr } = await execa("qemu-system-arm", args, { cwd: folder, timeout: 600_000 });
    return Number(/cycles (\d+)/.exec(stderr)![1]);
  });
}
