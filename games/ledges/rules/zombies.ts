import { type Box, SCREEN_WIDTH, Stepper } from "./box.ts";
import { aroundBelt, NARROW_GAP, overlapOnBelt, type Row, type Rows } from "./rows.ts";

const ZOMBIES = 5;
const WIDTH = 5;
const HEIGHT = 6;
const FALL_SPEED = 0.3;
const PROWL_SPEED = 0.1;
const LANE_WIDTH = 7;
/** The farthest that the top row can move while a zombie falls to it. */
const DRIFT_WHILE_FALLING = 8;

export class Zombie implements Box {
  readonly width = WIDTH;
  readonly height = HEIGHT;
  y = -HEIGHT;
  /** The row that it prowls on, once it has landed. */
  row: Row | undefined = undefined;
  private readonly stepper = new Stepper();

  constructor(
    public x: number,
    public direction: number,
  ) {}

  update(rows: Rows, wave: readonly Zombie[]): void {
    if (this.stepper.steps(this.row === undefined ? FALL_SPEED : PROWL_SPEED) === 0) return;
    if (this.row === undefined) {
      this.y++;
      if (rows.blocksUnder(this).length > 0) this.row = rows.rowUnder(this);
    } else if (this.hasFootholdAhead(rows))
      this.moveIfFree(aroundBelt(this.x + this.direction), this.direction, wave);
    else this.moveIfFree(this.x, -this.direction, wave);
  }

  /** Zombies that face each other pass through, but one waits rather than overlap another that goes its way. */
  private moveIfFree(x: number, direction: number, wave: readonly Zombie[]): void {
    const place = { x, y: this.y, width: WIDTH, height: HEIGHT };
    if (wave.some((other) => other !== this && other.direction === direction && overlapOnBelt(other, place)))
      return;
    this.x = x;
    this.direction = direction;
  }

  /** Whether there is a block under its next step, or just beyond a narrow gap. */
  private hasFootholdAhead(rows: Rows): boolean {
    const reach = NARROW_GAP + 1;
    const x = this.direction > 0 ? this.x + WIDTH : this.x - reach;
    return rows.blocksUnder({ x, y: this.y, width: reach, height: HEIGHT }).length > 0;
  }
}

/** Five zombies just above the screen, each in a lane of its own, and none that could land on the starting block. */
export function spawnZombies(rows: Rows, random: () => number): Zombie[] {
  const start = rows.startingBlock;
  const haven = { x: start.x, y: 0, width: start.width + DRIFT_WHILE_FALLING, height: 1 };
  const lanes: number[] = [];
  for (let x = 1; x + WIDTH <= SCREEN_WIDTH; x += LANE_WIDTH) {
    if (!overlapOnBelt(haven, { x, y: 0, width: WIDTH, height: 1 })) lanes.push(x);
  }
  return Array.from({ length: ZOMBIES }, () => {
    const [x] = lanes.splice(Math.floor(random() * lanes.length), 1);
    return new Zombie(x, random() < 0.5 ? -1 : 1);
  });
}
