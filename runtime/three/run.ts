import { unlikely } from "../core/intrinsics.ts";

/** Pixels in a row of a triangle that show. */
export class Run {
  row = 0;
  /** Its first column, and the one past its last. */
  left = 0;
  right = 0;
  /** The column past the triangle's edge in that row. */
  rowRight = 0;
  private following: Run | undefined = undefined;

  /** Runs are kept in a list, to reuse, which grows as it is needed. Its head is no run. */
  get next(): Run {
    return this.following ?? this.grow();
  }

  private grow(): Run {
    unlikely();
    return (this.following = new Run());
  }
}
