// The rules of invaders under Node.

import fc from "fast-check";
import { expect, test } from "vitest";
import { samePlace } from "../../games/invaders/rules/field.ts";
import { Game } from "../../games/invaders/rules/game.ts";
import { seeded } from "./seeded.ts";

/** With this, no bomb is dropped and no mothership comes. */
const calm = () => 0.99;
const newGame = (random = calm) => new Game(random, () => {});

function refresh(game: Game, times: number) {
  for (let count = 0; count < times; count++) game.refresh();
}

test("in any play, everything stays on the 21x15 board, and ship and lives change by at most one", () => {
  const property = fc.property(fc.integer(), (seed) => {
    const random = seeded(seed);
    const game = newGame(random);
    while (!game.over) {
      const { field, lives } = game;
      const column = field.ship.column;
      field.steering = Math.floor(random() * 3) - 1;
      field.firing = random() < 0.5;
      game.refresh();
      game.passTime(game.refreshPeriod);
      const things = [
        field.ship,
        field.mothership ?? field.ship,
        ...field.invaders,
        ...field.shots,
        ...field.bombs,
      ];
      if (!things.every(({ column, row }) => column >= 0 && column < 21 && row >= 0 && row < 15))
        return false;
      if (field.shots.some((shot) => field.invaders.some((invader) => samePlace(shot, invader))))
        return false;
      if (Math.abs(field.ship.column - column) > 1 || lives - game.lives > 1) return false;
    }
    return game.levels.reduce((sum, level) => sum + level.deaths, 0) === 4 - game.lives;
  });
  fc.assert(property, { seed: 5, numRuns: 30 });
});

test("35 invaders start in the same places, and set off either way", () => {
  const games = Array.from({ length: 20 }, (_, seed) => newGame(seeded(seed)));
  expect(games[0].field.invaders.map((invader) => invader.kind).join("")).toMatch(/^W{7}M{14}O{14}$/);
  for (const game of games) expect(game.field.invaders).toEqual(games[0].field.invaders);
  const columns = games.map((game) => (refresh(game, 5), game.field.invaders[0].column));
  expect(new Set(columns)).toEqual(new Set([6, 8]));
});

test.each([
  [5, 10],
  [3, 20],
  [1, 40],
])("a shot in row %d destroys one invader, for %d points", (row, points) => {
  const game = newGame();
  game.field.shots = [{ column: 10, row: row + 1 }];
  refresh(game, 4);
  expect([game.field.invaders.length, game.level.points]).toEqual([34, points]);
});

test("a shield is weakened by one side's shot and destroyed by the other's", () => {
  const game = newGame();
  const shield = () => game.field.shields.find((other) => samePlace(other, { column: 10, row: 11 }));
  game.field.firing = true;
  refresh(game, 4);
  expect(shield()?.strong).toBe(false);
  game.field.bombs = [{ column: 10, row: 10 }];
  refresh(game, 20);
  expect([shield(), game.lives]).toEqual([undefined, 4]);
});

test.each([4, 5, 6, 7])("a shot and a bomb from row %d share a cell, and both go on", (row) => {
  const game = newGame();
  const [shot, bomb] = [13, row].map((row) => ({ column: 0, row }));
  Object.assign(game.field, { shots: [shot], bombs: [bomb] });
  const met = Array.from({ length: 8 }, () => (game.refresh(), samePlace(shot, bomb)));
  expect(met).toContain(true);
  expect([game.field.shots, game.field.bombs, shot.row < bomb.row]).toEqual([[shot], [bomb], true]);
});

test("being shot costs a life and 100 points, and the fourth time ends the game", () => {
  const game = newGame();
  for (const lives of [3, 2, 1, 0]) {
    expect(game.over).toBe(false);
    game.field.bombs = [{ column: 10, row: 13 }];
    refresh(game, 2);
    expect([game.lives, game.level.points]).toEqual([lives, -100 * (4 - lives)]);
  }
  expect(game.over).toBe(true);
});

test("each level is worth 50, starts from 0 with 35 invaders, and steps 0.1 s faster down to 0.1 s", () => {
  const game = newGame();
  const periods = Array.from({ length: 7 }, () => {
    const period = game.refreshPeriod * 5;
    game.field.invaders = [];
    game.field.mothership = { column: 5, row: 0, direction: 1 };
    game.refresh();
    expect([game.level.points, game.field.invaders.length]).toEqual([0, 35]);
    return period;
  });
  expect(periods).toEqual([500, 400, 300, 200, 100, 100, 100]);
  expect(game.totalPoints).toBe(350);
});

test("a mothership crosses the whole top row from either side, faster than the invaders", () => {
  const sides = new Set<number>();
  for (let seed = 0; seed < 10; seed++) {
    const game = newGame(seeded(seed));
    while (game.field.mothership === undefined) game.refresh();
    const columns: number[] = [];
    for (; game.field.mothership; game.refresh()) columns.push(game.field.mothership.column);
    sides.add(columns[0]);
    expect(new Set(columns).size).toBe(21);
    expect(columns.length).toBeLessThan(21 * 5);
  }
  expect(sides).toEqual(new Set([0, 20]));
});

test("a mothership's bonus is from 100 to 300", () => {
  const bonuses = Array.from({ length: 200 }, (_, seed) => {
    const game = newGame(seeded(seed));
    Object.assign(game.field, {
      mothership: { column: 0, row: 0, direction: 1 },
      shots: [{ column: 0, row: 1 }],
    });
    game.refresh();
    expect(game.level.mothershipsShot).toBe(1);
    return game.level.points;
  });
  expect([Math.min(...bonuses), Math.max(...bonuses)]).toEqual([100, 300]);
});

test("invaders that land cost a life and start again from the top", () => {
  const game = newGame();
  while (game.lives === 4) game.refresh();
  expect([game.field.invaders[0].row, game.level.points]).toEqual([1, 0]);
});
