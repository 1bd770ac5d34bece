import { type Body, move, overlap } from "./collision.ts";
import { distanceBetween, type Grid, headingTo, type Place } from "./grid.ts";
import type { Paths } from "./paths.ts";
import type { Player } from "./player.ts";

export interface Species {
  readonly name: "spider" | "troll";
  readonly health: number;
  /** Cells a frame. */
  readonly speed: number;
  readonly damage: number;
  readonly mass: number;
  readonly points: number;
}

export const SPIDER: Species = { name: "spider", health: 2, speed: 0.06, damage: 6, mass: 1, points: 100 };
export const TROLL: Species = { name: "troll", health: 4, speed: 0.04, damage: 15, mass: 4, points: 250 };

/** Each is also the name of an animation. */
export type Activity = "idle" | "walk" | "attack" | "die";

/** Times, in frames. A new monster takes a while to climb out of the ground, and a dead one to sink back. */
export const RISING_TIME = 20;
export const DYING_TIME = 60;
const BLOW_LANDS = 17;
const ATTACK_TIME = 26;
/** It attacks from this far away, and hits a player who has not stepped back much. */
const ATTACK_GAP = 0.55;
const REACH = 0.8;

export class Monster implements Body {
  x: number;
  z: number;
  readonly radius = 0.45;
  readonly mass: number;
  health: number;
  activity: Activity = "idle";
  /** Frames since the activity began. */
  time = 0;
  sinceHurt = Infinity;

  constructor(
    readonly species: Species,
    place: Place,
    public heading: number,
    /** Multiplies its speed. */
    private readonly haste: number,
  ) {
    this.x = place.x;
    this.z = place.z;
    this.mass = species.mass;
    this.health = species.health;
  }

  get alive(): boolean {
    return this.health > 0;
  }

  get gone(): boolean {
    return !this.alive && this.time >= DYING_TIME;
  }

  step(grid: Grid, paths: Paths, player: Player): void {
    this.time++;
    this.sinceHurt++;
    switch (this.activity) {
      case "idle":
        if (this.time >= 2 * RISING_TIME) this.begin("walk");
        break;
      case "walk":
        if (this.canStrike(grid, player, ATTACK_GAP)) this.begin("attack");
        else this.walkTo(grid, grid.isClearBetween(this, player) ? player : paths.nextFrom(this));
        break;
      case "attack":
        this.turnTo(player);
        if (this.time === BLOW_LANDS && this.canStrike(grid, player, REACH)) player.hurt(this.species.damage);
        if (this.time >= ATTACK_TIME) this.begin("walk");
        break;
    }
  }

  hurt(): void {
    this.health--;
    this.sinceHurt = 0;
    if (!this.alive) this.begin("die");
  }

  private begin(activity: Activity): void {
    this.activity = activity;
    this.time = 0;
  }

  private canStrike(grid: Grid, player: Player, gap: number): boolean {
    return overlap(this, player) > -gap && grid.isClearBetween(this, player);
  }

  private walkTo(grid: Grid, goal: Place): void {
    const share = (this.species.speed * this.haste) / Math.max(distanceBetween(this, goal), 0.1);
    this.turnTo(goal);
    move(grid, this, (goal.x - this.x) * share, (goal.z - this.z) * share);
  }

  /** Turns the shorter way round, a little each frame. */
  private turnTo(goal: Place): void {
    const turn = headingTo(this, goal) - this.heading;
    const shorter = turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI));
    this.heading += Math.min(Math.max(shorter, -0.2), 0.2);
  }
}
