// The collector's pauses, and what each family of the standard library costs at two sizes.
import { join } from "node:path";
import { printTable, rowsPrintedBy } from "./measure.ts";

const rowsOf = (name: string) => rowsPrintedBy(join(import.meta.dirname, "fixtures", "library", name));

printTable("The collector, on ARMv6", [
  ["live data", "bytes", "longest pause, in instructions"],
  ...(await rowsOf("pauses.ts")),
]);
printTable("The standard library, on ARMv6: instructions for each item", [
  ["family", "of 1,000", "of 10,000"],
  ...(await rowsOf("families.ts")),
]);
