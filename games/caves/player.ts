import { type Body, move } from "./collision.ts";
import type { Grid, Place } from "./grid.ts";

/** What is asked of the player in one frame. Each number is -1, 0 or 1. */
export interface Controls {
  readonly forward: number;
  readonly sidestepLeft: number;
  readonly turnLeft: number;
  readonly fire: boolean;
}

export const FULL_HEALTH = 100;
/** Speeds are in cells or radians a frame, and times in frames. */
const SPEED = 0.12;
const TURN_SPEED = 0.085;
export const RELOAD_TIME = 9;

/** Moves a speed part of the way to its target. It lands on the target, never creeping closer for ever. */
function ease(speed: number, target: number): number {
  return Math.abs(target - speed) < 0.002 ? target : speed + (target - speed) * 0.4;
}

export class Player implements Body {
  x = 0;
  z = 0;
  readonly radius = 0.4;
  readonly mass = 2;
  heading = 0;
  health = FULL_HEALTH;
  /** How far it has walked, which sways the view. */
  walked = 0;
  sinceFiring = RELOAD_TIME;
  sinceHurt = Infinity;
  private forward = 0;
  private sideways = 0;
  private turning = 0;

  arriveAt(place: Place, heading: number): void {
    this.x = place.x;
    this.z = place.z;
    this.heading = heading;
    this.forward = this.sideways = this.turning = 0;
  }

  /** Says whether it fired. */
  step(grid: Grid, controls: Controls): boolean {
    this.turning = controls.turnLeft === 0 ? 0 : ease(this.turning, controls.turnLeft * TURN_SPEED);
    this.forward = ease(this.forward, controls.forward * SPEED);
    this.sideways = ease(this.sideways, controls.sidestepLeft * SPEED * 0.7);
    this.heading += this.turning;
    const sin = Math.sin(this.heading);
    const cos = Math.cos(this.heading);
    move(grid, this, -sin * this.forward - cos * this.sideways, -cos * this.forward + sin * this.sideways);
    this.walked += Math.hypot(this.forward, this.sideways);

    this.sinceHurt++;
    this.sinceFiring++;
    if (!controls.fire || this.sinceFiring < RELOAD_TIME) return false;
    this.sinceFiring = 0;
    return true;
  }

  hurt(damage: number): void {
    this.health = Math.max(this.health - damage, 0);
    this.sinceHurt = 0;
  }

  heal(amount: number): void {
    this.health = Math.min(this.health + amount, FULL_HEALTH);
  }
}
