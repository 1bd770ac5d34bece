// What each family of the standard library costs at two sizes.
import { join } from "node:path";
import { printTable, rowsPrintedBy } from "./measure.ts";

printTable("The standard library, on ARMv6: instructions for each item", [
  ["family", "of 1,000", "of 10,000"],
  ...(await rowsPrintedBy(join(import.meta.dirname, "fixtures/library/families.ts"))),
]);
