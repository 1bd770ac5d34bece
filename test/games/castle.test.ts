import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Game } from "../../games/castle/game.ts";
import { CELL, COLUMNS, parseLevel, ROWS, Tile, VIEW_WIDTH } from "../../games/castle/level.ts";
import { Pack } from "../../games/castle/packs.ts";
import { Xorshift } from "../../games/castle/xorshift.ts";
import { Picture } from "../../qemu/screen/picture.ts";

const levelText = readFileSync(new URL("../../games/castle/level.txt", import.meta.url), "utf8");
const level = parseLevel(levelText);
const SOLID = new Set(parseLevel(stage("G#=?!W[]()@")).tiles[ROWS - 1].slice(0, 10));

/** A one-screen level whose last rows are given. */
function stage(...rows: string[]): string {
  const sky = Array<string>(ROWS - rows.length).fill("");
  return ["Test", ...[...sky, ...rows].map((row) => row.padEnd(COLUMNS, "."))].join("\n");
}

const gameOn = (...rows: string[]) => new Game(parseLevel(stage(...rows)), 1);
const GROUND = "G".repeat(COLUMNS);
const count = (game: Game, ...tiles: Tile[]) =>
  game.tiles.flat().filter((tile) => tiles.includes(tile)).length;

function run(game: Game, frames: number, held = ""): Game {
  const controls = { left: held.includes("Left"), right: held.includes("Right"), jump: held.includes("Up") };
  for (let frame = 0; frame < frames; frame++) game.step(controls);
  return game;
}

function overlapsBlock(
  game: Game,
  { x, y, width, height }: Pack | Game["hero"] | Game["monsters"][0],
): boolean {
  return [x, x + width - 0.01].some((across) =>
    [y, y + height - 0.01].some((down) =>
      SOLID.has(game.tiles[Math.floor(down / 32)]?.[Math.floor(across / 32)]),
    ),
  );
}

describe("the level", () => {
  test("has the view, stages and objects that the assignment asks for", () => {
    const game = new Game(level, 1);
    expect(CELL).toBeGreaterThanOrEqual(32);
    expect([COLUMNS, ROWS]).toEqual([25, 20]);
    expect(level.stageNames.length).toBeGreaterThanOrEqual(3);
    expect(new Set(level.monsters.map(({ kind }) => kind)).size).toBeGreaterThanOrEqual(2);
    expect(count(game, Tile.CoinBlock)).toBeGreaterThanOrEqual(3);
    expect(count(game, Tile.Wood)).toBeGreaterThanOrEqual(2);
    expect(count(game, Tile.PipeTopLeft)).toBeGreaterThanOrEqual(1);
    expect(level.tiles[ROWS - 1]).toContain(Tile.Sky);
    expect(game).toMatchObject({ score: 0, coins: 0, lives: 3, won: false, lost: false });
  });

  test("has every coin block in midair, with room to jump at it", () => {
    level.tiles.forEach((cells, row) =>
      cells.forEach((tile, column) => {
        if (tile !== Tile.CoinBlock) return;
        for (const below of [1, 2]) expect(SOLID).not.toContain(level.tiles[row + below][column]);
      }),
    );
  });

  test.each([
    [",.@", "@", "row 18 of Clover Meadow must have 25 cells"],
    ["GGG", "GgG", 'row 19 of Clover Meadow has "g", which is not one of'],
    [/[@F]/g, ".", "has no @"],
  ])("names the mistake when %s becomes %s", (from, to, message) => {
    expect(() => parseLevel(levelText.replace(from, to))).toThrow(message);
  });
});

describe("the rules", () => {
  test("a coin block gives one coin, and stays", () => {
    const game = run(gameOn(".?", "", "", ".@", GROUND), 200, "Up");
    expect(game).toMatchObject({ coins: 1, score: 50 });
    expect(game.tiles[15][1]).toBe(Tile.SpentBlock);
  });

  test("wood breaks from below, and bears the hero from above", () => {
    expect(count(run(gameOn(".W", "", "", ".@", GROUND), 20, "Up"), Tile.Wood)).toBe(0);
    const above = run(gameOn(".@", "", ".W", "", GROUND), 100);
    expect([above.hero.bottom, count(above, Tile.Wood)]).toEqual([17 * CELL, 1]);
  });

  test("a pipe stops the hero, who can jump over it", () => {
    const game = run(gameOn("....[]", "....()", "....()", "@...()", GROUND), 100, "Right");
    expect(game.hero.x + game.hero.width).toBe(4 * CELL);
    expect(run(game, 100, "Right Up").hero.x).toBeGreaterThan(6 * CELL);
  });

  test.each([
    ["s", 100],
    ["t", 200],
    ["b", 300],
  ])("landing on monster %s removes it and scores", (mark, score) => {
    expect(run(gameOn("...@", `...${mark}`, GROUND), 20)).toMatchObject({ monsters: [], score, lives: 3 });
  });

  test.each(["s", "t", "b"])("walking into monster %s costs a life", (mark) => {
    const game = run(gameOn(`@..${mark}`, GROUND), 30, "Right");
    expect([game.lives, game.monsters.length, game.score]).toEqual([2, 1, 0]);
  });

  test("a hole costs a life, the hero comes back at the last flag, and no lives is a loss", () => {
    const game = gameOn("@.F", "GGGG");
    while (game.lives === 3) run(game, 1, "Right");
    expect(Math.floor(game.hero.x / CELL)).toBe(2);
    expect(run(game, 500, "Right")).toMatchObject({ lives: 0, lost: true, won: false });
  });

  test("going in at the gate is a win", () => {
    expect(run(gameOn("@..D", GROUND), 100, "Right")).toMatchObject({ won: true, lost: false, score: 3000 });
  });

  test("a stage is as it was left when the hero comes back", () => {
    const game = new Game(level, 1);
    game.hero.standIn({ row: 17, column: 6 });
    run(game, 20, "Up").hero.standIn(level.checkpoints[3]);
    const firstStage = () =>
      structuredClone([game.tiles.map((row) => row.slice(0, COLUMNS)), game.monsters[0]]);
    const before = firstStage();
    expect(game.tiles[14][6]).toBe(Tile.SpentBlock);
    run(game, 100);
    expect(firstStage()).toEqual(before);
  });
});

describe("value packs", () => {
  function afterSeconds(seconds: number, seed: number): Game {
    const game = new Game(level, seed);
    for (let second = 0; second < seconds; second++) game.countSecond();
    return game;
  }

  function taking(kind: Pack["kind"], row = "@"): Game {
    const game = gameOn(row, GROUND);
    game.packs.push(new Pack(kind, { row: 18, column: 0 }));
    return run(game, 1);
  }

  test("the first comes at 30 seconds", () => {
    expect([29, 30].map((seconds) => afterSeconds(seconds, 1).packs.length)).toEqual([0, 1]);
  });

  test("the kind and place depend on the seed", () => {
    const packs = Array.from({ length: 100 }, (_, seed) => afterSeconds(30, seed * 7919).packs[0]);
    expect(new Set(packs.map(({ kind }) => kind)).size).toBe(3);
    expect(new Set(packs.map(({ x, y }) => `${x},${y}`)).size).toBeGreaterThan(15);
  });

  test("the scenarios' two seeds show different packs", () => {
    const [first, second] = [1, 2].map((seed) =>
      readFileSync(new URL(`../../games/castle/scenarios/goldens/pack-seed-${seed}.png`, import.meta.url)),
    );
    expect(Picture.fromPng(first).equals(Picture.fromPng(second))).toBe(false);
  });

  test("the generator gives the sequence of Marsaglia's paper", () => {
    const random = new Xorshift(2463534242);
    expect([random.below(2 ** 32), random.below(2 ** 32)]).toEqual([723471715, 2497366906]);
  });

  test("a heart scores, goes, and gives a life", () => {
    expect(taking("heart")).toMatchObject({ packs: [], score: 500, lives: 4 });
  });

  test("a shield beats a monster from the side", () => {
    expect(run(taking("shield", "@..s"), 30, "Right")).toMatchObject({ monsters: [], lives: 3 });
  });

  test("a feather gives higher jumps", () => {
    expect(run(taking("feather"), 22, "Up").hero.y).toBeLessThan(
      run(taking("heart"), 22, "Up").hero.y - 2 * CELL,
    );
  });
});

test("in any play, nothing overlaps a block, coins add up, and packs come in view", () => {
  const holds = fc.tuple(fc.constantFrom("", "Left", "Right", "Up", "Left Up", "Right Up"), fc.nat(60));
  const start = fc.constantFrom(...level.checkpoints);
  fc.assert(
    fc.property(
      fc.integer(),
      start,
      fc.array(holds, { minLength: 40, maxLength: 60 }),
      (seed, cell, play) => {
        const game = new Game(level, seed);
        const coins = count(game, Tile.Coin, Tile.CoinBlock);
        game.hero.standIn(cell);
        game.lives = 50;
        for (const [held, frames] of play) {
          for (let frame = 0; frame < frames; frame++) {
            run(game, 1, held);
            if ([game.hero, ...game.monsters, ...game.packs].some((body) => overlapsBlock(game, body)))
              return false;
          }
          const before = game.packs;
          game.countSecond();
          for (const pack of game.packs.filter((other) => !before.includes(other))) {
            expect(pack.x).toBeGreaterThanOrEqual(game.cameraX);
            expect(pack.x + pack.width).toBeLessThanOrEqual(game.cameraX + VIEW_WIDTH);
          }
        }
        return game.coins + count(game, Tile.Coin, Tile.CoinBlock) === coins;
      },
    ),
    { seed: 1, numRuns: 25 },
  );
});
