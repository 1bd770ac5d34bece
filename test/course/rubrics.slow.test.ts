// The rubrics that come with drupe, on unlike solutions and on broken ones. `make mutants` breaks one rule at a time.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Gradebook } from "../../course/grade/results.ts";
import { loadRubric } from "../../course/grade/rubric.ts";
import { build } from "../../compiler/build.ts";
import { readBdf } from "../../compiler/source/assets/fonts/bdf.ts";
import { drupe, folderWith } from "../cli/drupe.ts";
import { buildCopy, copyGame, markImage, type Edit } from "./copies.ts";

const FIXTURES = "test/course/fixtures";

async function mark(name: string, game: string, edits: Edit[] = []) {
  const rubric = loadRubric(name, "raspi2b");
  const { lost, open } = await markImage(rubric, await buildCopy(rubric, game, edits));
  return { lost, open };
}

test.each([
  ["maze", "games/maze"],
  ["castle", "games/castle"],
  ["castle", `${FIXTURES}/grid-castle`],
  ["invaders", "games/invaders"],
  ["invaders", `${FIXTURES}/plain-invaders`],
])("the %s rubric takes nothing from %s", async (name, game) => {
  expect(await mark(name, game)).toEqual({ lost: [], open: [] });
});

test("a shot must destroy just one invader, and may leave the score below 0", async () => {
  const rubric = loadRubric("invaders", "raspi2b");
  const lines = rubric.lines.filter(({ name }) => name.includes("destroys one"));
  const pointsWith = async (old: string, replacement: string) => {
    const image = await buildCopy(rubric, `${FIXTURES}/plain-invaders`, [["main.ts", old, replacement]]);
    return (await markImage(rubric, image, lines)).results[0].points;
  };
  expect(await pointsWith("ticks++;", "if (++ticks === 8) score -= 900;")).toBe(4);
  expect(await pointsWith("score += 40;", '{ score += 40; remove(all("OMW")[0]); }')).toBe(2);
});

test("a maze with a clock that pauses, a scrolling banner and a blinking selector loses nothing", async () => {
  const everyFrame = `let [frames, played] = [0, 0];
    onFrame(() => {
      if (mode === "off") return;
      played = mode === "game" ? played + 1 : mode === "menu" ? played : 0;
      isLit = Math.floor(++frames / 20) % 2 === 0;
      if (frames % 20 === 0) draw();
      screen.fillRect(0, 0, screen.width, 60, 0x203040);
      screen.drawText("Find the keys!", 1024 - ((frames * 5) % 1300), 4, 0xffffff, { scale: 2 });
      screen.drawText(\`Time \${(played / 60).toFixed(1)}\`, 20, 40, 0xffff00);
    });`;
  const edits: Edit[] = [
    ["main.ts", "let won = false;", "let [won, isLit] = [false, true];"],
    ["main.ts", "  screen.fillCircle(x - 20", "  if (isLit) screen.fillCircle(x - 20"],
    ["main.ts", /$/, everyFrame],
  ];
  expect(await mark("maze", `${FIXTURES}/flat-maze`, edits)).toEqual({ lost: [], open: [] });
});

test("a maze that breaks seven rules loses points for each, and for nothing else", async () => {
  const { lost } = await mark("maze", "games/maze", [
    ["game.ts", /this\.keysCollected--;\s*this\.actionsRemaining--;/, ""],
    ["game.ts", "this.makeFloor(destination);", ""],
    ["game.ts", "!isFloor(tile)) return false;", "!isFloor(tile)) return --this.actionsRemaining >= 0;"],
    [
      "session.ts",
      'if (button === "Start") return',
      'if (button === "Right") return view.game.move(RIGHT);\nif (button === "Start") return',
    ],
    ["main.ts", "let allReleased = true;", "let [allReleased, held] = [true, 0];"],
    [
      "main.ts",
      "allReleased = button === undefined;",
      "held = button ? held + 1 : 0; allReleased = held % 20 === 0;",
    ],
    ["draw.ts", 'drawEnding("Game Won", Colour.Good)', 'screen.drawText("Game Won", 0, 0, Colour.Good)'],
  ]);
  expect(lost).toEqual([
    "2a Game Won, prominently, when the exit is opened",
    "2c A move into a wall costs no action",
    "2c A collected key is removed",
    "2c All buttons are released before the next action",
    "2c Opening a door costs one key",
    "2c Opening a door costs one action",
    "2c A key opens nothing from afar, or without A",
    "2c The player stays put while the menu is open",
  ]);
});

test("a game with no map.txt, or one in other signs, has those lines left for a person, and a program that is no maze is capped", async () => {
  const folder = folderWith();
  const ownMap = JSON.stringify(readFileSync(`${FIXTURES}/flat-maze/map.txt`, "utf8"));
  copyGame(`${FIXTURES}/flat-maze`, join(folder, "class/own map"), [
    ["main.ts", /import mapText.*/, `const mapText = ${ownMap};`],
  ]);
  copyGame(`${FIXTURES}/flat-maze`, join(folder, "class/own signs"), [
    ["map.txt", /S/, "@"],
    ["main.ts", /"S"/g, '"@"'],
  ]);
  copyGame("project/template", join(folder, "class/starter"));
  await drupe(folder, ["grade", "maze", "class"]);
  const book: Gradebook = JSON.parse(readFileSync(join(folder, "grades/gradebook.json"), "utf8"));
  expect(book.students).toMatchObject([
    { status: "graded", total: 13.5, pointsLeftForAPerson: 36.5 },
    { status: "graded", total: 13.5, pointsLeftForAPerson: 36.5 },
    { status: "does nothing", total: 0, cap: 7 },
  ]);
});

test("text that a program plots from the course's font is read if the rubric names it, and else left for a person", async () => {
  const bdf = readFileSync("test/fixtures/narrow.bdf");
  const { glyphs } = readBdf("narrow.bdf", bdf);
  const word = glyphs.filter(({ code }) => /[a-z]/i.test(String.fromCodePoint(code))).slice(0, 5);
  let pen = 20;
  const dots = word.flatMap(({ coverage, width, left, top, advance }) => {
    const x = (pen += advance) - advance + left;
    return [...coverage].flatMap((ink, at) =>
      ink ? [[x + (at % width), 20 + top + Math.floor(at / width)]] : [],
    );
  });
  const line = (text: string) =>
    `  - { name: ${text}, points: 1, steps: [remember: a], looks: [text: { in: a, shows: ${text} }] }\n`;
  const rubric = `version: 2\nname: Font\nlines:\n${line(String.fromCodePoint(...word.map(({ code }) => code)))}${line("absent")}`;
  const folder = folderWith({
    "main.ts": `import { onFrame, screen } from "drupe";
      for (const [x, y] of ${JSON.stringify(dots)}) screen.fillRect(2 * x, 2 * y, 2, 2, 0xffffff);
      onFrame(() => {});`,
    "course.bdf": bdf,
    "without.yaml": rubric,
    "with.yaml": `${rubric}font: course.bdf`,
  });
  const { image } = await build(join(folder, "main.ts"));
  const pointsBy = async (file: string) =>
    (await markImage(loadRubric(join(folder, file), "raspi2b"), image)).results.map(({ points }) => points);
  expect([await pointsBy("with.yaml"), await pointsBy("without.yaml")]).toEqual([
    [1, 0],
    [null, null],
  ]);
});

test("counters under their labels are read, and quitting into an empty loop is left for a person", async () => {
  const rubric = loadRubric("maze", "raspi2b");
  const counters = `screen.drawText("ACTIONS LEFT     KEYS", 40, 200, 0);
    screen.drawText(\`     \${actions}           \${keys}\`, 40, 220, 0);`;
  const image = await buildCopy(rubric, `${FIXTURES}/flat-maze`, [
    ["main.ts", /screen\.drawText\(`ACTIONS.*\n.*/, counters],
    ["main.ts", 'else mode = "off";', "else for (screen.clear(), waitForFrame(); ; );"],
    ["main.ts", "type PadButton", "waitForFrame, type PadButton"],
  ]);
  const lines = rubric.lines.filter(({ name }) => /^1e|is drawn|key is collected/.test(name));
  expect(await markImage(rubric, image, lines)).toMatchObject({ lost: [], open: [lines[0].name] });
});
