import { Presets, SingleBar } from "cli-progress";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { isOneSubmission, oneSubmission, readDownload } from "../course/class/download.ts";
import { findEntries } from "../course/class/entrants.ts";
import { readRoster } from "../course/class/roster.ts";
import { gradeClass } from "../course/grade/index.ts";
import { studentFolder, sumOf, type Shard } from "../course/grade/results.ts";
import { loadRubric } from "../course/grade/rubric.ts";
import type { MarkedBook } from "../course/marks/final.ts";
import { gradescopeResults } from "../course/report/gradescope.ts";
import { summaryOf } from "../course/report/pages.ts";
import { VERSION, writeWhole } from "../project/files.ts";
import type { BoardName } from "../qemu/boards.ts";
import { publish, say, sumUp } from "./publish.ts";
import { printable } from "./report.ts";
import { exitOnSignals } from "./signals.ts";

interface Options {
  readonly output?: string;
  readonly board?: BoardName;
  readonly jobs?: number;
  readonly shard: string;
  readonly roster?: string;
  readonly deadline?: string;
  readonly gradescope?: string;
}

export async function gradeCommand(rubricPath: string, inputs: string[], options: Options): Promise<void> {
  const shard = parseShard(options.shard);
  // A job leaves its core idle whenever it waits for its QEMU, or QEMU for it.
  const jobs = options.jobs ?? availableParallelism() + 2;
  // Each picture counts against a small heap's limit, so V8 would collect in full ten times for each student.
  setFlagsFromString("--heap-growing-percent=500");
  const rubric = loadRubric(rubricPath, options.board);
  const roster = options.roster === undefined ? undefined : readRoster(options.roster);
  if (options.gradescope && (inputs.length > 1 || shard.count > 1))
    throw new Error("--gradescope takes one submission");

  exitOnSignals();
  const isOne =
    inputs.length === 1 && ((await isOneSubmission(inputs[0])) || options.gradescope !== undefined);
  // What is under build/ is never handed in.
  const output = options.output ?? (isOne ? join("build", "grades") : "grades");
  const download = isOne
    ? oneSubmission(inputs[0])
    : await readDownload(inputs, [output, options.roster ?? output]);
  const policy = { ...rubric.policy, deadline: options.deadline ?? rubric.policy.deadline };
  const students = findEntries(
    download,
    roster,
    isOne ? { late: [], extensions: {} } : policy,
    sumOf(rubric.lines),
  );
  if (students.entries.length === 0)
    throw new Error([...students.warnings, `${inputs[0]} holds no submissions`].join("\n"));

  const format = "{bar} {value}/{total} submissions, {eta_formatted} left";
  const bar = new SingleBar({ format, linewrap: true }, Presets.shades_classic);
  const regraded: string[][] = [];
  const results = await gradeClass(rubric, students, {
    output,
    jobs,
    shard,
    onProgress(done, total, latest) {
      if (isOne) return;
      if (!latest) return bar.start(total, 0);
      bar.update(done);
      // A log has no bar, and gets a line for each student instead.
      if (!process.stderr.isTTY) {
        console.error(printable(`[${done}/${total}] ${latest.student}: ${latest.total} (${latest.status})`));
      }
    },
    onRegrade: (old, { student, total }) =>
      regraded.push(old.total === total ? [] : [`  ${student}: ${old.total} is now ${total}`]),
  }).finally(() => bar.stop());
  if (regraded.length > 0) {
    const why = `their results were from another build of drupe than this one, ${VERSION} (${results.grader})`;
    say(
      [`${regraded.length} student(s) were marked again, as ${why}.`, ...regraded.flat().sort()].join("\n"),
    );
  }
  const book = await publish(results, output);
  if (isOne && book.students.length > 0) await tellStudent(book, output, options.gradescope);
  else sumUp(book, output);
}

async function tellStudent(
  { rubric, students: [student] }: MarkedBook,
  output: string,
  gradescope?: string,
): Promise<void> {
  if (student.status === "not graded") throw new Error(`It could not be graded: ${student.notes.join("\n")}`);
  rubric.lines.forEach(({ name, points: most }, index) => {
    const { points, note } = student.lines[index];
    say(`${`${points ?? "?"}/${most}`.padStart(10)}  ${name}`);
    if (note) say(note.replace(/^/gm, " ".repeat(14)));
  });
  say([...student.notes, summaryOf(rubric, student).join(" ")].join("\n"));
  say(`The frames are at ${join(output, studentFolder(student.student), "index.html")}`);
  if (gradescope)
    await writeWhole(gradescope, `${JSON.stringify(gradescopeResults(rubric, student), null, 2)}\n`);
}

function parseShard(text: string): Shard {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [0, 0];
  if (index < 1 || index > count)
    throw new Error(`--shard ${text}: expected one such as 2/8, counting from 1`);
  return { index, count };
}
