import { Mesh } from "./mesh.ts";
import { Vector } from "./vector.ts";

const FRAMES_A_SECOND = 10;

/** A run of a model's frames. */
export interface Animation {
  readonly name: string;
  readonly first: number;
  readonly count: number;
}

/** What the compiler makes of an MD2 file. */
export interface ModelData {
  readonly skins: readonly string[];
  readonly animations: readonly Animation[];
  /** No vertex of any frame is farther than this from the origin. */
  readonly radius: number;
  /** As in a `Mesh`. */
  readonly corners: Int32Array;
  readonly uvs: Float32Array;
  /** For each frame, three scales and then three offsets. A coordinate is its byte times a scale, plus an offset. */
  readonly boxes: Float32Array;
  /** For each frame, three bytes a vertex. */
  readonly positions: Uint8Array;
  /** Likewise, in 127ths. */
  readonly normals: Int8Array;
}

/** A moment of an animation. */
export interface Pose {
  readonly animation: string;
  /** The time since it began. */
  readonly seconds: number;
  /** Stops at the last frame, where it would go round again. */
  readonly once?: boolean;
}

/** An animated model, which importing an MD2 file gives. It stands along y, and faces -z. */
export class Model {
  /** The names of the pictures that the file asks for. Import one, and make a `Texture` of it. */
  readonly skins: readonly string[];
  readonly animations: readonly Animation[];
  /** @internal The latest pose. */
  readonly $mesh: Mesh;

  /** @internal */
  constructor(private readonly data: ModelData) {
    this.skins = data.skins;
    this.animations = data.animations;
    const size = data.positions.length / (data.boxes.length / 6);
    this.$mesh = new Mesh(
      new Float32Array(size),
      new Float32Array(size),
      new Float32Array(size),
      data.corners,
      data.uvs,
      new Vector(0, 0, 0),
      data.radius,
    );
  }

  get triangleCount(): number {
    return this.$mesh.triangleCount;
  }

  /** The model's shape in a pose, blended from the two nearest frames. The next call reuses the mesh. */
  meshAt(pose: Pose): Mesh {
    const { first, count } = this.animationNamed(pose.animation);
    const elapsed = pose.seconds > 0 && pose.seconds < Infinity ? pose.seconds * FRAMES_A_SECOND : 0;
    const place = pose.once ? Math.min(elapsed, count - 1) : elapsed % count;
    const frame = Math.floor(place);
    for (let axis = 0; axis < 3; axis++) {
      this.blend(axis, (first + frame) | 0, (first + ((frame + 1) % count)) | 0, place - frame);
    }
    return this.$mesh;
  }

  private animationNamed(name: string): Animation {
    for (const animation of this.animations) if (animation.name === name) return animation;
    const names = this.animations.map((animation) => animation.name).join(", ");
    throw new RangeError(`The model has no animation named "${name}". It has: ${names}`);
  }

  /** Sets one coordinate of every vertex to a mix of two frames, with `share` of the second. */
  private blend(axis: number, from: number, to: number, share: number): void {
    const { boxes, positions, normals } = this.data;
    const rest = 1 - share;
    const fromScale = boxes[from * 6 + axis] * rest;
    const toScale = boxes[to * 6 + axis] * share;
    const offset = boxes[from * 6 + 3 + axis] * rest + boxes[to * 6 + 3 + axis] * share;
    const { positions: blended, normals: blendedNormals } = this.$mesh;
    const fromNormal = rest / 127;
    const toNormal = share / 127;
    const size = blended.length;
    // Saying this once keeps the loop in one piece, so that its two sums are worked out side by side.
    if (blendedNormals.length < size) return;
    const fromStart = Math.imul(from, size);
    const toStart = Math.imul(to, size);
    for (let at = axis; at < size; at += 3) {
      const a = (fromStart + at) | 0;
      const b = (toStart + at) | 0;
      const position = (positions[a] ?? 0) * fromScale + (positions[b] ?? 0) * toScale + offset;
      blendedNormals[at] = (normals[a] ?? 0) * fromNormal + (normals[b] ?? 0) * toNormal;
      blended[at] = position;
    }
  }
}
