// Lays the texture along the rows of a triangle.
//
// u and v are not linear across the picture, but their products with nearness are. The true values are found by a
// division every few pixels, and the painter takes equal steps in between. A small triangle that nearly faces the
// camera, as most of a model's do, needs no division at all.
import { type Basis, Gradient, pack, WholeGradient } from "./gradient.ts";
import { spread } from "./numbers.ts";
import type { Painter } from "./painter.ts";
import type { Run } from "./run.ts";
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

  /** Gives places to the runs before `stop`. What it cuts off them goes from there on, and it gives the new stop. */
  lay(first: Run, stop: Run): Run {
    let free = stop;
    if (this.linear) {
      for (let run = first; run !== stop; run = run.next) {
        run.place = this.place.at(run.x, run.y);
        run.placeStep = this.place.across;
      }
    } else {
      for (let run = first; run !== stop; run = run.next) free = this.layInPerspective(run, free);
    }
    return free;
  }

  private layInPerspective(first: Run, firstFree: Run): Run {
    const { end, y } = first;
    let nearness = this.nearness.at(first.x, y);
    let u = this.u.at(first.x, y) / nearness;
    let v = this.v.at(first.x, y) / nearness;
    for (let run = first, free = firstFree; ; free = free.next) {
      const next = (run.end = Math.min((run.start + this.runLength) | 0, end));
      const count = (next - run.start) | 0;
      // These steps reach the true values at the next run's first pixel or, if there is none, at this one's last.
      nearness += this.nearness.across * (next < end ? count : (count - 1) | 0);
      const uStep = (this.u.across - u * this.nearness.across) / nearness;
      const vStep = (this.v.across - v * this.nearness.across) / nearness;
      run.place = pack(v, u);
      run.placeStep = pack(vStep, uStep);
      if (next >= end) return free;

      u += uStep * count;
      v += vStep * count;
      free.start = next;
      free.x = (run.x + count) | 0;
      free.y = y;
      run = free;
    }
  }
}
