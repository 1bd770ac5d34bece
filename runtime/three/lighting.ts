import type { Matrix } from "./matrix.ts";
import type { Vector } from "./vector.ts";
import type { Vertex } from "./vertex.ts";

/** A light that shines all round, and fades to nothing at its range. */
export interface Lamp {
  readonly position: Vector;
  readonly colour: number;
  readonly range: number;
  /** Multiplies the colour: 1 if left out. */
  readonly brightness?: number;
}

/** A light that is equally strong everywhere. */
export interface Sun {
  /** The way that it shines. */
  readonly direction: Vector;
  readonly colour: number;
}

/** Light reaches a little way round the back of a shape, which is kind to models of few triangles. */
const WRAP = 0.4;

/** An amount of red, green and blue light. */
export class Light {
  readonly red: number;
  readonly green: number;
  readonly blue: number;

  constructor(colour: number, brightness: number) {
    this.red = ((colour >> 16) & 255) * (brightness / 255);
    this.green = ((colour >> 8) & 255) * (brightness / 255);
    this.blue = (colour & 255) * (brightness / 255);
  }

  addTo(vertex: Vertex, share: number): void {
    vertex.red += this.red * share;
    vertex.green += this.green * share;
    vertex.blue += this.blue * share;
  }
}

/** A lamp as the camera sees it. */
export class PlacedLamp {
  private readonly position: Vector;
  private readonly range: number;
  private readonly light: Light;

  constructor(lamp: Lamp, view: Matrix) {
    this.position = view.point(lamp.position);
    this.range = lamp.range;
    this.light = new Light(lamp.colour, (lamp.brightness ?? 1) / (1 + WRAP));
  }

  reaches(centre: Vector, radius: number): boolean {
    return this.position.minus(centre).length < this.range + radius;
  }

  shineOn(vertex: Vertex, normalX: number, normalY: number, normalZ: number): void {
    const x = this.position.x - vertex.x;
    const y = this.position.y - vertex.y;
    const z = this.position.z + vertex.depth;
    const distance = Math.sqrt(x * x + y * y + z * z);
    if (distance >= this.range) return;
    const facing = (x * normalX + y * normalY + z * normalZ) / distance + WRAP;
    if (facing > 0) this.light.addTo(vertex, facing * (1 - distance / this.range));
  }
}

/** The sun as the camera sees it. */
export class PlacedSun {
  private readonly toSun: Vector;
  private readonly light: Light;

  constructor(sun: Sun, view: Matrix) {
    this.toSun = view.direction(sun.direction).normalised().times(-1);
    this.light = new Light(sun.colour, 1 / (1 + WRAP));
  }

  shineOn(vertex: Vertex, normalX: number, normalY: number, normalZ: number): void {
    const { x, y, z } = this.toSun;
    const facing = x * normalX + y * normalY + z * normalZ + WRAP;
    if (facing > 0) this.light.addTo(vertex, facing);
  }
}
