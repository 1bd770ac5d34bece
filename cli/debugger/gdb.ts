import { execa } from "execa";
import { basename, join } from "node:path";
import { PACKAGE_FOLDER } from "../../project/files.ts";
import { findTool, installHint } from "../../project/tools.ts";
import { RUNTIME_SOURCE_FOLDER } from "../../linker/dwarf/line.ts";
import { BOARDS } from "../../qemu/boards.ts";
import { chooseBoard } from "../../qemu/choose/board.ts";
import { BoardError } from "../../qemu/errors.ts";
import { Image } from "../../qemu/image.ts";
import { GdbServer } from "../../qemu/live/gdb-server.ts";
import { Panel } from "../../qemu/panel/panel.ts";
import { elfBeside, isSource, loadProgram, projectFolder, writeImage } from "../program.ts";
import { reportFailure } from "../report.ts";
import type { Options } from "./index.ts";

export async function debugUnderGdb(entry: string, options: Options): Promise<void> {
  const folder = projectFolder(entry);
  const gdb = options.port ? undefined : await findTool("gdb");
  if (!options.port && !gdb) throw new Error(`There is no gdb for ARM. ${installHint("gdb")}`);
  const built = await loadProgram(entry);
  const { is64Bit } = new Image(built.image);
  const board = options.board ?? (await chooseBoard(built.image, built.elf));
  if (BOARDS[board].is64Bit && !is64Bit) {
    throw new Error(
      `QEMU does not show gdb the 32-bit registers of ${board}. Try --board raspi2b, which runs the same instructions.`,
    );
  }
  const elfFile = isSource(entry)
    ? await writeImage("build/kernel.img", { ...built, elf: built.elf! })
    : built.elf && elfBeside(entry);
  const target = elfFile
    ? `file ${JSON.stringify(elfFile)}`
    : `set architecture ${is64Bit ? "aarch64" : "arm"}`;

  const server = await GdbServer.listen(options.port);
  const onError = (error: unknown): void => {
    // gdb stops at a panic, whose report comes over the serial line.
    if (error instanceof BoardError && error.kind === "panic") return;
    reportFailure(error);
    process.exitCode = 1;
    if (!(error instanceof BoardError)) server.close();
  };
  const panel = await Panel.open({
    title: basename(folder),
    folder,
    board,
    onError,
    onSerial: (text) => process.stdout.write(text),
  });

  try {
    panel.boot(built.image, built.elf, server);
    console.log(`The screen and the pad are at ${panel.url}`);
    if (gdb) {
      await runGdb(gdb.command, target, folder, server.port, options);
    } else {
      console.log(`Waiting for gdb: ${target}, then target remote 127.0.0.1:${server.port}`);
      await server.detached;
    }
  } finally {
    server.close();
    await panel.close();
  }
}

async function runGdb(
  command: string,
  target: string,
  folder: string,
  port: number,
  options: Options,
): Promise<void> {
  const commands = [
    target,
    `set substitute-path ${RUNTIME_SOURCE_FOLDER} ${JSON.stringify(join(PACKAGE_FOLDER, "runtime"))}`,
    `skip -gfile ${RUNTIME_SOURCE_FOLDER}/*/*`,
    // gdb would otherwise end a backtrace at a function of the user's that is called main.
    "set backtrace past-main on",
    "set tcp auto-retry off",
    `target remote 127.0.0.1:${port}`,
    ...(options.execute ?? []),
  ];
  const args = ["--quiet", ...(options.batch ? ["--batch"] : []), "--directory", folder];
  // Ctrl+C is gdb's way to stop the program.
  process.on("SIGINT", () => {});
  const { failed } = await execa(command, [...args, ...commands.flatMap((each) => ["-ex", each])], {
    stdio: "inherit",
    reject: false,
  });
  if (failed) process.exitCode = 1;
}
