/** A vertex on its way to the screen. The renderer keeps a pool of them. */
export class Vertex {
  /** Its place as the camera sees it: to the right, upwards and ahead. */
  x = 0;
  y = 0;
  depth = 0;
  /** A bit for each side of the frustum that it is beyond. */
  outside = 0;
  /** Its place in the picture. These three mean nothing while it is before the near plane. */
  column = 0;
  row = 0;
  /** In proportion to 1 / depth, and so linear across the picture. This is what the depth buffer holds. */
  nearness = 0;
  /** The light on it, from 0 to 1, once that has been worked out. */
  isLit = false;
  red = 0;
  green = 0;
  blue = 0;
  /** Its place in the texture, for the triangle being drawn. */
  u = 0;
  v = 0;
}
