import { execa } from "execa";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { boot } from "../../qemu/boot.ts";
import { writeProject } from "../compiler/frontend/project.ts";
import { languageFolder, runInNode } from "./harness.ts";
import { largePrograms } from "./sizes.ts";

const GIGABYTE_IN_KILOBYTES = 2 ** 20;

// Each is built in a process of its own, whose peak memory is then that of the build.
const BUILD = `
  import { writeFileSync } from "node:fs";
  import { build } from "../../compiler/build.ts";
  writeFileSync(process.argv[2], (await build(process.argv[1])).image);
  console.log(process.resourceUsage().maxRSS);`;

test.each(Object.entries(largePrograms).map(([name, { size, source }]) => [size, name, source] as const))(
  "%d %s build in under 1 GB, and run as in Node",
  async (size, _, source) => {
    const folder = writeProject({ "main.ts": source(size), "package.json": '{ "type": "module" }' });
    const [entry, image] = [join(folder, "main.ts"), join(folder, "kernel.img")];
    const flags = ["--import", "tsx", "--input-type=module", "--eval", BUILD];
    const { stdout } = await execa(process.execPath, [...flags, entry, image], { cwd: languageFolder });
    expect(Number(stdout)).toBeLessThan(GIGABYTE_IN_KILOBYTES);
    expect(await boot(readFileSync(image))).toEqual({ outcome: "halted", serial: await runInNode(entry) });
  },
);
