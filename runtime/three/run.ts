/** Pixels in a row, along which the texture moves in equal steps. The renderer keeps a list of them, to reuse. */
export class Run {
  /** Where in the picture it starts, which is (x, y) from the basis's pixel, and the pixel past its last. */
  start = 0;
  end = 0;
  x = 0;
  y = 0;
  /** v stacked on u, each in 256ths of a texel. */
  place = 0;
  placeStep = 0;
  private following: Run | undefined = undefined;

  /** The list grows as it is needed. */
  get next(): Run {
    return (this.following ??= new Run());
  }
}
