import { findTests, languageFolder } from "./harness.ts";
import { defineSuite } from "./suite.ts";

const tests = findTests(languageFolder);
defineSuite(
  tests.filter(({ alone }) => !alone),
  {
    "without narrowing": { narrow: false },
    "collecting at every allocation": { collectAlways: true },
    "with only the required passes": { only: [] },
    "compiled for size": { compact: true },
    "built for the debugger": { debug: true },
  },
  { mixed: true },
);
defineSuite(tests, { ARMv7: { cpu: "armv7" } }, { mixed: true });
