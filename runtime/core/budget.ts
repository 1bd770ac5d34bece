// How much the program may allocate before the collector next has a turn.
import { STATUS_ALLOCATED } from "../board/status-layout.ts";
import { writeStatus } from "../board/status.ts";

let budget = 0;
/** All the budgets so far, in kilobytes. */
let granted = 0;

/** Replaces what is left of the budget. */
export function grant(bytes: number): void {
  granted = (granted - (budget >> 10) + (bytes >> 10)) | 0;
  budget = bytes;
}

export function spend(bytes: number): void {
  budget = (budget - bytes) | 0;
}

export function isBudgetSpent(): boolean {
  return budget <= 0;
}

export function countAllocated(): void {
  writeStatus(STATUS_ALLOCATED, (granted - (budget >> 10)) | 0);
}
