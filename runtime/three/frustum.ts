import type { Camera } from "./camera.ts";
import type { Vector } from "./vector.ts";
import { Vertex } from "./vertex.ts";

export const BEFORE_NEAR = 1;
const BEYOND_FAR = 2;
const LEFT = 4;
const RIGHT = 8;
const ABOVE = 16;
const BELOW = 32;

/** The nearness of a point on the near plane. */
const NEAREST = 1 << 30;

/** The part of space that shows, and how it maps to the picture. Points are relative to the camera. */
export class Frustum {
  /** Depth times nearness, which is the same for every point. */
  private readonly depthScale: number;
  readonly near: number;
  /** How many pixels one unit spans, at a depth of one. */
  private readonly focalLength: number;
  /** How far the view reaches to each side, and up and down, at a depth of one. */
  private readonly spreadX: number;
  private readonly spreadY: number;

  constructor(
    camera: Camera,
    private readonly far: number,
    private readonly halfWidth: number,
    private readonly halfHeight: number,
  ) {
    if (!(camera.near > 0)) throw new RangeError("A camera's near distance must be above 0");
    if (!(camera.fieldOfView > 0 && camera.fieldOfView < Math.PI)) {
      throw new RangeError("A camera's field of view must be between 0 and Math.PI radians");
    }
    this.near = camera.near;
    this.depthScale = camera.near * NEAREST;
    this.spreadY = Math.tan(camera.fieldOfView / 2);
    this.focalLength = halfHeight / this.spreadY;
    this.spreadX = halfWidth / this.focalLength;
  }

  /** Whether any of a sphere might show. */
  touches(centre: Vector, radius: number): boolean {
    const { spreadX, spreadY } = this;
    const depth = -centre.z;
    return (
      depth + radius >= this.near &&
      depth - radius <= this.far &&
      Math.abs(centre.x) - depth * spreadX <= radius * Math.sqrt(1 + spreadX * spreadX) &&
      Math.abs(centre.y) - depth * spreadY <= radius * Math.sqrt(1 + spreadY * spreadY)
    );
  }

  /** Puts a vertex at a point, and works out where it shows. */
  place(vertex: Vertex, x: number, y: number, depth: number): void {
    const inverse = 1 / depth;
    vertex.x = x;
    vertex.y = y;
    vertex.depth = depth;
    const reachX = depth * this.spreadX;
    const reachY = depth * this.spreadY;
    let outside = depth > this.far ? BEYOND_FAR : 0;
    if (x < -reachX) outside |= LEFT;
    if (x > reachX) outside |= RIGHT;
    if (y > reachY) outside |= ABOVE;
    if (y < -reachY) outside |= BELOW;
    if (!(depth >= this.near)) outside |= BEFORE_NEAR;
    vertex.column = this.halfWidth + x * this.focalLength * inverse;
    vertex.row = this.halfHeight - y * this.focalLength * inverse;
    vertex.nearness = this.depthScale * inverse;
    vertex.outside = outside;
  }

  /**
   * The point of an edge at some depth. Always working from the farther end gives both triangles on that edge the
   * very same point, so no crack opens between them.
   */
  cut(far: Vertex, near: Vertex, depth: number): Vertex {
    const cut = new Vertex();
    const share = (far.depth - depth) / (far.depth - near.depth);
    this.place(cut, mix(far.x, near.x, share), mix(far.y, near.y, share), depth);
    cut.red = mix(far.red, near.red, share);
    cut.green = mix(far.green, near.green, share);
    cut.blue = mix(far.blue, near.blue, share);
    cut.u = mix(far.u, near.u, share);
    cut.v = mix(far.v, near.v, share);
    return cut;
  }
}

function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}
