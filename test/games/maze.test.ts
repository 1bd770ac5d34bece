import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DIRECTIONS, Game } from "../../games/maze/game.ts";
import { isFloor, parseMap, Tile } from "../../games/maze/map.ts";
import { Session } from "../../games/maze/session.ts";
import { gridOf, neighbours, type Press, solve } from "./maze-solver.ts";

const mapText = readFileSync(new URL("../../games/maze/map.txt", import.meta.url), "utf8");
const grid = gridOf(mapText);
const count = (mark: string) => grid.join("").split(mark).length - 1;

function play(text: string, presses: Press[]): Game {
  const session = new Session(parseMap(text));
  for (const button of ["A" as const, ...presses]) session.press(button);
  if (session.view.kind !== "playing") throw new Error(`Ended at the ${session.view.kind}`);
  return session.view.game;
}

describe("the map", () => {
  test("is a square of more than 16 cells a side, walled all round", () => {
    expect(grid.length).toBeGreaterThan(16);
    for (const line of grid) expect(line).toMatch(new RegExp(`^[#DE].{${grid.length - 2}}[#DE]$`));
    expect(grid[0] + grid.at(-1)).toMatch(/^[#DE]+$/);
  });

  test("has one start, one exit, and 1 < keys < doors", () => {
    expect([count("S"), count("E")]).toEqual([1, 1]);
    expect(count("K")).toBeGreaterThan(1);
    expect(count("K")).toBeLessThan(count("D"));
  });

  test("has no floor beside two doors", () => {
    grid.forEach((line, row) => {
      for (const { index } of line.matchAll(/[.SK]/g)) {
        expect(neighbours(grid, row, index).filter(({ mark }) => "DE".includes(mark)).length).toBeLessThan(2);
      }
    });
  });

  test("can be won", () => {
    const presses = solve(mapText);
    expect(play(mapText, presses)).toMatchObject({
      won: true,
      lost: false,
      actionsRemaining: 150 - presses.length,
    });
  });

  test("can be lost", () => {
    const pacing = Array.from({ length: 150 }, (_, index): Press => (index % 2 === 0 ? "Right" : "Left"));
    expect(play(mapText, pacing.slice(0, -1)).over).toBe(false);
    expect(play(mapText, pacing)).toMatchObject({ won: false, lost: true, actionsRemaining: 0 });
  });
});

describe("the rules", () => {
  const corridor = (actions: number, cells: string) => `actions: ${actions}\n${cells}`;

  test("opening the exit with the last action is a win", () => {
    expect(play(corridor(2, "#SKE"), ["Right", "A"])).toMatchObject({
      won: true,
      lost: false,
      actionsRemaining: 0,
    });
  });

  test("opening a door with the last action is a loss", () => {
    expect(play(corridor(2, "#SKDE"), ["Right", "A"])).toMatchObject({ won: false, lost: true });
  });

  test("an invalid action costs nothing", () => {
    const game = play(corridor(9, "#SDKE"), ["Left", "Up", "Right", "A"]);
    expect(game).toEqual(new Game(parseMap(corridor(9, "#SDKE"))));
    expect(play(corridor(9, "#SK.E"), ["Right", "A"])).toMatchObject({
      actionsRemaining: 8,
      keysCollected: 1,
    });
  });

  test("a key is collected once, and a door takes one", () => {
    const game = play(corridor(9, "#SKKD.E"), ["Right", "Left", "Right", "Right", "A", "Right"]);
    expect(game).toMatchObject({ keysCollected: 1, actionsRemaining: 3, player: { row: 0, column: 4 } });
  });

  test("in any play, each valid action costs one, keys add up, and the player is on a floor", () => {
    const route = solve(mapText);
    const actions = fc.array(fc.nat(4), { minLength: 100, maxLength: 400 });
    fc.assert(
      fc.property(fc.nat(route.length - 1), actions, (headStart, choices) => {
        const game = play(mapText, route.slice(0, headStart));
        const left = (tile: Tile) => game.tiles.flat().filter((other) => other === tile).length;
        let valid = headStart;
        for (const choice of choices)
          if (choice === 4 ? game.openDoor() : game.move(DIRECTIONS[choice])) valid++;
        expect(game.actionsRemaining).toBe(150 - valid);
        expect(valid).toBeLessThanOrEqual(150);
        expect(game.keysCollected).toBe(
          count("K") - left(Tile.Key) - (count("D") - left(Tile.Door)) - Number(game.won),
        );
        expect(isFloor(game.tileAt(game.player))).toBe(true);
      }),
      { seed: 1, numRuns: 50 },
    );
  });
});

describe("map.txt", () => {
  test.each([
    ["CRLF", mapText.replaceAll("\n", "\r\n")],
    ["lower case", mapText.toLowerCase()],
    ["upper case", mapText.toUpperCase()],
    ["blank lines and spaces", `\n${mapText.replaceAll("\n", " \t\n\n  ")}`],
    ["no last line break", mapText.trimEnd()],
    ["a bare number", mapText.replace("actions: ", "")],
  ])("reads the same with %s", (_, text) => {
    expect(parseMap(text)).toEqual(parseMap(mapText));
  });

  test.each([
    ["#SKE", 'line 1: expected a line like "actions: 150"'],
    ["actions: -5\n#SKE", 'line 1: expected a line like "actions: 150"'],
    ["actions: 1.5\n#SKE", 'line 1: expected a line like "actions: 150"'],
    ["actions: 5\n#S?E", 'line 2: "?" is not one of'],
    ["actions: 5\n\n#SKE\n###", "line 4: this row is not as long"],
    ["actions: 5\n#SK#", "must have one E, not 0"],
    ["actions: 5\n#SSE", "must have one S, not 2"],
  ])("refuses %j", (text, message) => {
    expect(() => parseMap(text)).toThrow(message);
  });
});
