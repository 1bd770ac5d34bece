import { describeA } from "./a";
import { fromB } from "./b.js";
import type { Unused } from "./never-run.ts";
import { OnlyAType } from "./never-run.ts";

const typed: Unused | OnlyAType = {};
console.log("main", describeA(), fromB, typed);
