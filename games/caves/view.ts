// Draws the cave as the player sees it.
import { Canvas, type Lamp, Matrix, Renderer, Vector, type Wash } from "drupe";
import { models, shapes, textures, THEMES } from "./art.ts";
import type { Exit } from "./cave.ts";
import { type Burst, BURST_TIME, FRAME_RATE, type Game, type Level } from "./game.ts";
import { ahead, distanceBetween, type Place } from "./grid.ts";
import { DYING_TIME, type Monster, RISING_TIME } from "./monsters.ts";
import { type Player, RELOAD_TIME } from "./player.ts";
import { Terrain } from "./terrain.ts";

/** The size of the screen, which the firmware enlarges. */
export const WIDTH = 320;
export const HEIGHT = 240;
const EYE_HEIGHT = 0.95;
const BOLT_HEIGHT = 0.7;
const SIGHT = 9.5;
const FADE_FRAMES = 12;
const FLASH_FRAMES = 6;

/** Everything is drawn here, and then copied to the screen once. */
export const canvas = new Canvas(WIDTH, HEIGHT);
const renderer = new Renderer(canvas);

function above(place: Place, height: number): Vector {
  return new Vector(place.x, height, place.z);
}

function standing(place: Place, height: number, heading: number): Matrix {
  return Matrix.translation(place.x, height, place.z).times(Matrix.rotationY(heading));
}

function lampsOf({ level, player }: Game): Lamp[] {
  const flicker = 0.06 * Math.sin(level.time * 0.7) * Math.sin(level.time * 0.23);
  const colour = player.sinceHurt < 6 ? 0xff2818 : 0xffcf98;
  const lamps: Lamp[] = [{ position: above(player, 1.2), colour, range: 7.5, brightness: 1.1 + flicker }];
  for (const bolt of level.bolts)
    lamps.push({ position: above(bolt, BOLT_HEIGHT), colour: 0x50b8ff, range: 2.5 });
  for (const burst of level.bursts) {
    const brightness = 1.5 * (1 - burst.age / BURST_TIME);
    lamps.push({ position: above(burst, BOLT_HEIGHT), colour: 0x70c8ff, range: 2.5, brightness });
  }
  for (const exit of level.cave.exits) {
    const position = above(ahead(exit, exit.heading, -1), 1);
    lamps.push({ position, colour: level.exitsOpen ? 0x00b058 : 0xa02818, range: 4 });
  }
  return lamps;
}

/** The picture comes up from black, and flashes red when the player is hurt. */
function washOf(player: Player, age: number): Wash {
  if (age < FADE_FRAMES) return { colour: 0x000000, opacity: 1 - age / FADE_FRAMES };
  return { colour: 0xff5048, opacity: 0.35 * (1 - player.sinceHurt / FLASH_FRAMES) };
}

/** The staff is tiny, and right before the eye, so that it never pokes into a wall. */
function drawStaff(player: Player, time: number): void {
  const { position, heading } = renderer.camera;
  const sway = Math.sin(player.walked * 2) * 0.003;
  const placement = standing(position, position.y, heading)
    .times(Matrix.translation(0.058 + sway, -0.034 - Math.abs(sway), -0.15))
    .times(Matrix.rotationZ(0.25))
    .times(Matrix.scaling(0.07));
  const pose =
    player.sinceFiring < RELOAD_TIME
      ? { animation: "attack", seconds: player.sinceFiring / FRAME_RATE, once: true }
      : { animation: "idle", seconds: time / FRAME_RATE };
  renderer.drawModel(models.staff, pose, textures.skin, placement, 0x405060);
}

function drawMonster(monster: Monster): void {
  const { activity, time } = monster;
  const buried =
    activity === "idle" ? RISING_TIME - time : activity === "die" ? time + RISING_TIME - DYING_TIME : 0;
  const placement = standing(monster, (-1.2 * Math.max(buried, 0)) / RISING_TIME, monster.heading);
  const pose = {
    animation: activity,
    seconds: time / FRAME_RATE,
    once: activity === "attack" || activity === "die",
  };
  const glow = monster.sinceHurt < 3 ? 0xffffff : 0x282420;
  const model = monster.species.name === "troll" ? models.troll : models.spider;
  renderer.drawModel(model, pose, textures.skin, placement, glow);
}

function drawExit(exit: Exit, level: Level): void {
  const placement = standing(ahead(exit, exit.heading, -0.12), 0.8, exit.heading);
  renderer.drawMesh(shapes.doorFrame, textures.rock, placement);
  if (level.exitsOpen) {
    renderer.drawMesh(
      shapes.door,
      textures.portal,
      placement.times(Matrix.rotationZ(level.time * 0.12)),
      0xffffff,
    );
  } else {
    renderer.drawMesh(shapes.door, textures.rock, placement, 0x500800);
  }
}

function drawSpark(place: Place, height: number, size: number, spin: number): void {
  const placement = standing(place, height, spin).times(Matrix.scaling(size));
  renderer.drawMesh(shapes.jewel, textures.spark, placement, 0x182028);
}

function drawBurst(burst: Burst): void {
  const { age } = burst;
  for (let spark = 0; spark < 7; spark++) {
    const height = BOLT_HEIGHT + age * (0.035 * (spark % 4) - 0.008 * age);
    drawSpark(ahead(burst, spark * 0.9, 0.06 * age), height, 0.05 * (1 - age / BURST_TIME), age);
  }
}

/** Draws one level. It holds the level's meshes, which take a while to make. */
export class View {
  private readonly terrain: Terrain;

  constructor(readonly level: Level) {
    this.terrain = new Terrain(level.cave, THEMES[level.depth]);
  }

  /** `age` is how many frames it has been shown for. */
  draw(game: Game, age: number): void {
    const { level, player } = game;
    const theme = THEMES[level.depth];
    renderer.camera.position = above(player, EYE_HEIGHT + 0.025 * Math.sin(player.walked * 4));
    renderer.camera.heading = player.heading;
    renderer.ambient = theme.ambient;
    renderer.fog = { colour: theme.fog, start: 4.5, end: SIGHT };
    renderer.lamps = lampsOf(game);
    renderer.wash = washOf(player, age);
    renderer.begin();

    drawStaff(player, level.time);
    for (const bolt of level.bolts) {
      // A bolt starts at the player's middle, where it would fill the view.
      if (distanceBetween(bolt, player) > 1) drawSpark(bolt, BOLT_HEIGHT, 0.08, level.time);
    }
    level.bursts.forEach(drawBurst);
    level.monsters
      .toSorted((a, b) => distanceBetween(a, player) - distanceBetween(b, player))
      .forEach(drawMonster);
    for (const pickup of level.pickups) {
      const placement = standing(pickup, 0.4 + 0.05 * Math.sin(level.time * 0.15), level.time * 0.1);
      const texture = pickup.kind === "gem" ? textures.gem : textures.heart;
      renderer.drawMesh(shapes.jewel, texture, placement.times(Matrix.scaling(0.16)));
    }
    for (const exit of level.cave.exits) drawExit(exit, level);
    this.terrain.draw(renderer);
  }
}
