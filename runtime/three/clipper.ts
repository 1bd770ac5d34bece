// Cuts triangles into pieces that the rasteriser can draw.
import { BEFORE_NEAR, type Frustum } from "./frustum.ts";
import { lesser } from "./numbers.ts";
import { type Rasteriser, signedArea } from "./rasteriser.ts";
import type { Vertex } from "./vertex.ts";

/**
 * Light and fog change evenly across the picture of a triangle, which looks right only if its depth varies little.
 * So an edge is split if one end is this many times as deep as the other. That depends on the edge alone, and so
 * both of its triangles split it alike.
 */
const DEPTH_RATIO = 2;

function isLost(vertex: Vertex): boolean {
  return (vertex.outside & BEFORE_NEAR) !== 0;
}

function crossesNearPlane(a: Vertex, b: Vertex, c: Vertex): boolean {
  return ((a.outside | b.outside | c.outside) & BEFORE_NEAR) !== 0;
}

/** Whether a triangle is wholly beyond one side of the frustum, or can be seen to have its back to the camera. */
export function isCulled(a: Vertex, b: Vertex, c: Vertex): boolean {
  return (a.outside & b.outside & c.outside) !== 0 || !(crossesNearPlane(a, b, c) || signedArea(a, b, c) < 0);
}

/** Whether the rasteriser can take a triangle as it is. */
export function needsNoCut(a: Vertex, b: Vertex, c: Vertex): boolean {
  const limit = lesser(lesser(a.depth, b.depth), c.depth) * DEPTH_RATIO;
  return !(crossesNearPlane(a, b, c) || a.depth > limit || b.depth > limit || c.depth > limit);
}

export class Clipper {
  constructor(
    private readonly frustum: Frustum,
    private readonly rasteriser: Rasteriser,
  ) {}

  /** Draws a triangle that is not culled. */
  draw(a: Vertex, b: Vertex, c: Vertex): void {
    if (crossesNearPlane(a, b, c)) this.clip(a, b, c);
    else if (!needsNoCut(a, b, c)) this.split(a, b, c);
    else if (this.rasteriser.cover(a, b, c)) this.rasteriser.paint();
  }

  private drawPiece(a: Vertex, b: Vertex, c: Vertex): void {
    if (!isCulled(a, b, c)) this.draw(a, b, c);
  }

  /** Keeps what is past the near plane. */
  private clip(a: Vertex, b: Vertex, c: Vertex): void {
    // Go round the corners until the first is kept and the last is lost.
    if (isLost(a) || !isLost(c)) return this.clip(b, c, a);
    const { frustum } = this;
    const onLastEdge = frustum.cut(a, c, frustum.near);
    if (isLost(b)) {
      this.drawPiece(a, frustum.cut(a, b, frustum.near), onLastEdge);
    } else {
      this.drawPiece(a, b, onLastEdge);
      this.drawPiece(b, frustum.cut(b, c, frustum.near), onLastEdge);
    }
  }

  /** Halves the edge from the nearest corner to the farthest. */
  private split(a: Vertex, b: Vertex, c: Vertex): void {
    // Go round the corners until that edge is from the first to the second.
    if ((c.depth - a.depth) * (c.depth - b.depth) > 0) return this.split(b, c, a);
    const depth = Math.sqrt(a.depth * b.depth);
    if (!(depth < Infinity)) return;
    const cut = a.depth > b.depth ? this.frustum.cut(a, b, depth) : this.frustum.cut(b, a, depth);
    this.drawPiece(a, cut, c);
    this.drawPiece(cut, b, c);
  }
}
