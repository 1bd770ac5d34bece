// Lays the texture along the rows of a triangle.
//
// u and v are not linear across the picture, but their products with nearness are. The true values are found by a
// division every few pixels, and the painter takes equal steps in between. A small triangle that nearly faces the
// camera, as most of a model's do, needs no division at all.
import { truncate } from "../core/intrinsics.ts";
import { type Basis, Gradient, pack, WholeGradient } from "./gradient.ts";
import { spread } from "./numbers.ts";
import type { Painter } from "./painter.ts";
import type { Run } from "./run.ts";
import type { Vertex } from "./vertex.ts";

/** Steps are rounded to a 256th of a texel, so this many of them stray by at most a quarter. */
const LONGEST_SPAN = 64;

export class Texturing {
  /** Whether equal steps across the whole triangle move no texel by as much as a pixel. */
  private linear = false;
  private readonly place = new WholeGradient();
  private readonly upper = new WholeGradient();

  private readonly nearness = new Gradient();
  private readonly u = new Gradient();
  private readonly v = new Gradient();
  private spanLength = LONGEST_SPAN;

  constructor(private readonly painter: Painter) {}

  /** Gets ready for a triangle, once the painter has. Its corners go from top to bottom. */
  fit(basis: Basis, a: Vertex, b: Vertex, c: Vertex): void {
    const { painter } = this;
    const width = painter.texture.width << 8;
    const height = painter.texture.height << 8;
    const across = spread(a.column, b.column, c.column);
    const size = across > c.row - a.row ? across : c.row - a.row;
    this.linear =
      size < LONGEST_SPAN &&
      size * spread(a.depth, b.depth, c.depth) < 3.5 * a.depth &&
      !painter.wouldBand(across);
    if (this.linear) {
      this.place.fit(basis, a.u * width, b.u * width, c.u * width);
      this.upper.fit(basis, a.v * height, b.v * height, c.v * height);
      this.place.stack(this.upper);
      return;
    }

    const atA = a.nearness;
    const atB = b.nearness;
    const atC = c.nearness;
    this.nearness.fit(basis, atA, atB, atC);
    this.u.fit(basis, a.u * atA * width, b.u * atB * width, c.u * atC * width);
    this.v.fit(basis, a.v * atA * height, b.v * atB * height, c.v * atC * height);
    // In a span of n pixels a texel strays by about n * n * slope / (4 * nearness) of them. Keep that near a half.
    const slope = Math.abs(this.nearness.across);
    const typical = (atA + atB + atC) / 3;
    let length = LONGEST_SPAN;
    while (length > 1 && (length * length * slope > 2 * typical || painter.wouldBand(length))) {
      length = Math.imul(length, 3) >> 2;
    }
    this.spanLength = length;
  }

  /** Has the painter paint a triangle's runs. */
  lay(basis: Basis, head: Run, last: Run): void {
    if (!this.linear) return this.layInPerspective(basis, head, last);
    const { painter, place } = this;
    for (let run = head, row = -1, rowLeft = 0; run !== last;) {
      run = run.next;
      if (run.row !== row) rowLeft = run.left;
      row = run.row;
      const { left } = run;
      const haze = painter.hazeOf(row, rowLeft, run.rowRight);
      painter.paint(row, left, run.right, place.at(left, row), place.across, haze);
    }
  }

  /** A row is cut into spans from its first pixel that shows, whatever is hidden after that. */
  private layInPerspective(basis: Basis, head: Run, last: Run): void {
    const { painter, spanLength } = this;
    for (let run = head, row = -1, rowLeft = 0; run !== last;) {
      run = run.next;
      if (run.row !== row) rowLeft = run.left;
      row = run.row;
      const { rowRight } = run;
      const x = (rowLeft - basis.column) | 0;
      const y = (row - basis.row) | 0;
      let nearness = this.nearness.at(x, y);
      let u = this.u.at(x, y) / nearness;
      let v = this.v.at(x, y) / nearness;
      for (let start = rowLeft; ;) {
        const end = Math.min((start + spanLength) | 0, rowRight);
        const count = (end - start) | 0;
        // These steps reach the true values at the next span's first pixel or, if there is none, at this one's last.
        nearness += this.nearness.across * (end < rowRight ? count : (count - 1) | 0);
        const uStep = (this.u.across - u * this.nearness.across) / nearness;
        const vStep = (this.v.across - v * this.nearness.across) / nearness;
        const haze = painter.hazeOf(row, start, end);
        const left = Math.max(start, run.left);
        const step = pack(truncate(vStep), truncate(uStep));
        const place = (pack(truncate(v), truncate(u)) + Math.imul(step, (left - start) | 0)) | 0;
        if (left < end) painter.paint(row, left, Math.min(end, run.right), place, step, haze);
        if (end >= run.right) break;
        u += uStep * count;
        v += vStep * count;
        start = end;
      }
    }
  }
}
