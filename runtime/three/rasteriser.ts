// Finds the pixels whose centres are inside a triangle.
//
// Every edge is walked from its top end with the same arithmetic, whichever triangle it belongs to. So the two
// triangles on an edge agree on which side of it each pixel lies: none is missed, and none is drawn twice.
import { Basis } from "./gradient.ts";
import { LARGEST_SIDE, type Painter } from "./painter.ts";
import { Run } from "./run.ts";
import { Texturing } from "./texturing.ts";
import type { Vertex } from "./vertex.ts";

/** Rounds down to a whole number from 0 to `limit`. */
function floorWithin(position: number, limit: number): number {
  return position > 0 ? (position < LARGEST_SIDE ? Math.min(position | 0, limit) : limit) : 0;
}

/** The first pixel whose centre is past `position`. */
function pixelAfter(position: number, limit: number): number {
  return floorWithin(position + 0.5, limit);
}

/** Twice the area of a triangle in the picture. It is negative if the corners go anticlockwise. */
export function signedArea(a: Vertex, b: Vertex, c: Vertex): number {
  return (b.column - a.column) * (c.row - a.row) - (c.column - a.column) * (b.row - a.row);
}

export class Rasteriser {
  private readonly basis = new Basis();
  private readonly texturing: Texturing;
  private readonly firstRun = new Run();

  constructor(private readonly painter: Painter) {
    this.texturing = new Texturing(painter);
  }

  /** Draws a triangle that is wholly past the near plane. */
  triangle(a: Vertex, b: Vertex, c: Vertex): void {
    const upper = a.row < b.row ? a : b;
    const lower = upper === a ? b : a;
    const top = c.row < upper.row ? c : upper;
    const bottom = c.row > lower.row ? c : lower;
    this.fill(top, top === c ? upper : bottom === c ? lower : c, bottom);
  }

  private fill(top: Vertex, middle: Vertex, bottom: Vertex): void {
    const { basis, painter, firstRun } = this;
    const firstRow = pixelAfter(top.row, painter.height);
    const endRow = pixelAfter(bottom.row, painter.height);
    const area = signedArea(top, middle, bottom);
    if (firstRow === endRow || area === 0) return;

    basis.fit(top, middle, bottom, area, pixelAfter(top.column, painter.width), firstRow);
    painter.fitDepth(basis, top, middle, bottom);
    const free = this.findRuns(top, middle, bottom, endRow);
    // Many triangles are wholly hidden, and are not worth setting up.
    if (free === firstRun) return;
    painter.fitLight(basis, top, middle, bottom);
    this.texturing.fit(basis, top, middle, bottom);
    painter.paint(firstRun, this.texturing.lay(firstRun, free));
  }

  /** Lists the rows in which something shows, each from its first such pixel. Gives the first run left free. */
  private findRuns(top: Vertex, middle: Vertex, bottom: Vertex, endRow: number): Run {
    const { painter } = this;
    const { width, height } = painter;
    const { column: firstColumn, row: firstRow } = this.basis;
    // One side is the long edge from top to bottom. The other is a short edge, which turns at the middle corner.
    const middleRow = pixelAfter(middle.row, height);
    const longSlope = slopeOf(top, bottom);
    let shortSlope = slopeOf(top, middle);
    let longEdge = crossing(top, longSlope, firstRow);
    let shortEdge = crossing(top, shortSlope, firstRow);
    const inside = (top.outside | middle.outside | bottom.outside) === 0;
    let run = this.firstRun;
    for (let row = firstRow; row < endRow; row++) {
      if (row === middleRow) {
        shortSlope = slopeOf(middle, bottom);
        shortEdge = crossing(middle, shortSlope, row);
      }
      let long: number;
      let short: number;
      if (inside) {
        long = longEdge | 0;
        short = shortEdge | 0;
      } else {
        long = floorWithin(longEdge, width);
        short = floorWithin(shortEdge, width);
      }
      longEdge += longSlope;
      shortEdge += shortSlope;
      if (long === short) continue;
      const rowStart = Math.imul(row, width);
      const end = (rowStart + Math.max(long, short)) | 0;
      const origin = (rowStart + firstColumn) | 0;
      const y = (row - firstRow) | 0;
      const start = painter.skipHidden((rowStart + Math.min(long, short)) | 0, end, origin, y);
      if (start >= end) continue;
      run.start = start;
      run.end = end;
      run.x = (start - origin) | 0;
      run.y = y;
      run = run.next;
    }
    return run;
  }
}

function slopeOf(top: Vertex, bottom: Vertex): number {
  return (bottom.column - top.column) / (bottom.row - top.row);
}

/** Where an edge crosses the middle of a row, plus the half that makes rounding down find the pixel after it. */
function crossing(top: Vertex, slope: number, row: number): number {
  return top.column + (row + 0.5 - top.row) * slope + 0.5;
}
