// The player moves a pixel at a time, and steps back out of any block that it enters. Speeds are pixels a frame.

import { type Box, overlap, Stepper, whollyOnScreen } from "./box.ts";
import type { Block, Row, Rows } from "./rows.ts";

const WALK_SPEED = 0.35;
const JUMP_SPEED = 1.1;
const GRAVITY = 0.04;

export class Player implements Box {
  readonly width = 5;
  readonly height = 6;
  x: number;
  y: number;
  /** The row that it stands on, unless it is in the air. */
  row: Row | undefined;
  /** -1, 0 or 1: which way it is walking along its row. */
  walking = 0;
  facing = 1;
  dead = false;
  /** Over the ground, while in the air. */
  private speedX = 0;
  private speedY = 0;
  private readonly across = new Stepper();
  private readonly down = new Stepper();

  constructor(
    private readonly rows: Rows,
    private readonly onLanding: () => void,
  ) {
    this.x = rows.startingBlock.x + 2;
    this.y = rows.startingBlock.y - this.height;
    this.row = rows.all[0];
  }

  /** Starts walking that way, or stops if it was walking the other. */
  steer(direction: number): void {
    if (this.row === undefined) return;
    this.walking = this.walking === -direction ? 0 : direction;
    this.facing = direction;
  }

  jump(blockSpeed: number): void {
    if (this.row !== undefined) this.takeOff(this.row, blockSpeed, -JUMP_SPEED);
  }

  /** Follows a row that has just moved a pixel: carried by it, or pushed by the end of one of its blocks. */
  moveWith(row: Row): void {
    if (row === this.row) this.x += row.direction;
    else if (this.hits(row.blocks.filter((block) => overlap(block, this)))) {
      this.x += row.direction;
      this.speedX = 0;
    }
  }

  update(blockSpeed: number): void {
    if (this.row !== undefined) this.walk(this.row, blockSpeed);
    else this.fly();
    if (!whollyOnScreen(this)) this.dead = true;
  }

  private walk(row: Row, blockSpeed: number): void {
    this.x += this.across.steps(this.walking * WALK_SPEED);
    if (!this.hits(this.rows.blocksUnder(this))) this.takeOff(row, blockSpeed, 0);
  }

  private takeOff(row: Row, blockSpeed: number, speedY: number): void {
    this.speedX = this.walking * WALK_SPEED + row.direction * blockSpeed;
    this.speedY = speedY;
    this.row = undefined;
    this.down.reset();
  }

  private fly(): void {
    const sideways = this.across.steps(this.speedX);
    if (sideways !== 0 && !this.tryStep(sideways, 0)) this.speedX = 0;

    this.speedY += GRAVITY;
    const drop = this.down.steps(this.speedY);
    for (let step = 0; step < Math.abs(drop); step++) {
      if (this.tryStep(0, Math.sign(drop))) continue;
      this.speedY = 0;
      if (drop > 0) this.land();
      return;
    }
  }

  private land(): void {
    this.row = this.rows.rowUnder(this);
    this.walking = 0;
    this.across.reset();
    if (!this.dead) this.onLanding();
  }

  private tryStep(x: number, y: number): boolean {
    this.x += x;
    this.y += y;
    if (!this.hits(this.rows.blocksTouching(this))) return true;
    this.x -= x;
    this.y -= y;
    return false;
  }

  /** Whether there are any. A forbidden one is fatal. */
  private hits(blocks: Block[]): boolean {
    if (blocks.some((block) => !block.safe)) this.dead = true;
    return blocks.length > 0;
  }
}
