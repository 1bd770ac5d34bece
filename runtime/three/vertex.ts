/** A `red` for a vertex whose light has not been worked out. */
export const UNLIT = -1;

/** A vertex on its way to the screen. The renderer keeps a pool of them. What culling reads comes first, to share a cache line. */
export class Vertex {
  /** A bit for each side of the frustum that it is beyond. */
  outside = 0;
  /** Its place in the picture. These and `nearness` mean nothing while it is before the near plane. */
  column = 0;
  row = 0;
  /** Its place as the camera sees it: ahead, to the right and upwards. */
  depth = 0;
  x = 0;
  y = 0;
  /** In proportion to 1 / depth, and so linear across the picture. This is what the depth buffer holds. */
  nearness = 0;
  /** Its place in the texture, for the triangle being drawn. */
  u = 0;
  v = 0;
  /** The light on it, from 0 to 1. */
  red = 0;
  green = 0;
  blue = 0;
}
