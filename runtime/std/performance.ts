import { performanceNow } from "../events/clock.ts";

export const performance = {
  /** Milliseconds since start-up, to the microsecond. */
  now: performanceNow,
};
