// What lies behind the level: a sky that turns from day to dusk along the way, and layers of clouds, mountains
// and hills, which scroll more slowly the farther off they are.
import { screen } from "drupe";
import { type Art, blend, Colour } from "./art.ts";
import { CELL, ROWS, VIEW_HEIGHT, VIEW_WIDTH } from "./level.ts";

/** Where the view lies on the screen. */
export const VIEW_LEFT = (screen.width - VIEW_WIDTH) / 2;
export const VIEW_TOP = (screen.height - VIEW_HEIGHT) / 2;

/** Each pair is a colour by day and at dusk. */
const ZENITH = [0x3f8fe8, 0x241b54];
const HORIZON = [0xc8ecfa, 0xf58a5e];
const MOUNTAIN = [0x8fb4dc, 0x6b4580];
const HILL = [0x5fae86, 0x3a3562];

/** The heights of things in each layer, which repeat. */
const CLOUD_DEPTHS = [60, 190, 110, 250, 30];
const MOUNTAIN_HEIGHTS = [288, 208, 352, 240];
const HILL_HEIGHTS = [150, 110, 176, 124, 140];

/** Calls `draw` for each item of an endless row that is in or near the view. */
function drawLayer(
  scroll: number,
  spacing: number,
  sizes: number[],
  draw: (x: number, size: number) => void,
): void {
  const first = Math.floor(scroll / spacing);
  for (let index = first; (index - 2) * spacing < scroll + VIEW_WIDTH; index++) {
    draw(VIEW_LEFT + (index - 1) * spacing - Math.floor(scroll), sizes[index % sizes.length]);
  }
}

/** Covers the whole view. `dusk` runs from 0 to 1. */
export function drawScenery(art: Art, cameraX: number, dusk: number): void {
  const [zenith, horizon, mountain, hill] = [ZENITH, HORIZON, MOUNTAIN, HILL].map(([day, night]) =>
    blend(day, night, dusk * dusk),
  );
  const bottom = VIEW_TOP + VIEW_HEIGHT;
  const ground = bottom - 2 * CELL + 12;
  screen.setClip(VIEW_LEFT, VIEW_TOP, VIEW_WIDTH, ground - VIEW_TOP);
  for (let row = 0; row < ROWS; row++) {
    screen.fillRect(
      VIEW_LEFT,
      VIEW_TOP + row * CELL,
      VIEW_WIDTH,
      CELL,
      art.shade(blend(zenith, horizon, Math.min(row / 15, 1))),
    );
  }
  drawLayer(cameraX / 8, 220, CLOUD_DEPTHS, (x, depth) => screen.drawImage(art.cloud, x, VIEW_TOP + depth));
  drawLayer(cameraX / 4, 300, MOUNTAIN_HEIGHTS, (x, height) => {
    const [snow, rock] = [art.shade(blend(mountain, 0xffffff, 0.6)), art.shade(mountain)];
    for (let down = 8; down <= height; down += 8) {
      screen.fillRect(x - down, bottom - height + down - 8, 2 * down, 8, height - down >= 248 ? snow : rock);
    }
  });
  drawLayer(cameraX / 2, 210, HILL_HEIGHTS, (x, height) =>
    screen.fillCircle(x, bottom + 20, height + 20, art.shade(hill)),
  );
  // The dark that shows through holes in the ground.
  screen.resetClip();
  screen.fillRect(VIEW_LEFT, ground, VIEW_WIDTH, bottom - ground, Colour.Ink);
}
