import { basename, dirname, join, resolve } from "node:path";
import { styleText } from "node:util";
import type { Cpu } from "../compiler/arm/index.ts";
import { entryIn, IMAGE_FILE } from "../project/entry.ts";
import { pathWithin, writeWhole } from "../project/files.ts";
import { type BoardName, DEFAULT_BOARD } from "../qemu/boards.ts";
import { chooseBoard } from "../qemu/choose/board.ts";
import * as suite from "../qemu/scenario/suite.ts";
import { findUnitTests, isUnitTestFile, runUnitTests } from "../qemu/unit-tests.ts";
import { findProgram, loadProgram, projectFolder, writeImage } from "./program.ts";
import { printable } from "./report.ts";

interface Options {
  readonly board?: BoardName;
  readonly cpu: Cpu;
  readonly image?: string;
  readonly update?: boolean;
  readonly junit?: string;
  readonly jobs?: number;
  readonly timeLimit: number;
}

const LABELS = {
  passed: "pass",
  failed: "FAIL",
  broken: "BROKEN",
  panic: "PANIC",
  fault: "FAULT",
  hang: "HANG",
} as const;

/** `paths` are one project, or some of its scenario files and unit tests. */
export async function testCommand(paths: string[], options: Options): Promise<void> {
  const chosen = paths.filter((path) => suite.isScenarioFile(path) || isUnitTestFile(path));
  const projects = paths.map((path) => (chosen.includes(path) ? projectOf(path) : path));
  if (new Set(projects.map((path) => resolve(path))).size > 1) throw new Error("Test one project at a time.");
  const project = projects[0] ?? ".";
  const folder = projectFolder(project);
  const all =
    chosen.length > 0
      ? chosen
      : [...suite.findScenarios(folder), ...(options.image ? [] : findUnitTests(folder))];
  const [files, units] = [all.filter(suite.isScenarioFile), all.filter(isUnitTestFile)];
  if (all.length === 0) {
    const hint = "write one, or play with `drupe run` and press Record";
    throw new Error(
      `${join(folder, suite.SCENARIOS_FOLDER)} has no scenarios (.yaml files)\n  hint: ${hint}`,
    );
  }

  const programs = files.map((file) => {
    const named = suite.programOf(file);
    return options.image ?? (named === undefined ? project : join(folder, named));
  });
  const reports: suite.ScenarioReport[] = [];
  const updated: string[] = [];
  const boards = new Set<BoardName>();
  let milliseconds = 0;
  for (const file of units) {
    const { image, elf } = await loadProgram(file, options.cpu);
    const board = options.board ?? DEFAULT_BOARD;
    boards.add(board);
    const settings = { board, elf, wiring: suite.readWiring(folder), timeLimitMs: options.timeLimit * 1000 };
    for (const report of await runUnitTests(file, image, settings)) {
      print(report);
      reports.push(report);
      milliseconds += report.seconds * 1000;
    }
  }
  for (const program of new Set(programs)) {
    const entry = findProgram(program, options.board);
    const { image, elf } = await loadProgram(entry, options.cpu);
    // It is left for tests that are written with "drupe/testing".
    if (entry === resolve(folder, entryIn(folder) ?? ""))
      await writeImage(join(folder, "build", IMAGE_FILE), { image, elf: elf! });
    const board = options.board ?? (await chooseBoard(image, elf));
    boards.add(board);
    const start = performance.now();
    const own = files.filter((_, index) => programs[index] === program);
    const results = await suite.runSuite(own, image, {
      board,
      elf,
      wiring: suite.readWiring(folder),
      update: options.update,
      jobs: options.jobs,
      timeLimitMs: options.timeLimit * 1000,
      failures: join(folder, "build", "failures"),
      sounds: join(folder, "build", "sounds"),
      onReport: print,
    });
    milliseconds += performance.now() - start;
    reports.push(...results.reports);
    updated.push(...results.updated);
  }

  if (options.junit) {
    const { formatJunit } = await import("../qemu/scenario/junit.ts");
    await writeWhole(
      options.junit,
      formatJunit(`${basename(resolve(folder))}.${[...boards].join("+")}`, reports),
    );
  }
  for (const file of updated) console.log(`Updated ${file}`);
  const passed = reports.filter(({ outcome }) => outcome === "passed").length;
  const seconds = (milliseconds / 1000).toFixed(1);
  console.log(
    `\n${passed} of ${reports.length} ${units.length > 0 ? "tests" : "scenarios"} passed on ${[...boards].join(" and ")}, in ${seconds} s.`,
  );
  if (passed < reports.length) process.exitCode = 1;
}

function projectOf(file: string): string {
  const folder = projectFolder(file);
  // A unit test may lie in any folder of the project that it is run from.
  if (isUnitTestFile(file) && pathWithin(resolve("."), resolve(file)) !== undefined) return ".";
  return basename(resolve(folder)) === suite.SCENARIOS_FOLDER ? join(dirname(file), "..") : folder;
}

function print({ name, outcome, explanation, result, seconds }: suite.ScenarioReport): void {
  const paint = (colour: "green" | "red" | "yellow" | "dim", text: string): string =>
    process.stdout.isTTY && process.stdout.hasColors() ? styleText(colour, text) : text;
  const label = paint(outcome === "passed" ? "green" : "red", LABELS[outcome].padEnd(6));
  const figures = result && outcome !== "broken" ? ` (${result.frames} frames, ${seconds.toFixed(1)} s)` : "";
  console.log(`${label} ${printable(name)}${paint("dim", figures)}`);
  if (result?.overruns) console.log(paint("yellow", `       Frames that overran: ${result.overruns}`));
  for (const sound of result?.sounds.keys() ?? []) console.log(`       Saved build/sounds/${sound}.wav`);
  if (explanation) console.log(printable(explanation).replace(/^/gm, "       "));
}
