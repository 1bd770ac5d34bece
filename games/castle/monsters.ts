// The three kinds of monster. Each is beaten by landing on it, and harms the hero from any other side.
import { Body, cellOf, type Grid, isBlocked } from "./body.ts";
import type { Cell, MonsterKind } from "./level.ts";

export abstract class Monster extends Body {
  abstract readonly kind: MonsterKind;
  abstract readonly points: number;
  /** -1 for left, 1 for right. */
  heading = -1;
  /** Frames for which it has moved. */
  age = 0;

  constructor(cell: Cell) {
    super(26, 24, cell);
  }

  /** Moves for one frame. */
  step(tiles: Grid): void {
    this.age++;
    this.move(tiles);
  }

  protected abstract move(tiles: Grid): void;

  /** Goes on the way it is heading, and turns round at a wall. */
  protected advance(speed: number, tiles: Grid): void {
    this.speedX = this.heading * speed;
    if (this.slide(tiles)) this.heading = -this.heading;
  }

  /** Turns round if it stands on ground that is missing this far ahead of its centre. */
  protected avoidDrop(distance: number, tiles: Grid): void {
    const column = cellOf(this.centreX + this.heading * distance);
    if (this.onGround && !isBlocked(tiles, cellOf(this.bottom), column)) this.heading = -this.heading;
  }
}

/** Creeps to and fro. */
class Slime extends Monster {
  readonly kind = "slime";
  readonly points = 100;

  protected move(tiles: Grid): void {
    this.avoidDrop(this.width / 2, tiles);
    this.advance(1, tiles);
    this.fall(tiles);
  }
}

/** Sits, and then hops. */
class Toad extends Monster {
  readonly kind = "toad";
  readonly points = 200;

  protected move(tiles: Grid): void {
    if (this.onGround && this.age % 80 === 0) {
      this.avoidDrop(60, tiles);
      this.speedY = -10;
    }
    if (!this.onGround) this.advance(1.5, tiles);
    this.fall(tiles);
  }
}

/** Flies back and forth in a wave. */
class Bat extends Monster {
  readonly kind = "bat";
  readonly points = 300;

  protected move(tiles: Grid): void {
    if (this.age % 120 === 60) this.heading = -this.heading;
    this.advance(1.25, tiles);
    const dip = this.age % 40 < 20 ? -0.75 : 0.75;
    this.y += dip;
    if (this.isStuck(tiles)) this.y -= dip;
  }
}

export function makeMonster(kind: MonsterKind, cell: Cell): Monster {
  switch (kind) {
    case "slime":
      return new Slime(cell);
    case "toad":
      return new Toad(cell);
    case "bat":
      return new Bat(cell);
  }
}
