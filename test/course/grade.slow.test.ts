import { execa } from "execa";
import { zipSync } from "fflate";
import { appendFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test, vi } from "vitest";
import { studentFolder } from "../../course/grade/pages.ts";
import type { Gradebook } from "../../course/grade/results.ts";
import { DRUPE, drupe, folderWith } from "../cli/drupe.ts";
import { gnu, gnuAssemble } from "../linker/gnu.ts";

const rubric = `version: 1
name: Greeting
caps: { does not compile: 1, does nothing: 2 }
seconds: 100
lines:
  - { name: Greets, points: 3, steps: [wait: 2 frames, expect: { serial: hello }] }
  - { name: Answers A, points: 2, scenario: answer.yaml }
  - { name: Style, points: 5, by hand: true }
`;
const game = (onA: string) =>
  `import { onFrame, pad } from "drupe";\nconsole.log("hello");\nonFrame(() => { if (pad.pressed("A")) { ${onA} } });`;
const zip = (files: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));
const foreign =
  gnuAssemble(`mrc p15, 0, r0, c0, c0, 5\n tst r0, #3\n bne 2f\n ldr r0, =0x3f201000\n adr r1, 3f
  1: ldrb r2, [r1], #1\n str r2, [r0]\n cmp r2, #10\n bne 1b\n 2: wfi\n b 2b\n 3: .ascii "hello\\n"`);

const ODD_NAME = "=1+1,<img src=x>";
const folder = folderWith({
  "rubric.yaml": rubric,
  "answer.yaml": "version: 1\nsteps: [press: A, expect: { serial: yes }]",
  "good/main.ts": game('console.log("yes")'),
  [`class/${ODD_NAME}.zip`]: zip({
    "a b/main.ts": game('throw new Error("<script>alert(1)</script>")'),
    "a b/Makefile": "all:\n\ttouch ran",
    "__MACOSX/a b/._main.ts": "",
  }),
  "class/corrupt.tar.gz": "\x1f\x8b",
  "class/empty.zip": zip({ "main.ts": "" }),
  "class/foreign.img": gnu("objcopy", ["-O", "binary", "in.o", "out"], { "in.o": foreign }).out,
  "class/hangs.zip": zip({ "main.ts": game("for (;;);") }),
  "class/typo.zip": zip({ "main.ts": "consol.log(1);" }),
});
const read = (path: string) => readFileSync(join(folder, path), "utf8");
const grade = (...args: string[]) => drupe(folder, ["grade", "rubric.yaml", "class", ...args]);

beforeAll(async () => {
  await drupe(folder, ["submit", "good", "-o", "class/good.tar.gz"]);
  expect((await grade()).exitCode).toBe(0);
});

test("each mishap costs only its own student, and is named", () => {
  const { students }: Gradebook = JSON.parse(read("grades/gradebook.json"));
  expect(students.map((s) => [s.student, s.status, s.verification, s.total, s.pointsLeftForAPerson])).toEqual(
    [
      [ODD_NAME, "panic", "no image", 3, 5],
      ["corrupt", "bad archive", undefined, 0, 1],
      ["empty", "does nothing", "no image", 0, 2],
      ["foreign", "graded", "not rebuilt", 3, 5],
      ["good", "graded", "verified", 5, 5],
      ["hangs", "hang", "no image", 3, 5],
      ["typo", "does not compile", "does not compile", 0, 1],
    ],
  );
  expect(read("grades/students/typo/index.html")).toContain("main.ts:1:1");
});

test("names and messages stay text, and lines for a person are blank", () => {
  expect(read("grades/gradebook.csv")).toContain(`\n"'${ODD_NAME}",panic,no image,3,,5,3,0,,Style,`);
  const page = read(`grades/${studentFolder(ODD_NAME)}/index.html`);
  expect(page).toContain("alert(1)");
  expect(page + read("grades/index.html")).not.toMatch(/<script|<img src=x/);
});

test("a killed run leaves no gradebook, and resumes; its shards merge into the same gradebook", async () => {
  const args = [DRUPE, "grade", "rubric.yaml", "class", "--shard", "1/2", "-j", "1", "-o", "one"];
  const killed = execa(process.execPath, args, { cwd: folder, reject: false });
  const first = join(folder, "one", studentFolder(ODD_NAME), "result.json");
  await vi.waitFor(() => expect(existsSync(first)).toBe(true), { timeout: 300_000 });
  killed.kill("SIGKILL");
  await killed;
  expect(readdirSync(join(folder, "one"))).toEqual(["students"]);

  const written = statSync(first).mtimeMs;
  await grade("--shard", "1/2", "-o", "one");
  expect(statSync(first).mtimeMs).toBe(written);
  expect((await drupe(folder, ["merge", "one", "-o", "both"])).stderr).toContain("Shard 2/2 is missing");

  await grade("--shard", "2/2", "-o", "two");
  await drupe(folder, ["merge", "one", "two", "-o", "both"]);
  expect(read("both/gradebook.csv")).toBe(read("grades/gradebook.csv"));
  expect(read("both/students/good/index.html")).toBe(read("grades/students/good/index.html"));
});

test("a new archive is graded again, and marks typed into the gradebook are kept", async () => {
  appendFileSync(join(folder, "grades/gradebook.csv"), "typed by hand");
  writeFileSync(join(folder, "class/typo.zip"), zip({ "main.ts": 'console.log("hello");' }));
  await grade();
  expect(read("grades/gradebook.csv")).toContain("\ntypo,graded,no image,3,");
  expect(read("grades/gradebook-edited-1.csv")).toContain("typed by hand");
});
