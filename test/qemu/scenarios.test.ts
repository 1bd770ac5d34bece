import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import {
  BOARD_NAMES,
  findScenarios,
  parseScenario,
  Picture,
  readWiring,
  runScenario,
  runSuite,
} from "../../qemu/index.ts";
import { formatJunit } from "../../qemu/scenario/junit.ts";
import { buildC, FIXTURES } from "./c-programs.ts";

const { image } = buildC("catch");
const SCENARIOS = join(FIXTURES, "catch/scenarios");

function scratchProject(scenarios: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), "drupe é "));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(join(SCENARIOS, "goldens"), join(folder, "scenarios/goldens"), { recursive: true });
  for (const [name, text] of Object.entries(scenarios)) writeFileSync(join(folder, "scenarios", name), text);
  return folder;
}

const scenario = (...steps: string[]) =>
  `version: 1\nsteps:\n${steps.map((step) => `  - ${step}\n`).join("")}`;
const STARTED = ["wait: 1 frame", "press: Start"];

test.each(BOARD_NAMES)("a C game with its own pad driver is played and hashed on %s", async (board) => {
  const files = board === "raspi0" ? findScenarios(join(FIXTURES, "catch")) : [join(SCENARIOS, "quit.yaml")];
  const { reports } = await runSuite(files, image, { board });
  expect(reports.map(({ outcome, explanation }) => explanation ?? outcome)).toEqual(
    files.map(() => "passed"),
  );
});

test("a failure names its step, and leaves three pictures and JUnit XML", async () => {
  const folder = scratchProject({
    "moved.yaml": `name: "<b> & \\e"\n${scenario(...STARTED, "press: Left", "expect: { golden: falling }")}`,
    "typo.yaml": scenario("prss: A"),
  });
  const failures = join(folder, "failures");
  const { reports } = await runSuite(findScenarios(folder), image, { failures });
  // The basket is in another cell, and that is all.
  expect(reports[0].explanation).toMatch(
    /moved.yaml:7: expect: { golden: falling } \(frame 13\)\n.* in 3200 pixels/,
  );
  expect(readdirSync(failures)).toEqual(["moved.actual.png", "moved.difference.png", "moved.expected.png"]);
  const difference = Picture.fromPng(readFileSync(join(failures, "moved.difference.png")));
  expect([90, 130, 170].map((x) => difference.pixel(x, 220) === 0xff0000)).toEqual([true, false, true]);

  const xml = formatJunit("catch", reports);
  expect(xml).toContain('<testsuite name="catch" tests="2" failures="1" errors="1"');
  expect(xml).toContain('name="&lt;b> &amp; "');
  expect(xml).toContain('type="broken"');
});

test("updating records goldens and hashes, and changes nothing else", async () => {
  const text = `# Mine\r\n${scenario("expect: { hash: new } # title", "expect: { golden: title }")}`;
  const folder = scratchProject({ "a.yaml": text });
  const files = findScenarios(folder);
  const outcome = async () => (await runSuite(files, image)).reports[0].outcome;
  expect(await outcome()).toBe("failed");
  const { updated } = await runSuite(files, image, { update: true });
  expect(updated).toEqual([files[0], join(folder, "scenarios/goldens/title.png")]);
  const yellow = new Picture(320, 240, Buffer.alloc(320 * 240 * 3, Buffer.of(0xf8, 0xfc, 0)));
  expect(readFileSync(files[0], "utf8")).toBe(text.replace("new", `"${yellow.hash()}"`));
  expect(await outcome()).toBe("passed");

  writeFileSync(updated[1], readFileSync(updated[1]).subarray(0, 60));
  expect(await outcome()).toBe("broken");
});

test("a scenario and its wiring may be saved as UTF-16", async () => {
  const folder = scratchProject({});
  const save = (file: string, text: string) => writeFileSync(join(folder, file), `\ufeff${text}`, "utf16le");
  save("wiring.txt", "led lamp pin=4\r\n");
  save("scenarios/a.yaml", `name: Café\r\n${scenario("expect: { lamps: { lamp: off } }")}`);
  const { reports } = await runSuite(findScenarios(folder), image, { wiring: readWiring(folder) });
  expect(reports).toMatchObject([{ name: "Café", outcome: "passed" }]);
});

test("updating a scenario keeps its encoding, and will not spoil one that it cannot keep", async () => {
  const folder = scratchProject({ "a.yaml": "" });
  const [file] = findScenarios(folder);
  const text = `# Café\r\n${scenario("expect: { hash: new }")}`;
  for (const encoding of ["utf8", "utf16le"] as const) {
    writeFileSync(file, `\ufeff${text}`, encoding);
    await runSuite([file], image, { update: true });
    expect(readFileSync(file, encoding).replace(/"\w+"/, "new")).toBe(`\ufeff${text}`);
    expect(readFileSync(file, encoding)).not.toContain("new");
  }
  writeFileSync(file, text, "latin1");
  await expect(runSuite([file], image, { update: true })).rejects.toThrow("Save it as UTF-8");
  expect(readFileSync(file, "latin1")).toBe(text);
});

test("each kind of check can fail", async () => {
  const wiring = "led lamp pin=4\ndigits score data=5 clock=6 latch=7";
  const checks = [
    ...["text: Hello", 'colour: "#123456"', 'no colour: "#0000f8"', "blank: true", "same as: title"],
    ...["differs from: now", "halted: true", "terminal: Hello", "serial: Hello", "hash: '0'"],
    ...["terminal at: { row: 1, column: 1, text: H }", "digits: { score: 0 }"],
    ...["lamps: { lamp: on }", "lamps: { lamp: 50% }", "lamps: { lamp: 4 Hz }"],
  ];
  const text = scenario(
    ...["remember: title", ...STARTED, "remember: now"],
    ...checks.map((check) => `expect: { ${check} }`),
    "{ until: { blank: true }, within: 2 frames }",
    "hold: Select",
    "{ always: { blank: false }, for: 5 frames }",
  );
  const { outcome, steps } = await runScenario(parseScenario(text), image, { wiring, keepGoing: true });
  expect(outcome).toBe("failed");
  expect(steps.map(({ passed }) => passed)).toEqual(Array(checks.length + 2).fill(false));
});

test("an image that reads no pad goes by time", async () => {
  const text = scenario("wait: 100 ms", "type: m", "expect: { serial: mode=26 }");
  const result = await runScenario(parseScenario(text), buildC("bench").image, { mips: 4 });
  expect(result).toMatchObject({ outcome: "passed", frames: 9 });
});
