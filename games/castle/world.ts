// Draws the state of a game: the view, and the counters above and below it.
import { type Image, screen } from "drupe";
import { type Art, artAt, Colour, Sprite } from "./art.ts";
import type { Body } from "./body.ts";
import { type Game, SAFE_FRAMES, type Spark, SPARK_FRAMES } from "./game.ts";
import { CELL, Tile, VIEW_HEIGHT, VIEW_WIDTH } from "./level.ts";
import { drawScenery, VIEW_LEFT, VIEW_TOP } from "./scenery.ts";

export const FADE_FRAMES = 15;

const MONSTER_SPRITES = { slime: Sprite.Slime, toad: Sprite.Toad, bat: Sprite.Bat };
const PACK_SPRITES = { heart: Sprite.Heart, shield: Sprite.Shield, feather: Sprite.Feather };

/** 0 and 1 in turn, each for `frames` frames. */
function alternate(frame: number, frames: number): number {
  return Math.floor(frame / frames) % 2;
}

/** Draws a sprite standing where a body does. `left` is where the level's left edge is on the screen. */
function drawBody(image: Image, body: Body, left: number, flipX = false): void {
  screen.drawImage(image, left + body.centreX - CELL / 2, VIEW_TOP + body.bottom - CELL, { flipX });
}

function drawHero(art: Art, { hero, frame }: Game, left: number): void {
  if (alternate(hero.safeFrames, 4) === 1) return;
  const running = hero.speedX === 0 ? Sprite.Standing : Sprite.Running + alternate(frame, 6);
  drawBody(art.sprites[hero.onGround ? running : Sprite.Jumping], hero, left, hero.facingLeft);
  if (hero.shieldFrames > 0) {
    screen.strokeCircle(
      left + hero.centreX,
      VIEW_TOP + hero.bottom - CELL / 2,
      24,
      art.shade(Colour.Aqua),
      2 + alternate(frame, 8),
    );
  }
}

function drawSpark({ sprites, tileSets }: Art, spark: Spark, age: number, left: number): void {
  const x = left + spark.x;
  const y = VIEW_TOP + spark.y;
  const arc = (age * (age - SPARK_FRAMES)) / 5;
  switch (spark.kind) {
    case "coin":
      return screen.drawImage(tileSets[alternate(age, 3)][Tile.Coin], x, y + arc);
    case "puff":
      return screen.drawImage(sprites[Sprite.Puff], x, y - age, { flipY: alternate(age, 5) === 1 });
    case "splinters":
      for (const drift of [-2, -1, 1, 2]) {
        screen.drawImage(sprites[Sprite.Splinter], x + drift * age, y + arc + Math.abs(drift) * age * 2);
      }
  }
}

function drawView(art: Art, game: Game): void {
  const { sprites, tileSets } = art;
  const left = VIEW_LEFT - game.cameraX;
  drawScenery(art, game.cameraX, game.cameraX / (game.tiles[0].length * CELL - VIEW_WIDTH));
  screen.setClip(VIEW_LEFT, VIEW_TOP, VIEW_WIDTH, VIEW_HEIGHT);
  screen.drawTileMap(game.tiles, tileSets[alternate(game.frame, 15)], left, VIEW_TOP);
  for (const pack of game.packs) {
    const glow = 22 + 2 * alternate(game.frame, 15);
    screen.strokeCircle(
      left + pack.centreX,
      VIEW_TOP + pack.bottom - CELL / 2,
      glow,
      art.shade(Colour.Gold),
      2,
    );
    drawBody(sprites[PACK_SPRITES[pack.kind]], pack, left);
  }
  for (const monster of game.monsters) {
    const pose = monster.kind === "toad" ? (monster.onGround ? 0 : 1) : alternate(monster.age, 10);
    drawBody(sprites[MONSTER_SPRITES[monster.kind] + pose], monster, left, monster.heading < 0);
  }
  drawHero(art, game, left);
  for (const spark of game.sparks) drawSpark(art, spark, game.frame - spark.frame, left);
  screen.resetClip();
}

/** Paints the view's columns from the top of the screen down. As nothing of the last frame is left, that is quick. */
export function drawColumns(game: Game, darkness: number): void {
  screen.fillRect(VIEW_LEFT, 0, VIEW_WIDTH, VIEW_TOP, Colour.Ink);
  drawView(artAt(darkness), game);
  screen.fillRect(VIEW_LEFT, VIEW_TOP + VIEW_HEIGHT, VIEW_WIDTH, VIEW_TOP, Colour.Ink);
}

/** The line under the view: where the hero is, and what value packs are doing. */
function drawFooter({ hero, packs, stageName }: Game): void {
  const y = VIEW_TOP + VIEW_HEIGHT + 16;
  screen.drawText(stageName, VIEW_LEFT, y, Colour.Muted, { scale: 2 });
  const notes: string[] = [];
  if (hero.shieldFrames > 0) notes.push(`Shield ${Math.ceil(hero.shieldFrames / 60)}`);
  if (hero.featherFrames > 0) notes.push(`Feather ${Math.ceil(hero.featherFrames / 60)}`);
  if (packs.length > 0) notes.push(`Packs: ${packs.length}`);
  screen.drawText(notes.join("  "), VIEW_LEFT + VIEW_WIDTH, y, Colour.Aqua, { scale: 2, align: "right" });
}

export function drawWorld(game: Game, darkness = 0): void {
  // The view fades in as the game starts, and as the hero comes back.
  const fading = 1 - Math.min(game.frame, SAFE_FRAMES - game.hero.safeFrames) / FADE_FRAMES;
  drawColumns(game, Math.max(darkness, fading));
  const counter = (text: string, x: number, colour: Colour): void =>
    screen.drawText(text, VIEW_LEFT + x, VIEW_TOP - 46, colour, { scale: 2 });
  counter(`Score: ${game.score}`, 0, Colour.White);
  counter(`Coins: ${game.coins}`, 240, Colour.Gold);
  counter(`Lives: ${game.lives}`, 432, Colour.Red);
  counter(`Time: ${game.seconds}`, 640, Colour.Muted);
  drawFooter(game);
}
