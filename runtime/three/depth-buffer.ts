// Finds which pixels of a triangle show.
//
// The depths are too many for any cache, so reading one is slow. A summary of each segment, which is 32 pixels of a
// row, mostly spares that: a bit for each pixel that has been drawn, and a bound on how far away those are. The
// summaries are also all that has to be cleared.
import { load32, store32, truncate, unlikely } from "../core/intrinsics.ts";
import { addressOfWords, newWords, pixelAddress } from "../graphics/numbers.ts";
import { type Basis, WholeGradient } from "./gradient.ts";
import type { Run } from "./run.ts";
import type { Vertex } from "./vertex.ts";

const SEGMENT = 32;
// A summary's words. The leftmost pixel has the top bit. A remoteness is NEARER_THAN_ALL less a nearness, and so above 0.
const DRAWN = 0;
const REMOTEST = 4;
const SUMMARY_SIZE = 8;
const NEARER_THAN_ALL = 0x6000_0000;

export class DepthBuffer {
  /** The nearness of what each pixel shows, if it has been drawn. The painter writes these. */
  readonly depths: Int32Array;
  /** Column by column, so that those of a triangle's rows lie together. */
  private readonly summaries: Int32Array;

  readonly nearness = new WholeGradient();
  /** Bounds on the remoteness of the triangle's pixels. */
  private leastRemote = 0;
  private mostRemote = 0;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.depths = newWords(width * height);
    this.summaries = newWords(Math.ceil(width / SEGMENT) * height * (SUMMARY_SIZE / 4));
  }

  clear(): void {
    this.summaries.fill(0);
  }

  /** Gets ready for a triangle. */
  fit(basis: Basis, a: Vertex, b: Vertex, c: Vertex): void {
    const atA = truncate(a.nearness);
    const atB = truncate(b.nearness);
    const atC = truncate(c.nearness);
    const rounding = this.width + this.height + 2;
    this.leastRemote = (NEARER_THAN_ALL - Math.max(atA, atB, atC) - rounding) | 0;
    this.mostRemote = (NEARER_THAN_ALL - Math.min(atA, atB, atC) + rounding) | 0;
    this.nearness.fit(basis, a.nearness, b.nearness, c.nearness);
  }

  /** Lists what shows of some pixels in a row, which are inside the picture. It adds to `before`, and gives the last run. */
  addRuns(row: number, left: number, right: number, before: Run): Run {
    let last = before;
    let origin = left & -SEGMENT;
    let summary =
      (addressOfWords(this.summaries) + Math.imul(Math.imul(left >> 5, this.height) + row, SUMMARY_SIZE)) | 0;
    // A shift takes its count modulo 32, and so this clears the bits of the columns before `left`.
    for (let inside = (-1 >>> left) | 0; ; inside = -1) {
      const beyond = (origin + SEGMENT - right) | 0;
      if (beyond > 0) inside &= -1 << beyond;
      const drawn = load32(summary + DRAWN);
      const remotest = load32(summary + REMOTEST);
      let shown = inside & ~drawn;
      if ((inside & drawn) !== 0 && this.leastRemote < remotest)
        shown |= this.nearerOf(inside & drawn, origin, row);
      if (shown !== 0) {
        store32(summary + DRAWN, drawn | shown);
        store32(summary + REMOTEST, Math.max(remotest, this.mostRemote));
        // Each stretch of set bits is a run, or goes on with the last segment's.
        do {
          const first = Math.clz32(shown);
          const end = first + Math.clz32(~(shown << first));
          if (first !== 0 || last === before || last.right !== origin) {
            last = last.next;
            last.row = row;
            last.left = (origin + first) | 0;
            last.rowRight = right;
          }
          last.right = (origin + end) | 0;
          shown &= 0x7fff_ffff >> (end - 1);
        } while (shown !== 0);
      }
      if (beyond >= 0) return last;
      origin = (origin + SEGMENT) | 0;
      summary = (summary + Math.imul(this.height, SUMMARY_SIZE)) | 0;
    }
  }

  /** Of some pixels that have been drawn in a segment, those where the triangle is nearer. It may add any between them. */
  private nearerOf(pixels: number, origin: number, row: number): number {
    unlikely(); // inlined, it would take registers from the loop over segments
    const step = this.nearness.across;
    const first = Math.clz32(pixels);
    const column = (origin + first) | 0;
    let nearness = this.nearness.at(column, row);
    let at = pixelAddress(addressOfWords(this.depths), this.width << 2, column, row);
    let nearer = 0;
    const last = Math.clz32(pixels & -pixels);
    const end = (at + ((last - first) << 2)) | 0;
    do {
      nearer = (nearer << 1) | ((load32(at) - nearness) >>> 31);
      nearness = (nearness + step) | 0;
      at = (at + 4) | 0;
    } while (at <= end);
    return nearer << (31 - last);
  }
}
