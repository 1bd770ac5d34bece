// Finds the pixels whose centres are inside a triangle.
//
// Every edge is walked from its top end with the same arithmetic, whichever triangle it belongs to. So the two
// triangles on an edge agree on which side of it each pixel lies: none is missed, and none is drawn twice.
import { truncate } from "../core/intrinsics.ts";
import type { DepthBuffer } from "./depth-buffer.ts";
import { Basis } from "./gradient.ts";
import type { Painter } from "./painter.ts";
import { Run } from "./run.ts";
import { Texturing } from "./texturing.ts";
import { Vertex } from "./vertex.ts";

/** The first pixel whose centre is past `position`, from 0 to `limit`. */
function pixelAfter(position: number, limit: number): number {
  return Math.min(Math.max(truncate(position + 0.5), 0), limit);
}

/** Twice the area of a triangle in the picture. It is negative if the corners go anticlockwise. */
export function signedArea(a: Vertex, b: Vertex, c: Vertex): number {
  return (b.column - a.column) * (c.row - a.row) - (c.column - a.column) * (b.row - a.row);
}

export class Rasteriser {
  private readonly basis = new Basis();
  private readonly texturing: Texturing;
  /** The triangle in hand: its corners from top to bottom, and its runs. */
  private top = new Vertex();
  private middle = this.top;
  private bottom = this.top;
  private readonly head = new Run();
  private last = this.head;

  constructor(
    private readonly painter: Painter,
    private readonly depthBuffer: DepthBuffer,
  ) {
    this.texturing = new Texturing(painter);
  }

  /** Takes a triangle that is wholly past the near plane. If any of it shows, says so, and `paint` must follow. */
  cover(a: Vertex, b: Vertex, c: Vertex): boolean {
    const { basis, depthBuffer } = this;
    const upper = a.row < b.row ? a : b;
    const lower = upper === a ? b : a;
    const top = (this.top = c.row < upper.row ? c : upper);
    const bottom = (this.bottom = c.row > lower.row ? c : lower);
    const middle = (this.middle = top === c ? upper : bottom === c ? lower : c);
    const firstRow = pixelAfter(top.row, depthBuffer.height);
    const endRow = pixelAfter(bottom.row, depthBuffer.height);
    const firstColumn = pixelAfter(top.column, depthBuffer.width);
    const area = signedArea(top, middle, bottom);
    if (firstRow === endRow || area === 0) return false;

    basis.fit(top, middle, bottom, area, firstColumn, firstRow);
    depthBuffer.fit(basis, top, middle, bottom);
    this.last = this.findRuns(top, middle, bottom, endRow);
    return this.last !== this.head;
  }

  /** Only now need the corners have their light and their places in the texture. */
  paint(): void {
    const { basis, top, middle, bottom } = this;
    this.painter.fitLight(basis, top, middle, bottom);
    this.texturing.fit(basis, top, middle, bottom);
    this.texturing.lay(basis, this.head, this.last);
  }

  /** Lists the runs that show, and gives the last. */
  private findRuns(top: Vertex, middle: Vertex, bottom: Vertex, endRow: number): Run {
    const { depthBuffer } = this;
    const firstRow = this.basis.row;
    // One side is the long edge from top to bottom. The other is a short edge, which turns at the middle corner.
    const middleRow = pixelAfter(middle.row, endRow);
    const longSlope = slopeOf(top, bottom);
    let shortSlope = slopeOf(top, middle);
    let longEdge = crossing(top, longSlope, firstRow);
    let shortEdge = crossing(top, shortSlope, firstRow);
    const lowerSlope = slopeOf(middle, bottom);
    const lowerEdge = crossing(middle, lowerSlope, middleRow);
    let last = this.head;
    // The rows above that corner, and then the rest.
    for (let row = firstRow, stop = middleRow; ; stop = endRow) {
      for (; row < stop; row++) {
        const long = truncate(longEdge);
        const short = truncate(shortEdge);
        longEdge += longSlope;
        shortEdge += shortSlope;
        const left = Math.max(Math.min(long, short), 0);
        const right = Math.min(Math.max(long, short), depthBuffer.width);
        if (left < right) last = depthBuffer.addRuns(row, left, right, last);
      }
      if (stop === endRow) return last;
      shortSlope = lowerSlope;
      shortEdge = lowerEdge;
    }
  }
}

function slopeOf(top: Vertex, bottom: Vertex): number {
  return (bottom.column - top.column) / (bottom.row - top.row);
}

/** Where an edge crosses the middle of a row, plus the half that makes rounding down find the pixel after it. */
function crossing(top: Vertex, slope: number, row: number): number {
  return top.column + (row + 0.5 - top.row) * slope + 0.5;
}
