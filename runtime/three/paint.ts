// The loop over pixels, which is in paint.s.

/** The words of a brush: what is the same for every run of a triangle. */
export const enum Brush {
  // At the picture's top left.
  Nearness,
  RedBlue,
  Green,
  Pixel,
  // From one row to the next.
  NearnessDown,
  RedBlueDown,
  GreenDown,
  PixelDown,
  /** From a pixel's address to its depth's. */
  ToDepths,
  // From one column to the next.
  NearnessAcross,
  RedBlueAcross,
  GreenAcross,
  /** The texture's last row, stacked on its last column. */
  Wrap,
  /** Its pitch, stacked on 1. */
  Pitch,
  Texels,
  Size,
}

/** Paints one or more pixels. `place` has v stacked on u, each in 256ths of a texel. `haze` is added to each pixel. */
export declare function paintRun(
  brush: number,
  row: number,
  left: number,
  count: number,
  place: number,
  placeStep: number,
  haze: number,
): void;
