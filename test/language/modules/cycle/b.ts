import { hoistedInA } from "./a.ts";

console.log("b runs first");
export const fromB = hoistedInA();
