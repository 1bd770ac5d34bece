// Finds the pixels whose centres are inside a triangle.
//
// Every edge is walked from its top end with the same arithmetic, whichever triangle it belongs to. So the two
// triangles on an edge agree on which side of it each pixel lies: none is missed, and none is drawn twice.
import { AffineRows, suitsAffineRows } from "./affine-rows.ts";
import { Basis } from "./gradient.ts";
import type { Painter } from "./painter.ts";
import { PerspectiveRows } from "./perspective-rows.ts";
import type { Vertex } from "./vertex.ts";

/** The first pixel whose centre is past `position`, from 0 to `limit`. */
function pixelAfter(position: number, limit: number): number {
  return position > 0 ? (position < limit ? (position + 0.5) | 0 : limit) : 0;
}

/** Twice the area of a triangle in the picture. It is negative if the corners go anticlockwise. */
function signedArea(a: Vertex, b: Vertex, c: Vertex): number {
  return (b.column - a.column) * (c.row - a.row) - (c.column - a.column) * (b.row - a.row);
}

class Edge {
  column = 0;
  slope = 0;

  begin(top: Vertex, bottom: Vertex, row: number): void {
    this.slope = (bottom.column - top.column) / (bottom.row - top.row);
    this.column = top.column + (row + 0.5 - top.row) * this.slope;
  }
}

export class Rasteriser {
  private readonly basis = new Basis();
  private readonly affine: AffineRows;
  private readonly perspective: PerspectiveRows;
  private readonly long = new Edge();
  private readonly short = new Edge();

  constructor(
    painter: Painter,
    private readonly width: number,
    private readonly height: number,
  ) {
    this.affine = new AffineRows(painter, this.basis);
    this.perspective = new PerspectiveRows(painter, this.basis);
  }

  set depthScale(scale: number) {
    this.perspective.depthScale = scale;
  }

  /** Draws a triangle that is wholly past the near plane, unless its back is to the camera. */
  triangle(a: Vertex, b: Vertex, c: Vertex): void {
    if (!(signedArea(a, b, c) < 0)) return;
    const upper = a.row < b.row ? a : b;
    const lower = upper === a ? b : a;
    const top = c.row < upper.row ? c : upper;
    const bottom = c.row > lower.row ? c : lower;
    this.fill(top, top === c ? upper : bottom === c ? lower : c, bottom);
  }

  private fill(top: Vertex, middle: Vertex, bottom: Vertex): void {
    const { basis, long, short, width, height } = this;
    const firstRow = pixelAfter(top.row, height);
    const middleRow = pixelAfter(middle.row, height);
    const endRow = pixelAfter(bottom.row, height);
    const area = signedArea(top, middle, bottom);
    if (firstRow === endRow || area === 0) return;

    const firstColumn = pixelAfter(top.column, width);
    basis.fit(top, middle, bottom, area, firstColumn, firstRow);
    const affine = suitsAffineRows(top, middle, bottom);
    if (affine) this.affine.fit(top, middle, bottom);
    else this.perspective.fit(top, middle, bottom);

    const leftEdge = area > 0 ? long : short;
    const rightEdge = area > 0 ? short : long;
    long.begin(top, bottom, firstRow);
    if (firstRow < middleRow) short.begin(top, middle, firstRow);
    for (let row = firstRow; row < endRow; row++) {
      if (row === middleRow) short.begin(middle, bottom, row);
      const left = pixelAfter(leftEdge.column, width);
      const count = (pixelAfter(rightEdge.column, width) - left) | 0;
      leftEdge.column += leftEdge.slope;
      rightEdge.column += rightEdge.slope;
      if (count <= 0) continue;
      const start = (Math.imul(row, width) + left) | 0;
      const x = (left - firstColumn) | 0;
      const y = (row - firstRow) | 0;
      if (affine) this.affine.paint(start, count, x, y);
      else this.perspective.paint(start, count, x, y);
    }
  }
}
