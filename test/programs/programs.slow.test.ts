// Whole programs, written with no thought for the compiler. Each is built by itself, as its author would.
import { join } from "node:path";
import { findTests } from "../language/harness.ts";
import { defineSuite } from "../language/suite.ts";

const programs = findTests(join(import.meta.dirname, "samples"));
defineSuite(
  programs.map((program) => ({ ...program, alone: true })),
  { ARMv6: { cpu: "armv6" } },
);
defineSuite(programs, { "ARMv7, narrowing off": { cpu: "armv7", narrow: false } });
