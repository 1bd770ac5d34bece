// Rows of any triangle. Texture and light are not linear across the picture, but their products with nearness are.
// The true values are found by a division every few pixels, and the painter takes equal steps in between.
import { type Basis, Gradient } from "./gradient.ts";
import { FULL, MARGIN, pack, type Painter } from "./painter.ts";
import type { Vertex } from "./vertex.ts";

const LONGEST_RUN = 32;

export class PerspectiveRows {
  /** Depth times nearness. */
  depthScale = 1;
  private readonly nearness = new Gradient();
  private readonly u = new Gradient();
  private readonly v = new Gradient();
  private readonly red = new Gradient();
  private readonly green = new Gradient();
  private readonly blue = new Gradient();
  private runLength = LONGEST_RUN;

  constructor(
    private readonly painter: Painter,
    private readonly basis: Basis,
  ) {}

  fit(a: Vertex, b: Vertex, c: Vertex): void {
    const { basis } = this;
    const atA = a.nearness;
    const atB = b.nearness;
    const atC = c.nearness;
    const width = this.painter.texture.width << 8;
    const height = this.painter.texture.height << 8;
    this.nearness.fit(basis, atA, atB, atC);
    this.u.fit(basis, a.u * atA * width, b.u * atB * width, c.u * atC * width);
    this.v.fit(basis, a.v * atA * height, b.v * atB * height, c.v * atC * height);
    this.red.fit(basis, a.red * atA, b.red * atB, c.red * atC);
    this.green.fit(basis, a.green * atA, b.green * atB, c.green * atC);
    this.blue.fit(basis, a.blue * atA, b.blue * atB, c.blue * atC);

    // In a run of n pixels a texel strays by about n * n * slope / (4 * nearness) of them. Keep that below a half.
    const slope = Math.abs(this.nearness.across);
    const farthest = Math.min(atA, atB, atC);
    let length = LONGEST_RUN;
    while (length > 1 && length * length * slope > 2 * farthest) length >>= 1;
    this.runLength = length;
  }

  /** Paints `count` pixels from index `start`, which is (x, y) from the basis's pixel. */
  paint(start: number, count: number, x: number, y: number): void {
    const { painter, runLength } = this;
    const end = (start + count) | 0;
    let nearness = this.nearness.at(x, y);
    let inverse = 1 / nearness;
    let clarity = painter.clarity(this.depthScale * inverse) * FULL;
    let u = this.u.at(x, y) * inverse;
    let v = this.v.at(x, y) * inverse;
    let red = this.red.at(x, y) * inverse * clarity;
    let green = this.green.at(x, y) * inverse * clarity;
    let blue = this.blue.at(x, y) * inverse * clarity;

    for (let at = start; at < end; at = (at + runLength) | 0) {
      // A row's last run aims at its own last pixel, since the next one is outside the triangle.
      const steps = Math.min(runLength, (end - at - 1) | 0);
      const share = 1 / Math.max(steps, 1);
      x = (x + steps) | 0;
      const nextNearness = this.nearness.at(x, y);
      inverse = 1 / nextNearness;
      const nextClarity = painter.clarity(this.depthScale * inverse) * FULL;
      const nextU = this.u.at(x, y) * inverse;
      const nextV = this.v.at(x, y) * inverse;
      const nextRed = this.red.at(x, y) * inverse * nextClarity;
      const nextGreen = this.green.at(x, y) * inverse * nextClarity;
      const nextBlue = this.blue.at(x, y) * inverse * nextClarity;
      painter.run(
        at,
        Math.min((at + runLength) | 0, end),
        nearness | 0,
        pack(v, u),
        pack(MARGIN + red, MARGIN + blue),
        pack(MARGIN + FULL - clarity, MARGIN + green),
        this.nearness.across | 0,
        pack((nextV - v) * share, (nextU - u) * share),
        pack((nextRed - red) * share, (nextBlue - blue) * share),
        pack((clarity - nextClarity) * share, (nextGreen - green) * share),
      );
      nearness = nextNearness;
      clarity = nextClarity;
      u = nextU;
      v = nextV;
      red = nextRed;
      green = nextGreen;
      blue = nextBlue;
    }
  }
}
