import type { Vertex } from "./vertex.ts";

/** The shape of a triangle in the picture, from which all of its gradients follow. */
export class Basis {
  /** The pixel that gradients start from. */
  column = 0;
  row = 0;
  /** From the first corner to its centre. */
  offsetX = 0;
  offsetY = 0;
  /** How the weights of the other two corners change from one pixel to the next. */
  bAcross = 0;
  cAcross = 0;
  bDown = 0;
  cDown = 0;

  fit(a: Vertex, b: Vertex, c: Vertex, area: number, column: number, row: number): void {
    const inverse = 1 / area;
    this.column = column;
    this.row = row;
    this.offsetX = column + 0.5 - a.column;
    this.offsetY = row + 0.5 - a.row;
    this.bAcross = (c.row - a.row) * inverse;
    this.cAcross = (a.row - b.row) * inverse;
    this.bDown = (a.column - c.column) * inverse;
    this.cDown = (b.column - a.column) * inverse;
  }
}

/** A quantity that changes evenly across a triangle in the picture. */
export class Gradient {
  start = 0;
  across = 0;
  down = 0;

  /** Takes the values at the three corners. */
  fit(basis: Basis, a: number, b: number, c: number): void {
    this.across = (b - a) * basis.bAcross + (c - a) * basis.cAcross;
    this.down = (b - a) * basis.bDown + (c - a) * basis.cDown;
    this.start = a + this.across * basis.offsetX + this.down * basis.offsetY;
  }

  /** The value this many pixels from the basis's own. */
  at(x: number, y: number): number {
    return this.start + this.across * x + this.down * y;
  }
}

/** A gradient in whole numbers. Sums may wrap on the way, but are right inside the triangle. */
export class WholeGradient {
  /** Its value at the picture's top left. */
  start = 0;
  across = 0;
  down = 0;

  fit(basis: Basis, a: number, b: number, c: number): void {
    const across = (b - a) * basis.bAcross + (c - a) * basis.cAcross;
    const down = (b - a) * basis.bDown + (c - a) * basis.cDown;
    const atBasis = a + across * basis.offsetX + down * basis.offsetY;
    this.across = across | 0;
    this.down = down | 0;
    this.start = ((atBasis | 0) - Math.imul(this.across, basis.column) - Math.imul(this.down, basis.row)) | 0;
  }

  /** Puts a second quantity in the upper 16 bits, so that one addition steps both. */
  stack(upper: WholeGradient): void {
    this.start = pack(upper.start, this.start);
    this.across = pack(upper.across, this.across);
    this.down = pack(upper.down, this.down);
  }

  at(column: number, row: number): number {
    return (this.start + Math.imul(this.across, column) + Math.imul(this.down, row)) | 0;
  }
}

/** Two halves in a word. A negative `lower` borrows from `upper`, just as adding it must. */
export function pack(upper: number, lower: number): number {
  return ((upper << 16) + (lower | 0)) | 0;
}
