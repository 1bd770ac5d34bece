import { Matrix } from "./matrix.ts";
import { Vector } from "./vector.ts";

/** A perspective camera. At first it is at the origin, and looks along -z. Angles are in radians. */
export class Camera {
  position = new Vector(0, 0, 0);
  /** How far it has turned to the left. */
  heading = 0;
  /** How far it looks up. */
  pitch = 0;
  /** The angle from the top of the picture to the bottom; 60 degrees at first. */
  fieldOfView = Math.PI / 3;
  /** Whatever is nearer than this is cut off. It must be above 0, and is 0.05 at first. */
  near = 0.05;

  /** Turns to face a point. */
  lookAt(target: Vector): void {
    const { x, y, z } = target.minus(this.position);
    this.heading = Math.atan2(-x, 0 - z);
    this.pitch = Math.atan2(y, Math.sqrt(x * x + z * z));
  }

  /** Takes points in the world to where the camera sees them. */
  viewMatrix(): Matrix {
    const { x, y, z } = this.position;
    return Matrix.rotationX(-this.pitch)
      .times(Matrix.rotationY(-this.heading))
      .times(Matrix.translation(-x, -y, -z));
  }
}
