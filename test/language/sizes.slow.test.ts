import { execa } from "execa";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { boot } from "../../qemu/boot.ts";
import { writeRepeatedGame } from "../bench/repeated-game.ts";
import { writeVariedGame } from "../bench/varied-game.ts";
import { DRUPE, drupe, folderWith } from "../cli/drupe.ts";
import { runInNode } from "./harness.ts";
import { largePrograms } from "./sizes.ts";

const GIGABYTE_IN_KILOBYTES = 2 ** 20;
const REPORT_MEMORY = 'process.on("exit", () => console.log(`peak ${process.resourceUsage().maxRSS}`));';

test.each(Object.entries(largePrograms).map(([name, { size, source }]) => [size, name, source] as const))(
  "%d %s build in under 1 GB, and run as in Node",
  async (size, _, source) => {
    const folder = folderWith({ "main.ts": source(size), "package.json": '{ "type": "module" }' });
    const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(REPORT_MEMORY)}` };
    const { all, exitCode } = await drupe(folder, ["build", "main.ts", "-o", "kernel.img"], { env });
    expect(exitCode, all).toBe(0);
    expect(Number(all.match(/peak (\d+)/)?.[1])).toBeLessThan(GIGABYTE_IN_KILOBYTES);
    const serial = await runInNode(join(folder, "main.ts"));
    expect(await boot(readFileSync(join(folder, "kernel.img")))).toEqual({ outcome: "halted", serial });
  },
);

test("a varied game runs as in Node, and one core builds the same bytes", async () => {
  const folder = folderWith({ "package.json": '{ "type": "module" }' });
  writeVariedGame(folder, 1000, 3);
  const imageFrom = async (...command: string[]) => {
    await execa(command[0], [...command.slice(1), DRUPE, "build", "-o", "kernel.img"], { cwd: folder });
    return readFileSync(join(folder, "kernel.img"));
  };
  const image = await imageFrom(process.execPath);
  expect(await boot(image)).toEqual({ outcome: "halted", serial: await runInNode(join(folder, "main.ts")) });
  if (process.platform === "linux")
    expect(image.equals(await imageFrom("taskset", "--cpu-list", "0", process.execPath))).toBe(true);
});

test("a game that is too large to be all hot runs as in Node, and its copies of the library take little room", async () => {
  const folder = folderWith({ "package.json": '{ "type": "module" }' });
  writeRepeatedGame(folder, 2000);
  const { all, exitCode } = await drupe(folder, ["build", "-o", "kernel.img"]);
  expect(exitCode, all).toBe(0);
  const image = readFileSync(join(folder, "kernel.img"));
  expect(await boot(image)).toEqual({ outcome: "halted", serial: await runInNode(join(folder, "main.ts")) });
  // With every function hot, it takes over 200 KB.
  expect(image.length).toBeLessThan(175_000);
});
