import { findTests, languageFolder } from "./harness.ts";
import { defineSuite } from "./suite.ts";

const tests = findTests(languageFolder);
defineSuite(tests, { ARMv6: { cpu: "armv6" } });
defineSuite(
  tests.filter(({ alone }) => !alone),
  { ARMv7: { cpu: "armv7" } },
  { mixed: true },
);
