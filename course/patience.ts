import { availableParallelism, loadavg } from "node:os";

/** How many times longer than usual to wait. A busy machine is not the student's fault, and must not cost marks. */
export function patience(): number {
  return Math.max(1, loadavg()[0] / availableParallelism());
}
