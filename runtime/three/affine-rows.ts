// Rows of a triangle that is small and nearly faces the camera, as most of a model's are. Ignoring perspective
// inside it moves no texel by more than half a pixel, and leaves only integer arithmetic for each row.
import { type Basis, Gradient } from "./gradient.ts";
import { FULL, MARGIN, pack, type Painter } from "./painter.ts";
import type { Vertex } from "./vertex.ts";

/** Each step is rounded by less than 1, and this many across and down must stay within the margin. */
const LARGEST_SIZE = 48;

export function suitsAffineRows(a: Vertex, b: Vertex, c: Vertex): boolean {
  const size = larger(spread(a.column, b.column, c.column), c.row - a.row);
  return size < LARGEST_SIZE && size * spread(a.depth, b.depth, c.depth) < 2 * a.depth;
}

function larger(a: number, b: number): number {
  return a > b ? a : b;
}

/** The distance from the least of three numbers to the greatest. */
function spread(a: number, b: number, c: number): number {
  return (Math.abs(a - b) + Math.abs(b - c) + Math.abs(c - a)) / 2;
}

/** Two gradients in the halves of a word. Sums may wrap on the way, but are right inside the triangle. */
class PackedGradient {
  start = 0;
  across = 0;
  down = 0;

  fit(high: Gradient, low: Gradient): void {
    this.start = pack(high.start, low.start);
    this.across = pack(high.across, low.across);
    this.down = pack(high.down, low.down);
  }

  at(x: number, y: number): number {
    return (this.start + Math.imul(this.across, x) + Math.imul(this.down, y)) | 0;
  }
}

export class AffineRows {
  private readonly nearness = new PackedGradient();
  private readonly place = new PackedGradient();
  private readonly redBlue = new PackedGradient();
  private readonly fogGreen = new PackedGradient();
  private readonly zero = new Gradient();
  private readonly high = new Gradient();
  private readonly low = new Gradient();

  constructor(
    private readonly painter: Painter,
    private readonly basis: Basis,
  ) {}

  fit(a: Vertex, b: Vertex, c: Vertex): void {
    const { painter, basis, high, low } = this;
    low.fit(basis, a.nearness, b.nearness, c.nearness);
    this.nearness.fit(this.zero, low);

    const width = painter.texture.width << 8;
    const height = painter.texture.height << 8;
    high.fit(basis, a.v * height, b.v * height, c.v * height);
    low.fit(basis, a.u * width, b.u * width, c.u * width);
    this.place.fit(high, low);

    const atA = painter.clarity(a.depth) * FULL;
    const atB = painter.clarity(b.depth) * FULL;
    const atC = painter.clarity(c.depth) * FULL;
    high.fit(basis, MARGIN + a.red * atA, MARGIN + b.red * atB, MARGIN + c.red * atC);
    low.fit(basis, MARGIN + a.blue * atA, MARGIN + b.blue * atB, MARGIN + c.blue * atC);
    this.redBlue.fit(high, low);
    high.fit(basis, MARGIN + FULL - atA, MARGIN + FULL - atB, MARGIN + FULL - atC);
    low.fit(basis, MARGIN + a.green * atA, MARGIN + b.green * atB, MARGIN + c.green * atC);
    this.fogGreen.fit(high, low);
  }

  /** Paints `count` pixels from index `start`, which is (x, y) from the basis's pixel. */
  paint(start: number, count: number, x: number, y: number): void {
    const { nearness, place, redBlue, fogGreen } = this;
    this.painter.run(
      start,
      (start + count) | 0,
      nearness.at(x, y),
      place.at(x, y),
      redBlue.at(x, y),
      fogGreen.at(x, y),
      nearness.across,
      place.across,
      redBlue.across,
      fogGreen.across,
    );
  }
}
