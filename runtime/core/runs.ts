// Size classes, and the sweeping that finds their free blocks.
//
// Each size of small block has a run of free blocks, from which it allocates by bumping a pointer. Once marking is
// over, the pages that hold nothing are freed. The others are swept later, a run at a time, as the program asks for room.
import { countAllocated, spend } from "./budget.ts";
import { fill32 } from "./bytes.ts";
import { allocationRuns, buildOption, layout, load32, store32, unlikely } from "./intrinsics.ts";
import {
  BLOCKS_END,
  BLOCK_SIZE,
  FIRST_BLOCK,
  FRONTIER,
  MAX_SMALL_SIZE,
  NEXT_UNSWEPT,
  PAGE_SIZE,
  entryAt,
  entryOfPage,
  hasMarks,
  isMarkedIn,
  isNewPage,
  marks,
  takePages,
} from "./pages.ts";

// A size class. Those that compiled code allocates from have their run in its table instead.
const CLASS_COUNT = 41;
const CLASS_SIZE = 16;
const RUN_NEXT = 0;
const RUN_END = 4;
/** The entry of the page that its run lies in, or 0. */
const CURRENT_PAGE = 8;
const FIRST_UNSWEPT = 12;

let classes = 0;

/** Puts the size classes at an address that is aligned to 8, and gives the address past them. */
export function initialiseRuns(start: number): number {
  classes = start;
  fill32(classes, (CLASS_COUNT * CLASS_SIZE) >> 2, 0);
  return (classes + CLASS_COUNT * CLASS_SIZE) | 0;
}

/** Above 128 bytes there are four sizes to each doubling, this many bits apart. */
function stepShift(size: number): number {
  return (29 - Math.clz32(size - 1)) | 0;
}

/** The size of the block that serves a request, which is a multiple of 8. */
export function roundedSize(size: number): number {
  if (size <= layout("maxInlineSize")) return size;
  const step = size > MAX_SMALL_SIZE ? PAGE_SIZE : 1 << stepShift(size);
  return (size + step - 1) & -step;
}

export function classOf(size: number): number {
  if (size <= layout("maxInlineSize")) return (classes + (size << 1)) | 0;
  const shift = stepShift(size);
  return (classes + (((shift << 2) + ((size - 1) >> shift) - 7) << 4)) | 0;
}

export function runOf(size: number): number {
  return size <= layout("maxInlineSize") ? (allocationRuns() + size) | 0 : classOf(size);
}

/** Gives up every run, and records how far into it allocation had got. */
export function retireRuns(): void {
  for (let i = 1; i < CLASS_COUNT; i++) {
    const sizeClass = (classes + i * CLASS_SIZE) | 0;
    const entry = load32(sizeClass + CURRENT_PAGE);
    if (entry !== 0) {
      const run = runOf(load32(entry + BLOCK_SIZE));
      store32(entry + FRONTIER, Math.min(load32(run + RUN_NEXT), load32(run + RUN_END)));
      store32(run + RUN_NEXT, 0);
      store32(run + RUN_END, 0);
    }
    store32(sizeClass + CURRENT_PAGE, 0);
    store32(sizeClass + FIRST_UNSWEPT, 0);
  }
}

/** After marking: frees a page with nothing live, or else queues it for sweeping. Says whether it is still in use. */
export function sortPage(page: number): boolean {
  const entry = entryOfPage(page);
  const size = load32(entry + BLOCK_SIZE);
  if (size === 0) return false;
  if (isNewPage(entry)) return true;
  const first = load32(entry + FIRST_BLOCK);
  if (!hasMarks(first)) {
    store32(entry + BLOCK_SIZE, 0);
    return false;
  }
  if (size > MAX_SMALL_SIZE) return true;
  const sizeClass = classOf(size);
  store32(entry + FRONTIER, first);
  store32(entry + NEXT_UNSWEPT, load32(sizeClass + FIRST_UNSWEPT));
  store32(sizeClass + FIRST_UNSWEPT, entry);
  return true;
}

/** The first marked block from `address` on, or `end` if that comes first. Both are in one page. */
function nextMarked(address: number, end: number): number {
  let word = (marks + ((address >>> 8) << 2)) | 0;
  let bits = load32(word) & (-1 << (address >>> 3));
  let covered = address & ~255;
  while (bits === 0) {
    covered = (covered + 256) | 0;
    if (covered >= end) return end;
    word = (word + 4) | 0;
    bits = load32(word);
  }
  return (covered + ((31 - Math.clz32(bits & -bits)) << 3)) | 0;
}

/** Makes the free blocks between two addresses in a page the run of their size. */
function startRun(entry: number, size: number, start: number, end: number): void {
  // A run of one block brings every allocation back here.
  const stop = buildOption("collectAlways") ? (start + size) | 0 : end;
  const run = runOf(size);
  store32(run + RUN_NEXT, start);
  store32(run + RUN_END, stop);
  store32(entry + FRONTIER, stop);
  spend((stop - start) | 0);
}

/** Sweeps a page as far as its next free blocks, and makes them the run. False if it has no more. */
function sweepToRun(entry: number, size: number): boolean {
  const end = load32(entry + BLOCKS_END);
  let start = load32(entry + FRONTIER);
  while (start < end && isMarkedIn(marks, start)) start = (start + size) | 0;
  store32(entry + FRONTIER, start);
  if (start >= end) return false;
  startRun(entry, size, start, nextMarked(start, end));
  return true;
}

function startNewPage(sizeClass: number, size: number): boolean {
  unlikely();
  const page = takePages(1, size);
  if (page === 0) return false;
  const entry = entryAt(page);
  const end = (page + Math.imul((PAGE_SIZE / size) | 0, size)) | 0;
  store32(entry + BLOCKS_END, end);
  store32(sizeClass + CURRENT_PAGE, entry);
  startRun(entry, size, page, end);
  countAllocated();
  return true;
}

/** Finds a size its next run. False if memory is full. */
export function refill(size: number): boolean {
  const sizeClass = classOf(size);
  let entry = load32(sizeClass + CURRENT_PAGE);
  while (entry === 0 || !sweepToRun(entry, size)) {
    entry = load32(sizeClass + FIRST_UNSWEPT);
    store32(sizeClass + CURRENT_PAGE, entry);
    if (entry === 0) return startNewPage(sizeClass, size);
    store32(sizeClass + FIRST_UNSWEPT, load32(entry + NEXT_UNSWEPT));
  }
  return true;
}

export function takeFromRun(run: number, size: number): number {
  const block = load32(run + RUN_NEXT);
  store32(run + RUN_NEXT, block + size);
  return block;
}

export function hasRoom(run: number): boolean {
  return load32(run + RUN_NEXT) < load32(run + RUN_END);
}
