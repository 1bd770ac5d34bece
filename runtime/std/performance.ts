import { performanceNow } from "../events/loop.ts";

export const performance = {
  /** Milliseconds since start-up, to the microsecond. */
  now: performanceNow,
};
