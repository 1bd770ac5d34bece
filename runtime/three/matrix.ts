import { Vector } from "./vector.ts";

/**
 * Moves, turns and scales points. Its columns say where the three axes and the origin go. Angles are in radians,
 * and turn anticlockwise when the axis points at you.
 *
 * @example Matrix.translation(x, 0, z).times(Matrix.rotationY(heading)) // turns, and then moves
 */
export class Matrix {
  constructor(
    readonly xAxis = new Vector(1, 0, 0),
    readonly yAxis = new Vector(0, 1, 0),
    readonly zAxis = new Vector(0, 0, 1),
    readonly origin = new Vector(0, 0, 0),
  ) {}

  static translation(x: number, y: number, z: number): Matrix {
    return new Matrix(new Vector(1, 0, 0), new Vector(0, 1, 0), new Vector(0, 0, 1), new Vector(x, y, z));
  }

  static scaling(factor: number): Matrix {
    return new Matrix(new Vector(factor, 0, 0), new Vector(0, factor, 0), new Vector(0, 0, factor));
  }

  static rotationX(angle: number): Matrix {
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    return new Matrix(new Vector(1, 0, 0), new Vector(0, cos, sin), new Vector(0, -sin, cos));
  }

  static rotationY(angle: number): Matrix {
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    return new Matrix(new Vector(cos, 0, -sin), new Vector(0, 1, 0), new Vector(sin, 0, cos));
  }

  static rotationZ(angle: number): Matrix {
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    return new Matrix(new Vector(cos, sin, 0), new Vector(-sin, cos, 0), new Vector(0, 0, 1));
  }

  /** How many times longer the longest axis becomes. */
  get scale(): number {
    return Math.max(this.xAxis.length, this.yAxis.length, this.zAxis.length);
  }

  /** The matrix that does `first`, and then this. */
  times(first: Matrix): Matrix {
    return new Matrix(
      this.direction(first.xAxis),
      this.direction(first.yAxis),
      this.direction(first.zAxis),
      this.point(first.origin),
    );
  }

  /** Where a point goes. */
  point(point: Vector): Vector {
    return this.direction(point).plus(this.origin);
  }

  /** Where a direction goes: it is turned and scaled, but not moved. */
  direction({ x, y, z }: Vector): Vector {
    const { xAxis, yAxis, zAxis } = this;
    return new Vector(
      xAxis.x * x + yAxis.x * y + zAxis.x * z,
      xAxis.y * x + yAxis.y * y + zAxis.y * z,
      xAxis.z * x + yAxis.z * y + zAxis.z * z,
    );
  }
}
