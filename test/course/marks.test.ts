// The marks that people give: how they are kept and merged, and what final marks and uploads they make.
import { appendFileSync, cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Entrant } from "../../course/class/entrants.ts";
import type { Gradebook, Student } from "../../course/grade/results.ts";
import { loadRubric } from "../../course/grade/rubric.ts";
import { finalOf, withMarks } from "../../course/marks/final.ts";
import { logOf, readGradebook, writeGradebook } from "../../course/report/gradebook.ts";
import { mergeInto } from "../../course/report/merge.ts";
import { feedbackNames, feedbackOf, uploadFor } from "../../course/report/uploads.ts";
import { folderWith } from "../cli/drupe.ts";

const OLD = "test/course/fixtures/0.1.0";
const old = await readGradebook(`${OLD}/grades`);
const [student, broken] = old.students;

function copyOfGrades() {
  const folder = folderWith();
  cpSync(`${OLD}/grades`, folder, { recursive: true });
  return folder;
}

function give(folder: string, marker: string, value: number | null, line = "Style", who = student.student) {
  logOf(folder).record({ student: who, field: "points", line, value }, marker, [], "first attempt");
}
const finalIn = (folder: string, who: Student = student) => finalOf(old.rubric, who, logOf(folder));

test("a rubric and a grades folder of 0.1.0 open whole", async () => {
  expect(loadRubric(`${OLD}/maze-rubric`, "raspi2b").lines).toHaveLength(30);
  const folder = copyOfGrades();
  const { book, edited } = await writeGradebook(folder, old);
  expect([edited, book.students]).toMatchObject([undefined, old.students]);
  const [before, after] = [`${OLD}/grades`, folder].map((each) =>
    readFileSync(join(each, "gradebook.csv"), "utf8").split("\n"),
  );
  before.forEach((row, index) => expect(after[index].slice(0, row.length)).toBe(row));
});

test("two markers' files merge, and where they disagree the line is open until one decides", async () => {
  const [first, second] = [copyOfGrades(), copyOfGrades()];
  give(first, "one", 1);
  await mergeInto(second, [join(first, "marks.jsonl")]);
  give(second, "two", 2);
  give(second, "two", 0, "Style", broken.student);
  await mergeInto(first, [first, second]);
  expect([finalIn(first).mark, finalIn(first, broken).mark]).toEqual([5, 0]);

  give(first, "one", 3);
  give(second, "two", 4);
  await mergeInto(first, [join(second, "marks.jsonl")]);
  expect(finalIn(first)).toMatchObject({
    mark: null,
    flags: [expect.stringMatching(/one gave 3.*two gave 4/)],
  });
  give(first, "one", 4);
  await mergeInto(second, [first]);
  expect(finalIn(second)).toMatchObject({ mark: 7, flags: [] });
});

test("a line that a kill cut short loses only itself, and another kind of file is refused", async () => {
  const folder = copyOfGrades();
  give(folder, "one", 5);
  appendFileSync(join(folder, "marks.jsonl"), '\n{"version":1,"stud');
  give(folder, "one", 1, "Greets");
  expect(finalIn(folder).mark).toBe(6);
  give(folder, "one", null, "Greets");
  expect(finalIn(folder).mark).toBe(8);

  const other = copyOfGrades();
  await expect(mergeInto(other, [join(folder, "gradebook.csv")])).rejects.toThrow(
    "gradebook.csv:1: this line is not a mark",
  );
  expect(existsSync(join(other, "marks.jsonl"))).toBe(false);
});

test("a log knows when someone else has added to its file", () => {
  const folder = copyOfGrades();
  const log = logOf(folder);
  log.record({ student: "student-001", field: "comment", value: "Très bien" }, "one", []);
  expect(log.isStale).toBe(false);
  give(folder, "two", 5);
  expect(log.isStale).toBe(true);
});

test("caps come before penalties, and marks that no longer fit are flagged", () => {
  const folder = copyOfGrades();
  give(folder, "one", 5);
  const late = (loss?: object, more = {}) =>
    finalIn(folder, {
      ...student,
      ...more,
      entrant: { members: [], aliases: [], late: { note: "", loss } } as Entrant,
    }).mark;
  expect([late({ points: 2, share: 0 }), late({ points: 10, share: 0 }), late()]).toEqual([6, 0, null]);
  expect(late({ points: 0, share: 0.125 }, { cap: 4 })).toBe(3.5);
  logOf(folder).record({ student: student.student, field: "penalty", value: 1 }, "one", []);
  expect([late(), late({ points: 0, share: 1 })]).toEqual([7, 7]);

  expect(finalIn(folder, { ...student, submission: "second attempt" }).flags).toEqual([
    expect.stringContaining("another attempt"),
  ]);
  const smaller = { ...old.rubric, lines: [old.rubric.lines[0], { name: "Style", points: 4 }] };
  expect(finalOf(smaller, student, logOf(folder))).toMatchObject({
    mark: null,
    flags: [expect.stringContaining("of only 4")],
  });
});

test("each site gets its own form, and names and comments stay text", async () => {
  const folder = copyOfGrades();
  give(folder, "one", 4.5);
  give(folder, "one", 2, "Greets");
  logOf(folder).record({ student: student.student, field: "comment", value: "Use <b>\nless" }, "one", []);
  const cells = { "sis user id": "s1", "sis login id": "u1", section: "L01", username: "#u1" };
  const members = [{ name: "=1+1, <i>", id: "41", cells, prefix: "../" }];
  const results: Gradebook = {
    ...old,
    headings: ["Greeting (77)"],
    students: [{ ...student, entrant: { members, aliases: [] } }, broken],
  };
  const book = withMarks(results, logOf(folder));
  expect((["canvas", "moodle", "d2l"] as const).map((site) => uploadFor(site, book).csv)).toEqual([
    `Student,ID,SIS User ID,SIS Login ID,Section,Greeting (77)\nPoints Possible,,,,,8\n"'=1+1, <i>",41,s1,u1,L01,6.5\n`,
    `Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments\nParticipant 41,"'=1+1, <i>",6.5,8,,Use &#60;b&#62;<br>less\n`,
    "Username,Greeting Points Grade,End-of-Line Indicator\n#u1,6.5,#\n",
  ]);
  expect(feedbackNames(book.students[0])).toEqual(["student-001.html"]);
  const feedback = await feedbackOf(folder, book.rubric, book.students[0]);
  expect(feedback).toContain('src="data:image/png;base64,iVBOR');
  expect(feedback).not.toMatch(/<i>|Use <b>|href=|src="frames/);
});
