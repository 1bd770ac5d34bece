import type { Game } from "../../games/caves/game.ts";
import { distanceBetween, headingTo, type Place } from "../../games/caves/grid.ts";
import { Paths } from "../../games/caves/paths.ts";
import type { Controls } from "../../games/caves/player.ts";

/** What a fair player would press: it fires at the nearest monster in sight, and otherwise makes for an exit. */
export function chooseControls({ level, player }: Game): Controls {
  const { grid, exits } = level.cave;
  const nearest = <T extends Place>(places: readonly T[]) =>
    places.toSorted((a, b) => distanceBetween(a, player) - distanceBetween(b, player)).at(0);
  const inSight = (place: Place) => grid.isClearBetween(player, place);
  const target = nearest(
    level.monsters.filter((m) => m.alive && inSight(m) && distanceBetween(m, player) < 4.5),
  );
  const exit = nearest(exits)!;
  const doorstep = { x: Math.min(Math.max(exit.x, 1.5), grid.size - 1.5), z: Math.max(exit.z, 1.5) };
  const goal = target ?? (inSight(doorstep) ? doorstep : new Paths(grid, doorstep).nextFrom(player));
  const turn = headingTo(player, goal) - player.heading;
  const shorter = Math.atan2(Math.sin(turn), Math.cos(turn));
  const waiting = !level.exitsOpen && distanceBetween(exit, player) < 4;
  return {
    forward: target
      ? -Number(distanceBetween(target, player) < 1.8)
      : Number(Math.abs(shorter) < 0.6 && !waiting),
    sidestepLeft: 0,
    turnLeft: Math.abs(shorter) < 0.09 ? 0 : Math.sign(shorter),
    fire: target !== undefined && Math.abs(shorter) < 0.25,
  };
}
