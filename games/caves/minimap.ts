import { Canvas } from "drupe";
import type { Game, Level } from "./game.ts";
import { ahead, distanceBetween, type Place } from "./grid.ts";
import { canvas, WIDTH } from "./view.ts";

const CELL = 2;
const MARGIN = 6;
const REVEAL = 6;
const UNKNOWN = 0x080c14;
const FLOOR = 0x5a6478;
const WALL = 0x1e2534;

/** A map of what the player has been near, with north at the top. The exits always show. */
export class Minimap {
  private readonly known: Canvas;
  private readonly left: number;
  private readonly top = MARGIN;
  private lastCell = -1;

  constructor(private readonly level: Level) {
    const { size } = level.cave.grid;
    this.known = new Canvas(size * CELL, size * CELL);
    this.known.clear(UNKNOWN);
    this.left = WIDTH - MARGIN - size * CELL;
  }

  draw({ player }: Game): void {
    const { level, known, left, top } = this;
    this.reveal(player);
    canvas.opacity = 0.7;
    canvas.strokeRect(left - 1, top - 1, known.width + 2, known.height + 2, 0xc8b48c);
    canvas.drawImage(known, left, top);
    canvas.opacity = 1;
    for (const exit of level.cave.exits) this.mark(exit, 4, level.exitsOpen ? 0x50ff90 : 0xc08040);
    for (const monster of level.monsters) if (monster.alive) this.mark(monster, 2, 0xff4040);
    this.mark(player, 3, 0xffffff);
    this.mark(ahead(player, player.heading, 1.5), 1, 0xffffff);
  }

  private reveal(player: Place): void {
    const { grid } = this.level.cave;
    const cell = grid.cellAt(player);
    if (cell === this.lastCell) return;
    this.lastCell = cell;
    const centre = { x: Math.floor(player.x), z: Math.floor(player.z) };
    for (let z = centre.z - REVEAL; z <= centre.z + REVEAL; z++) {
      for (let x = centre.x - REVEAL; x <= centre.x + REVEAL; x++) {
        if (distanceBetween(centre, { x, z }) > REVEAL + 0.5) continue;
        this.known.fillRect(x * CELL, z * CELL, CELL, CELL, grid.isWall(x, z) ? WALL : FLOOR);
      }
    }
  }

  private mark({ x, z }: Place, size: number, colour: number): void {
    canvas.fillRect(this.left + x * CELL - size / 2, this.top + z * CELL - size / 2, size, size, colour);
  }
}
