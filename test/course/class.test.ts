// From a course site's download to who handed in what, and when.
import { zipSync } from "fflate";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { isOneSubmission, readDownload } from "../../course/class/download.ts";
import { findEntries } from "../../course/class/entrants.ts";
import { latenessOf, latePolicySchema, readTime } from "../../course/class/late.ts";
import { readRoster } from "../../course/class/roster.ts";
import { findSameCode } from "../../course/class/same-code.ts";
import { loadRubric } from "../../course/grade/rubric.ts";
import { packSources } from "../../course/grade/sources.ts";
import { folderWith } from "../cli/drupe.ts";

const POLICY = { deadline: "2026-11-20 23:59", late: [{ "up to": "1 day", lose: "10" }] };
const zipOf = (names: string[]) =>
  zipSync(Object.fromEntries(names.map((name) => [name, Buffer.from(name)])));

async function classOf(names: string[], roster?: string | Buffer, policy: object = POLICY) {
  const folder = folderWith({ "all.zip": zipOf(names), "roster.csv": roster ?? "" });
  const download = await readDownload([join(folder, "all.zip")], []);
  const people = roster === undefined ? undefined : readRoster(join(folder, "roster.csv"));
  const found = findEntries(download, people, latePolicySchema.parse(policy), 50);
  const rows = found.entries.map(({ student, entrant: { members, late } }) => [
    student,
    members.map(({ name, id }) => `${name}/${id ?? ""}`).join(" & "),
    late && (late.loss?.points || late.loss?.share || "?"),
  ]);
  return { ...found, rows };
}

test("Canvas: files are gathered by student, and its LATE leaves the penalty to a person", async () => {
  const { rows, entries, warnings, absent } = await classOf(
    [
      "001student_4101_9001_main.ts",
      "001student_4101_9002_map_2.txt",
      "002student_LATE_4102_9003_submission.tar-1.gz",
      "003student_4103_text.html",
      "redteam_4104_9004_game.zip",
    ],
    `Student,ID,SIS User ID,SIS Login ID,Section,Group Project (77),Group\n    Points Possible,,,,,50,\n` +
      [1, 2, 3, 4, 5]
        .map((n) => `"00${n}, Student",410${n},s${n},u${n},L01,,${n > 3 ? "Red Team" : ""}`)
        .join("\n"),
  );
  expect(rows).toEqual([
    ["001student (4101)", "001, Student/4101", undefined],
    ["002student (4102)", "002, Student/4102", "?"],
    ["redteam (4104)", "004, Student/4104 & 005, Student/4105", undefined],
  ]);
  expect(readdirSync(entries[0].path)).toEqual(["main.ts", "map_2.txt"]);
  expect([warnings, absent]).toEqual([[expect.stringMatching(/003student.*no file/)], ["003, Student"]]);
});

test("Moodle: online text is no student, and the worksheet gives times and groups", async () => {
  const row = (n: number, group: string, time: string) =>
    `Participant 5${n},Élève 00${n},${group},"${time}",-\r\n`;
  const worksheet =
    "\ufeffIdentifier,Full name,Group,Last modified (submission),Last modified (grade)\r\n" +
    row(1, "Default group", "Friday, 20 November 2026, 11:59 PM") +
    row(2, "Default group", "Saturday, 21 November 2026, 12:00 AM") +
    row(3, "Blue", "Monday, 23 November 2026, 9:05 AM") +
    row(4, "Blue", "Monday, 23 November 2026, 9:05 AM");
  const names = [
    "Élève 001_51_assignsubmission_file_/game.tar.gz",
    "Élève 001_51_assignsubmission_onlinetext_/onlinetext.html",
    "E\u0301le\u0300ve 002_52_assignsubmission_file_my_game.zip",
  ];
  // A group's number is not a participant's. Before Moodle 4.1, each member had a copy.
  for (const group of [["Blue_51"], ["Blue-Élève 003_53", "Blue-Élève 004_54"]]) {
    const all = [...names, ...group.map((name) => `${name}_assignsubmission_file/game.zip`)];
    const { rows, warnings } = await classOf(all, Buffer.from(worksheet, "utf16le"));
    expect([warnings, rows.map((each) => each.slice(1))]).toEqual([
      [],
      [
        ["Élève 003/53 & Élève 004/54", 1],
        ["Élève 001/51", undefined],
        ["Élève 002/52", 10],
      ],
    ]);
  }
  expect((await classOf(names)).rows.map(([student]) => student)).toEqual([
    "Élève 001 (51)",
    "Élève 002 (52)",
  ]);
});

test("D2L: the latest attempt counts that is a program and not too late", async () => {
  const { rows, entries, warnings } = await classOf(
    [
      "index.html",
      "61-900 - Student 001 - Nov 9, 2026 1030 AM/old.zip",
      "61-900 - Student 001 - Nov 20, 2026 105 PM/new.zip",
      "61-900 - Student 001 - Nov 21, 2026 900 AM/report.pdf",
      "61-900 - Student 001 - Nov 30, 2026 900 AM/too late.zip",
      "62-900 - Student 002 - Nov 23, 2026 1200 PM - a - b.tar.gz",
      "63-900 - Student 003 - Nov 23, 2026 1200 PM - game.zip",
    ],
    undefined,
    { ...POLICY, extensions: { "student 002": "2 days", 63: "2026-11-23 12:00", nobody: "1 day" } },
  );
  expect(rows).toEqual([
    ["Student 001 (61)", "Student 001/61", undefined],
    ["Student 002 (62)", "Student 002/62", 10],
    ["Student 003 (63)", "Student 003/63", undefined],
  ]);
  expect(readdirSync(entries[0].path)).toEqual(["new.zip"]);
  expect(warnings).toEqual(['The extension for "nobody" matches no submission.']);
});

test("namesakes are never guessed at", async () => {
  const names = [61, 62].map((id) => `${id}-900 - Student 001 - Nov 9, 2026 1030 AM/game.zip`);
  for (const roster of ["username;name\nu1;Student 001", "username,name\nu1,Student 001\nu2,Student 001"]) {
    const { entries, warnings } = await classOf(names, roster);
    expect(entries.map(({ entrant }) => entrant.members[0].cells)).toEqual([{}, {}]);
    expect(warnings).toEqual([expect.stringContaining("namesake"), expect.stringContaining("namesake")]);
  }
  const { entries } = await classOf(names, "username,name,id\nu1,Student 001,62\nu2,Student 001,61");
  expect(entries.map(({ entrant }) => entrant.members[0].cells.username)).toEqual(["u2", "u1"]);
});

test("a main.js is a project, alone in a folder or uploaded as it is", async () => {
  const { entries } = await classOf(["001student_4101_9001_main.js", "002student_4102_9002_game.zip"]);
  expect(readdirSync(entries[0].path)).toEqual(["main.js"]);
  expect(await isOneSubmission(folderWith({ "main.js": "", "map.txt": "" }))).toBe(true);
});

test("archives that staff named stay apart, and one student's project is one submission", async () => {
  const { entries } = await classOf(["lab/lab_3_1001_x.zip", "lab/lab_3_1002_x.zip"]);
  expect(entries.map(({ path }) => basename(path))).toEqual(["lab_3_1001_x.zip", "lab_3_1002_x.zip"]);
  const folder = folderWith({
    "a.zip": zipOf(["game/main.ts", "game/a.zip", "game/b.zip"]),
    "b/main.ts": "",
  });
  const paths = [join(folder, "a.zip"), join(folder, "b"), folder];
  expect(await Promise.all(paths.map(isOneSubmission))).toEqual([true, true, false]);
});

test.each([
  ["maze", 50, [0, 1, 24 * 60, 24 * 60 + 1, 48 * 60, 48 * 60 + 1], [0, 10, 10, 25, 25, 50]],
  [
    "castle",
    75,
    [1, 1441, 2881, 4321, 5761, 7201],
    [0.125, 0.25, 0.5, 0.75, 1, 1].map((share) => 75 * share),
  ],
])("the %s rubric has its assignment's late policy", (name, full, minutes, losses) => {
  const { policy } = loadRubric(name, "raspi2b");
  const lossAt = (minute: number) =>
    latenessOf(policy, minute * 60_000, 0, full)?.loss ?? { points: 0, share: 0 };
  expect(minutes.map(lossAt).map(({ points, share }) => points + share * full)).toEqual(losses);
});

test("a time zone counts the hour that the clocks go back, and an unclear time is refused", () => {
  const [from, to] = ["2026-10-31 23:59", "Nov 1, 2026 1159 PM"].map((time) =>
    readTime(time, "America/Edmonton"),
  );
  expect((to - from) / 3_600_000).toBe(25);
  expect(readTime("2026-11-01T05:59:30Z", "America/Edmonton")).toBe(from);
  expect(() => readTime("2026-11-01T05:59:30Z", undefined)).toThrow("time zone");
  for (const time of ["03/04/2026 10:00", "2026-11-20", "Nov 20, 2026"])
    expect(() => readTime(time, undefined)).toThrow("not a day");
});

test("the same code is found under other names and comments, and other solutions are left alone", () => {
  const filesOf = (game: string) =>
    Object.fromEntries(
      readdirSync(game)
        .filter((name) => name.endsWith(".ts"))
        .map((name) => [name, readFileSync(join(game, name), "utf8")]),
    );
  const maze = filesOf("games/maze");
  const disguised = Object.values(maze)
    .reverse()
    .join("\n// my own work\n")
    .replace(/\/\*\*[^]*?\*\//g, "")
    .replace(/\b(game|row|column|view|menu|tile|draw)\w*/gi, (name) => `my_${name.length}`)
    .replace(/"[^"\n]*"/g, "'text'");
  const packaged = (game: string) => {
    const files = {
      ...filesOf(game),
      "node_modules/big/index.js": Object.values(filesOf("games/caves")).join(""),
    };
    return JSON.parse(
      String(packSources(new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])))),
    ).files;
  };
  const starter = filesOf("project/template");
  const all = new Map([
    ["maze", maze],
    ["disguised", { "main.ts": disguised }],
    ["flat", packaged("test/course/fixtures/flat-maze")],
    ["castle", packaged("games/castle")],
    ["ledges", filesOf("games/ledges")],
    ["idle 1", starter],
    ["idle 2", starter],
  ]);
  expect(findSameCode(all, starter).map(({ students }) => students)).toEqual([["disguised", "maze"]]);
});
