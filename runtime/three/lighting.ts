import type { Matrix } from "./matrix.ts";
import type { Mesh } from "./mesh.ts";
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
  /** The share of its light that is lost in each unit of distance. */
  private readonly fading: number;
  private readonly light: Light;

  constructor(lamp: Lamp, view: Matrix) {
    this.position = view.point(lamp.position);
    this.range = lamp.range;
    this.fading = 1 / Math.max(lamp.range, 0);
    this.light = new Light(lamp.colour, (lamp.brightness ?? 1) / (1 + WRAP));
  }

  reaches(centre: Vector, radius: number): boolean {
    return this.position.minus(centre).length < this.range + radius;
  }

  shineOn(vertex: Vertex, normalX: number, normalY: number, normalZ: number): void {
    const x = this.position.x - vertex.x;
    const y = this.position.y - vertex.y;
    const z = this.position.z + vertex.depth;
    const squared = x * x + y * y + z * z;
    const towards = x * normalX + y * normalY + z * normalZ;
    if (squared * this.fading >= this.range) return;
    const distance = Math.sqrt(squared);
    const share = (towards / distance + WRAP) * (1 - distance * this.fading);
    if (share > 0) this.light.addTo(vertex, share);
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

export interface Lights {
  readonly ambient: Light;
  readonly sun: PlacedSun | undefined;
  readonly lamps: readonly PlacedLamp[];
}

/** The lights that reach one mesh, which `matrix` puts before the camera. */
export class MeshLighting {
  private readonly inverseScale: number;
  private readonly ambient: Light;
  private readonly sun: PlacedSun | undefined;
  private readonly lamps: readonly PlacedLamp[];

  constructor(
    { ambient, sun, lamps }: Lights,
    private readonly mesh: Mesh,
    private readonly matrix: Matrix,
    private readonly glow: Light,
  ) {
    const { scale } = matrix;
    this.inverseScale = 1 / scale;
    const centre = matrix.point(mesh.centre);
    this.ambient = ambient;
    this.sun = sun;
    this.lamps = lamps.filter((lamp) => lamp.reaches(centre, mesh.radius * scale));
  }

  /** Lights a vertex that has been placed, and is the mesh's of this index. */
  light(vertex: Vertex, index: number): void {
    const { inverseScale, ambient, glow } = this;
    const { normals, glows } = this.mesh;
    const { xAxis, yAxis, zAxis } = this.matrix;
    const at = Math.imul(index, 3);
    const x = normals[at] * inverseScale;
    const y = normals[at + 1] * inverseScale;
    const z = normals[at + 2] * inverseScale;
    const normalX = xAxis.x * x + yAxis.x * y + zAxis.x * z;
    const normalY = xAxis.y * x + yAxis.y * y + zAxis.y * z;
    const normalZ = xAxis.z * x + yAxis.z * y + zAxis.z * z;
    vertex.red = ambient.red + glow.red + glows[at];
    vertex.green = ambient.green + glow.green + glows[at + 1];
    vertex.blue = ambient.blue + glow.blue + glows[at + 2];
    this.sun?.shineOn(vertex, normalX, normalY, normalZ);
    for (const lamp of this.lamps) lamp.shineOn(vertex, normalX, normalY, normalZ);
    if (vertex.red > 1) vertex.red = 1;
    if (vertex.green > 1) vertex.green = 1;
    if (vertex.blue > 1) vertex.blue = 1;
  }
}
