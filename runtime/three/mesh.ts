import { Vector } from "./vector.ts";

/** Triangles that share vertices. Make one with a `MeshBuilder`. */
export class Mesh {
  /** @internal */
  constructor(
    /** x, y and z of each vertex. */
    readonly positions: Float32Array,
    /** The direction that each vertex faces, likewise. */
    readonly normals: Float32Array,
    /** The red, green and blue light that each vertex has of its own, where 1 is full. */
    readonly glows: Float32Array,
    /** Three vertex numbers for each triangle, anticlockwise as seen from its front. */
    readonly corners: Int32Array,
    /** u and v of each corner. (0, 0) is the texture's top left and (1, 1) its bottom right. */
    readonly uvs: Float32Array,
    /** A sphere that holds every vertex. */
    readonly centre: Vector,
    readonly radius: number,
  ) {}

  get triangleCount(): number {
    return this.corners.length / 3;
  }
}

/** A corner of a face: the number that `MeshBuilder.vertex` gave, and its place in the texture, from 0 to 1 across and down. */
export interface Corner {
  readonly vertex: number;
  readonly u: number;
  readonly v: number;
}

/** Collects vertices and faces for a mesh. */
export class MeshBuilder {
  private readonly positions: number[] = [];
  private readonly normals: number[] = [];
  private readonly glows: number[] = [];
  private readonly corners: number[] = [];
  private readonly uvs: number[] = [];

  /** Adds a vertex and gives its number. `glow` is light of its own, as 0xRRGGBB. */
  vertex(position: Vector, normal: Vector, glow = 0): number {
    append(this.positions, position.x, position.y, position.z);
    const { x, y, z } = normal.normalised();
    append(this.normals, x, y, z);
    append(this.glows, ((glow >> 16) & 255) / 255, ((glow >> 8) & 255) / 255, (glow & 255) / 255);
    return this.positions.length / 3 - 1;
  }

  /** Adds a convex face, whose corners go anticlockwise as seen from its front. */
  face(corners: readonly Corner[]): void {
    for (let last = 2; last < corners.length; last++) {
      this.corner(corners[0]);
      this.corner(corners[last - 1]);
      this.corner(corners[last]);
    }
  }

  build(): Mesh {
    const positions = new Float32Array(this.positions);
    const count = positions.length / 3;
    let sum = new Vector(0, 0, 0);
    for (let vertex = 0; vertex < count; vertex++) sum = sum.plus(vectorAt(positions, vertex));
    const centre = sum.times(1 / (count || 1));
    let radius = 0;
    for (let vertex = 0; vertex < count; vertex++) {
      radius = Math.max(radius, vectorAt(positions, vertex).minus(centre).length);
    }
    return new Mesh(
      positions,
      new Float32Array(this.normals),
      new Float32Array(this.glows),
      new Int32Array(this.corners),
      new Float32Array(this.uvs),
      centre,
      radius,
    );
  }

  private corner({ vertex, u, v }: Corner): void {
    if (this.positions[vertex * 3] === undefined || !Number.isInteger(vertex)) {
      throw new RangeError(`A face uses vertex ${vertex}, which has not been added`);
    }
    this.corners.push(vertex);
    this.uvs.push(u);
    this.uvs.push(v);
  }
}

function append(list: number[], x: number, y: number, z: number): void {
  list.push(x);
  list.push(y);
  list.push(z);
}

function vectorAt(triples: Float32Array, index: number): Vector {
  const at = Math.imul(index, 3);
  return new Vector(triples[at] ?? 0, triples[at + 1] ?? 0, triples[at + 2] ?? 0);
}
