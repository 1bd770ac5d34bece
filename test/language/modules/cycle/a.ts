import { fromB } from "./b.ts";

console.log("a runs, and sees", fromB);
export function hoistedInA(): string {
  return "hoisted";
}
export const describeA = () => `a with ${fromB}`;
