#!/usr/bin/env node
// The command line. Each command's file is loaded only when it runs, which keeps the others and --help quick.

import { Command, Option } from "commander";
import { VERSION } from "../course/files.ts";
import { BOARD_NAMES, DEFAULT_BOARD } from "../qemu/boards.ts";
import { reportFailure } from "./report.ts";

const ENTRY = "a .ts file, or a folder with a main.ts";
const boardOption = (): Option =>
  new Option("--board <name>", "the Raspberry Pi to emulate").choices(BOARD_NAMES).default(DEFAULT_BOARD);
const cpuOption = (): Option =>
  new Option("--cpu <name>", "armv6 runs on every board; armv7 needs a Pi 2 or 3")
    .choices(["armv6", "armv7"])
    .default("armv6");

const program = new Command("drupe")
  .description(
    "Compiles TypeScript to a bare-metal Raspberry Pi kernel.img, and plays, tests and grades it in QEMU",
  )
  .version(VERSION)
  .showHelpAfterError("(add --help for the usage)");

program
  .command("init")
  .description("start a project: a small game, a scenario and a Makefile")
  .argument("<folder>", "where to put it; nothing there is overwritten")
  .option("--from <source>", "the git URL or tarball that the project installs drupe from")
  .action(async (folder, options) => (await import("./init.ts")).initCommand(folder, options));

program
  .command("build")
  .description("compile a program to kernel.img, with kernel.elf beside it")
  .argument("[entry]", ENTRY, ".")
  .option("-o, --output <file>", "where to write the image", "build/kernel.img")
  .addOption(cpuOption())
  .addOption(
    new Option("--emit <listing>", "also print the WebAssembly or the ARM code").choices(["wat", "asm"]),
  )
  .option("--watch", "build again whenever a file changes")
  .action(async (entry, options) => (await import("./build.ts")).buildCommand(entry, options));

program
  .command("run")
  .description("play a program on a virtual board")
  .argument("[entry]", `${ENTRY}, or an image`, ".")
  .addOption(boardOption())
  .action(async (entry, options) => (await import("./run.ts")).runCommand(entry, options));

program
  .command("test")
  .description("run a project's scenarios")
  .argument("[folder]", "the project", ".")
  .addOption(boardOption())
  .option("--update", "record the golden frames afresh")
  .action(async (folder, options) => (await import("./test.ts")).testCommand(folder, options));

program
  .command("doctor")
  .description("check Node, QEMU and the optional tools")
  .action(async () => (await import("./doctor.ts")).doctorCommand());

program
  .command("sdcard")
  .description("write a folder with the files for a Raspberry Pi's SD card")
  .argument("[entry]", `${ENTRY}, or an image`, ".")
  .option("-o, --output <folder>", "the folder to write", "build/sdcard")
  .option("--firmware <folder>", "where the Raspberry Pi firmware files are")
  .addOption(cpuOption())
  .action(async (entry, options) => (await import("./sdcard.ts")).sdcardCommand(entry, options));

program
  .command("submit")
  .description("build a project and pack it for handing in")
  .argument("[folder]", "the project", ".")
  .option("-o, --output <file>", "the archive to write", "build/submission.tar.gz")
  .addOption(cpuOption())
  .action(async (folder, options) => (await import("./submit.ts")).submitCommand(folder, options));

program
  .command("verify")
  .description("check that a submission's image is what its sources give")
  .argument("<archive>", "a .tar.gz or .zip file")
  .action(async (archive) => (await import("./verify.ts")).verifyCommand(archive));

await program.parseAsync().catch((error: unknown) => {
  reportFailure(error);
  process.exitCode = 1;
});
