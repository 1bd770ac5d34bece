// The maze rubric on two unlike mazes, and on copies with one feature broken.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import type { Gradebook } from "../../course/grade/results.ts";
import { drupe, folderWith } from "../cli/drupe.ts";

const REFERENCE = "games/maze";
const FLAT = "test/course/fixtures/flat-maze";

/** The game, a file of it, what is replaced there and by what, and the lines that must be lost. */
// prettier-ignore
const copies: Record<string, [string, string, string | RegExp, string, string[]]> = {
  "reference": [REFERENCE, "main.ts", /$/, "\n", []],
  "flat": [FLAT, "main.ts", /$/, "\n", []],
  "keys not drawn": [REFERENCE, "board.ts", /put\(Sprite\.Key,.*/, "{}", ["2a Keys"]],
  "exit like a door": [REFERENCE, "board.ts", "return Sprite.Exit", "return Sprite.Door", ["2a Doors and the exit"]],
  "no border": [REFERENCE, "draw.ts", /screen\.strokeRect.*/g, "", ["2b A filled box with a border, in the centre"]],
  "no win message": [REFERENCE, "draw.ts", '"Game Won"', '"Done"', ["2a Game Won"]],
  "keys not counted": [FLAT, "main.ts", "${keys}", "0", ["2a Keys Collected"]],
  "walks through walls": [FLAT, "main.ts", '"#DE".includes', '"DE".includes', ["2c Walls stop the player"]],
  "restart resumes": [FLAT, "main.ts", "(choice === 0) restart()", '(choice === 0) mode === "menu" ? (mode = "game") : restart()', ["2d A on Restart Game resets the game"]],
};

const folder = folderWith();
let book: Gradebook;

function copy(name: string, game: string, file: string, old: string | RegExp, replacement: string) {
  const path = join(folder, "class", name, file);
  cpSync(game, join(folder, "class", name), { recursive: true });
  const text = readFileSync(path, "utf8");
  const broken = text.replace(old, () => replacement);
  expect(broken).not.toBe(text);
  writeFileSync(path, broken);
}

beforeAll(async () => {
  for (const [name, [game, file, old, replacement]] of Object.entries(copies))
    copy(name, game, file, old, replacement);
  const ownMap = JSON.stringify(readFileSync(join(FLAT, "map.txt"), "utf8"));
  copy("own map", FLAT, "main.ts", /import mapText.*/, `const mapText = ${ownMap};`);
  cpSync("course/template", join(folder, "class", "starter"), { recursive: true });
  expect((await drupe(folder, ["grade", "maze", "class"])).exitCode).toBe(0);
  book = JSON.parse(readFileSync(join(folder, "grades/gradebook.json"), "utf8"));
});

const resultOf = (name: string) => book.students.find(({ student }) => student === name)!;
const lostBy = (name: string) =>
  book.rubric.lines.filter((_, i) => resultOf(name).lines[i].points === 0).map((l) => l.name);

test.each(Object.keys(copies))("%s loses just what it should", (name) => {
  expect(lostBy(name)).toEqual(copies[name][4]);
  expect(resultOf(name)).toMatchObject({ status: "graded", pointsLeftForAPerson: 16 });
});

test("a game with no map.txt has the lines that need one left for a person", () => {
  expect(lostBy("own map")).toEqual([]);
  expect(resultOf("own map")).toMatchObject({ total: 14, pointsLeftForAPerson: 36 });
});

test("a program that is no maze is capped", () => {
  expect(resultOf("starter")).toMatchObject({ status: "does nothing", total: 0, cap: 7 });
});
