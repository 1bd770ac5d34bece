// Lays the texture along the rows of a triangle.
//
// u and v are not linear across the picture, but their products with nearness are. The true values are found by a
// division every few pixels, and the painter takes equal steps in between. A small triangle that nearly faces the
// camera, as most of a model's do, needs no division at all.
import { type Basis, Gradient, pack, WholeGradient } from "./gradient.ts";
import { spread } from "./numbers.ts";
import type { Painter } from "./painter.ts";
import type { Vertex } from "./vertex.ts";

/** Steps are rounded to a 256th of a texel, so this many of them stray by at most a quarter. */
const LONGEST_RUN = 64;

export class Texturing {
  /** Whether equal steps across the whole triangle move no texel by as much as a pixel. */
  private linear = false;
  private readonly place = new WholeGradient();
  private readonly upper = new WholeGradient();

  private readonly nearness = new Gradient();
  private readonly u = new Gradient();
  private readonly v = new Gradient();
  private runLength = LONGEST_RUN;

  constructor(private readonly painter: Painter) {}

  /** Gets ready for a triangle, once the painter has. Its corners go from top to bottom. */
  fit(basis: Basis, a: Vertex, b: Vertex, c: Vertex): void {
    const { painter } = this;
    const width = painter.texture.width << 8;
    const height = painter.texture.height << 8;
    const across = spread(a.column, b.column, c.column);
    const size = across > c.row - a.row ? across : c.row - a.row;
    this.linear =
      size < LONGEST_RUN &&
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
    // In a run of n pixels a texel strays by about n * n * slope / (4 * nearness) of them. Keep that near a half.
    const slope = Math.abs(this.nearness.across);
    const typical = (atA + atB + atC) / 3;
    let length = LONGEST_RUN;
    while (length > 1 && (length * length * slope > 2 * typical || painter.wouldBand(length))) {
      length = Math.imul(length, 3) >> 2;
    }
    this.runLength = length;
  }

  /** Paints the pixels from `start`, which is (x, y) from the basis's pixel, up to `end`. */
  row(start: number, end: number, x: number, y: number): void {
    const { painter, linear } = this;
    // Many rows are hidden, and are not worth setting up.
    const hidden = painter.countHidden(start, end, x, y);
    let at = (start + hidden) | 0;
    if (at >= end) return;
    x = (x + hidden) | 0;
    let nearness = 0;
    let u = 0;
    let v = 0;
    if (!linear) {
      nearness = this.nearness.at(x, y);
      u = this.u.at(x, y) / nearness;
      v = this.v.at(x, y) / nearness;
    }
    do {
      let next = end;
      let place: number;
      let placeStep: number;
      if (linear) {
        place = this.place.at(x, y);
        placeStep = this.place.across;
      } else {
        next = Math.min((at + this.runLength) | 0, end);
        const count = (next - at) | 0;
        // These steps reach the true values at the next run's first pixel or, if there is none, at this one's last.
        nearness += this.nearness.across * (next < end ? count : count - 1);
        const uStep = (this.u.across - u * this.nearness.across) / nearness;
        const vStep = (this.v.across - v * this.nearness.across) / nearness;
        place = pack(v, u);
        placeStep = pack(vStep, uStep);
        u += uStep * count;
        v += vStep * count;
      }
      painter.run(at, next, x, y, place, placeStep);
      x = (x + this.runLength) | 0;
      at = next;
    } while (at < end);
  }
}
