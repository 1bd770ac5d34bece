#!/usr/bin/env node
// The command line. Each command's file is loaded only when it runs, which keeps the others and --help quick.

import { Command, InvalidArgumentError, Option } from "commander";
import { SITES } from "../course/class/sites.ts";
import { VERSION } from "../project/files.ts";
import { ALL_BOARD_NAMES } from "../qemu/boards.ts";
import { reportFailure } from "./report.ts";

const ENTRY = "a .ts or .js file, or a folder with a main.ts or main.js";
const boardOption = (): Option =>
  new Option(
    "--board <name>",
    "the Raspberry Pi to emulate (default: raspi2b, or the one that an image needs)",
  ).choices(ALL_BOARD_NAMES);
const cpuOption = (): Option =>
  new Option("--cpu <name>", "armv6 runs on every board; armv7 needs a Pi 2 or later")
    .choices(["armv6", "armv7"])
    .default("armv6");

function wholeNumber(text: string): number {
  if (/^[1-9]\d{0,5}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Expected a whole number from 1 up.");
}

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
  .addOption(cpuOption())
  .option("--headless", "show only the serial line, here, and exit with the program")
  .option("--no-open", "print the page's address, and open no browser")
  .option("--port <number>", "serve the page on this port (default: any that is free)", wholeNumber)
  .option("--seed <number>", "seed the hardware random numbers (default: another each time)", wholeNumber)
  .addOption(new Option("--clock <name>", "what a frame is, as in a scenario").choices(["frames", "time"]))
  .option("--profile", "on leaving, report where the instructions went, by function and line")
  .addOption(
    new Option("--cpuprofile <file>", "also write the profile, for VS Code or Chrome").implies({
      profile: true,
    }),
  )
  .action(async (entry, options) => (await import("./run.ts")).runCommand(entry, options));

program
  .command("test")
  .description("run a project's scenarios and unit tests")
  .argument(
    "[paths...]",
    "the project's folder (by default this one), or some of its .yaml and .unit.ts files",
  )
  .addOption(boardOption())
  .addOption(cpuOption())
  .option("--update", "record the golden frames and hashes afresh")
  .option("--image <file>", "test this image, and build nothing")
  .option("--junit <file>", "also write the results as JUnit XML")
  .option("--jobs <count>", "how many scenarios to run at once (default: one a core)", wholeNumber)
  .option("--time-limit <seconds>", "the most real time for one scenario", wholeNumber, 600)
  .action(async (paths, options) => (await import("./test.ts")).testCommand(paths, options));

program
  .command("debug")
  .description("step through a program and look at its variables, with the devices working")
  .argument("[entry]", `${ENTRY}, or an image`, ".")
  .addOption(boardOption())
  .option("-x, --execute <command...>", "commands to run first")
  .option("--batch", "leave after those commands")
  .option("--editor <port>", "serve an editor on this port, by the Debug Adapter Protocol", wholeNumber)
  .option("--no-open", "print the panel's address, and open no browser")
  .addOption(new Option("--gdb", "debug the image that ships, or any other, under gdb").conflicts("editor"))
  .addOption(
    new Option("--port <number>", "start no gdb, and wait on this port for one")
      .argParser(wholeNumber)
      .implies({ gdb: true })
      .conflicts("editor"),
  )
  .action(async (entry, options) => (await import("./debugger/index.ts")).debugCommand(entry, options));

program
  .command("paint")
  .description("turn pixel art that is kept as text into the PNG beside it")
  .argument("<files...>", "the .pixels files")
  .action(async (files) => (await import("./paint.ts")).paintCommand(files));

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

program
  .command("grade")
  .description("mark a class, or one submission, against a rubric")
  .argument("<rubric>", "a rubric's file or folder, or one that comes with drupe: maze, castle or invaders")
  .argument("<submissions...>", "a course site's zip, a folder of archives, or one project or archive")
  .option("-o, --output <folder>", "where to write the results (default: grades, or build/grades for one)")
  .option("--roster <file>", "a CSV of the class, with ids and teams")
  .option("--deadline <time>", 'such as "2026-11-20 23:59", in place of the rubric\'s')
  .option("--gradescope <file>", "also write one submission's marks as Gradescope's results.json")
  .option("-j, --jobs <count>", "how many to grade at once (default: two more than the cores)", wholeNumber)
  .option("--shard <part>", "grade only this part of the class, such as 2/8", "1/1")
  .addOption(boardOption())
  .action(async (rubric, inputs, options) =>
    (await import("./grade.ts")).gradeCommand(rubric, inputs, options),
  );

program
  .command("mark")
  .description("go through a graded class in a page, and give the marks that need a person")
  .argument("[grades]", "the folder that grade wrote", "grades")
  .option("--marker <name>", "whose marks these are (default: your user name)")
  .option("--no-open", "print the page's address, and open no browser")
  .option("--port <number>", "serve the page on this port (default: any that is free)", wholeNumber)
  .action(async (folder, options) => (await import("./mark.ts")).markCommand(folder, options));

program
  .command("merge")
  .description("join the results of shards, or the marks of several people, into one gradebook")
  .argument("<parts...>", "each shard's output, or files of marks")
  .option("-o, --output <folder>", "where to write the gradebook and the pages", "grades")
  .action(async (paths, options) => (await import("./merge.ts")).mergeCommand(paths, options));

program
  .command("export")
  .description("write the final marks for a course site, and a feedback file for each student")
  .argument("[grades]", "the folder that grade wrote", "grades")
  .addOption(new Option("--site <name>", "(default: the one that the download came from)").choices(SITES))
  .option("--column <name>", "the assignment's name in the site's gradebook (default: the rubric's)")
  .action(async (folder, options) => (await import("./export.ts")).exportCommand(folder, options));

await program.parseAsync().catch((error: unknown) => {
  reportFailure(error);
  process.exitCode = 1;
});
