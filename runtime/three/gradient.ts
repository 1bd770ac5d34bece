import type { Vertex } from "./vertex.ts";

/** The shape of a triangle in the picture, from which all of its gradients follow. */
export class Basis {
  /** From the first corner to the centre of the pixel that gradients start from. */
  offsetX = 0;
  offsetY = 0;
  /** How the weights of the other two corners change from one pixel to the next. */
  bAcross = 0;
  cAcross = 0;
  bDown = 0;
  cDown = 0;

  fit(a: Vertex, b: Vertex, c: Vertex, area: number, column: number, row: number): void {
    const inverse = 1 / area;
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
