// The course of a collection: marking, and then sorting the pages into free ones and those to sweep.
//
// A collection begins in an allocation. If it is short, or the program never waits, it also ends there. Otherwise it
// takes a snapshot of the heap, and marks that in the program's spare time. What was garbage in the snapshot is garbage
// still, and what is allocated meanwhile goes in new pages, which are kept.
import {
  dropSnapshot,
  enterSnapshot,
  includeInSnapshot,
  leaveSnapshot,
  planSnapshot,
  snapshotSize,
  takeSnapshot,
} from "../board/snapshot.ts";
import { STATUS_COLLECTIONS } from "../board/status-layout.ts";
import { writeStatus } from "../board/status.ts";
import { countAllocated, grant } from "./budget.ts";
import { layout, load32, unlikely } from "./intrinsics.ts";
import { markAll, markFor, markingWork, NO_VALUES, startMarking } from "./mark.ts";
import {
  BLOCK_SIZE,
  FIRST_BLOCK,
  MAX_SMALL_SIZE,
  PAGE_SHIFT,
  PAGE_SIZE,
  entryOfPage,
  firstPage,
  lendTopPages,
  pageCount,
  reclaimTopPages,
  trimPages,
} from "./pages.ts";
import { retireRuns, sortPage } from "./runs.ts";
import { dropDeadEntries, hideWeakValues, markWeakValues, showWeakValues } from "./weak-tables.ts";

/** The least that a program may allocate between two collections. */
const MIN_BUDGET = 0x80_0000;
/** Marking that ends within this much fuel is not worth a snapshot. */
const SHORT_MARKING = 4096;
/** What is done at a time while the program waits. Each takes about a quarter of a millisecond on a Pi 1. */
const FUEL_A_STEP = 1024;
const PAGES_A_STEP = 128;

let lastBudget = MIN_BUDGET;
let collections = 0;
/** Whether the program has waited since the last collection began. A program that never waits carries no snapshot. */
let hasSpareTime = false;
let isMarkingSnapshot = false;
/** The pages below this one are still to be sorted. */
let unsorted = 0;
let pagesKept = 0;

export function initialiseCollector(): void {
  grant(MIN_BUDGET);
}

/** For an allocation that has spent the budget. */
export function collectSoon(): void {
  unlikely();
  if (isMarkingSnapshot || unsorted > 0) return finishCollection();
  const mayWait = hasSpareTime;
  beginCollection();
  if (mayWait && markFor(SHORT_MARKING) && snapshotHeap()) return grant(lastBudget);
  endCollection();
}

/** Frees all that is garbage now. */
export function collectNow(): void {
  unlikely();
  finishCollection();
  beginCollection();
  endCollection();
}

/** Takes a short step of the collection that is under way. False if there is none. Any code may call it. */
export function collectInSpareTime(): boolean {
  hasSpareTime = true;
  return takeStep();
}

function beginCollection(): void {
  hasSpareTime = false;
  retireRuns();
  hideWeakValues();
  startMarking();
}

function endCollection(): void {
  markAll();
  markWeakValues();
  startSorting();
  sortPages(unsorted);
}

function finishCollection(): void {
  while (takeStep());
}

function takeStep(): boolean {
  if (isMarkingSnapshot) markSnapshot();
  else if (unsorted > 0) sortPages(PAGES_A_STEP);
  else return false;
  return true;
}

/** Whether marking may read more of a page than a header. A frame's pictures are too large to copy for nothing. */
function mayHoldValues(entry: number): boolean {
  const size = load32(entry + BLOCK_SIZE);
  if (size <= MAX_SMALL_SIZE) return size !== 0;
  const block = load32(entry + FIRST_BLOCK);
  return load32(block) !== layout("tagBytes") || load32(block + layout("bytesSpare")) !== NO_VALUES;
}

/** False if the heap is too large to leave room for a copy. */
function snapshotHeap(): boolean {
  const end = (firstPage + (pageCount << PAGE_SHIFT)) | 0;
  const room = lendTopPages(snapshotSize(firstPage, end));
  if (room === 0) return false;
  planSnapshot(firstPage, end, room);
  for (let page = 0; page < pageCount; page++)
    if (mayHoldValues(entryOfPage(page)))
      includeInSnapshot((firstPage + (page << PAGE_SHIFT)) | 0, PAGE_SIZE);
  takeSnapshot();
  isMarkingSnapshot = true;
  showWeakValues();
  return true;
}

function markSnapshot(): void {
  unlikely(); // inlined, a caller's access to an object could be moved into the snapshot
  enterSnapshot();
  const hasMore = markFor(FUEL_A_STEP);
  if (!hasMore) markWeakValues();
  leaveSnapshot();
  if (hasMore) return;
  isMarkingSnapshot = false;
  dropSnapshot();
  reclaimTopPages();
  startSorting();
}

function startSorting(): void {
  dropDeadEntries();
  unsorted = pageCount;
  pagesKept = 0;
}

/** It goes downwards, so that the lowest pages are swept first. After the last, the collection is over. */
function sortPages(count: number): void {
  for (const stop = Math.max((unsorted - count) | 0, 0); unsorted > stop;) {
    unsorted = (unsorted - 1) | 0;
    if (sortPage(unsorted)) pagesKept = (pagesKept + 1) | 0;
  }
  if (unsorted > 0) return;
  trimPages();
  // Allocating in proportion to a collection's cost keeps its share of the time constant.
  lastBudget = Math.max(MIN_BUDGET, ((Math.min(markingWork, 0x80_0000) << 6) + (pagesKept << 11)) | 0);
  grant(lastBudget);
  collections = (collections + 1) | 0;
  writeStatus(STATUS_COLLECTIONS, collections);
  countAllocated();
}
