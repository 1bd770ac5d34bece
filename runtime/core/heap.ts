// The allocator. Blocks never move. A small one comes from a run of its size, and a large one has pages to itself.
import { countAllocated, isBudgetSpent, spend } from "./budget.ts";
import { initialiseCharacters } from "./characters.ts";
import { collectNow, collectSoon, initialiseCollector } from "./collector.ts";
import {
  allocateBlock,
  allocationRuns,
  buildOption,
  keepAlive,
  layout,
  load32,
  store32,
  stringAt,
  unlikely,
} from "./intrinsics.ts";
import { initialiseMarking } from "./mark.ts";
import {
  BLOCK_SIZE,
  MARK_BYTES_PER_PAGE,
  MAX_SMALL_SIZE,
  PAGE_SHIFT,
  PAGE_SIZE,
  entryOfPage,
  initialisePages,
  marksOfPage,
  pageCount,
  takePages,
} from "./pages.ts";
import { panic } from "./panic.ts";
import { classOf, hasRoom, initialiseRuns, refill, roundedSize, runOf, takeFromRun } from "./runs.ts";

export { NO_VALUES } from "./mark.ts";
export { roundedSize };

/** Gives the heap all memory between two addresses. It need not be cleared. */
export function initialiseHeap(start: number, end: number): void {
  initialiseCollector();
  const pastCharacters = initialiseCharacters(initialiseRuns((start + 7) & ~7));
  initialisePages(initialiseMarking(pastCharacters, end | 0), end | 0);
}

/** A block from a new run or from new pages, or 0 if memory is full. */
function findRoom(size: number): number {
  if (size > MAX_SMALL_SIZE) {
    spend(size);
    countAllocated();
    return takePages(size >> PAGE_SHIFT, size);
  }
  return refill(size) ? takeFromRun(runOf(size), size) : 0;
}

function allocateSlowly(size: number): number {
  let mustCollect = buildOption("collectAlways");
  if (isBudgetSpent()) collectSoon();
  for (;;) {
    if (mustCollect) collectNow();
    const block = findRoom(size);
    if (block !== 0) return block;
    if (mustCollect) outOfMemory();
    mustCollect = true;
  }
}

export function outOfMemory(): never {
  unlikely();
  panic("out of memory");
}

function allocateFrom(run: number, size: number): number {
  return hasRoom(run) ? takeFromRun(run, size) : allocateSlowly(size);
}

/** A block with nothing in it yet. `size` is a multiple of 8. */
export function allocate(size: number): number {
  if (size >>> 0 <= layout("maxInlineSize")) return allocateFrom((allocationRuns() + size) | 0, size | 0);
  if (size >>> 0 > 0x4000_0000) outOfMemory();
  const rounded = roundedSize(size | 0);
  return rounded <= MAX_SMALL_SIZE ? allocateFrom(classOf(rounded), rounded) : allocateSlowly(rounded);
}

/**
 * A block of `size` bytes in all, of which the collector reads none. It is typed as a string, since a field or
 * a variable that holds one then keeps it alive. `owner` is the array whose store it will be, or 0, or `NO_VALUES`
 * if it will never be one.
 */
export function allocateBytes(size: number, owner: number): string {
  const block = allocateBlock(layout("tagBytes"), (size + 7) & ~7);
  store32(block + layout("bytesSpare"), owner);
  return stringAt(block);
}

/** Collects now, and gives the number of bytes that are still in use. */
export function collectGarbage(): number {
  unlikely();
  collectNow();
  let total = 0;
  for (let page = 0; page < pageCount; page++) {
    const size = load32(entryOfPage(page) + BLOCK_SIZE);
    for (let at = 0; size !== 0 && at < MARK_BYTES_PER_PAGE; at += 4) {
      for (let bits = load32(marksOfPage(page) + at); bits !== 0; bits &= bits - 1) total += size;
    }
  }
  // Compiled code shows its references to the collector only around calls that allocate.
  keepAlive(allocateBytes(8, 0));
  return total;
}

/** How many bytes the heap spans at present, free parts included. */
export function heapSize(): number {
  unlikely();
  keepAlive(allocateBytes(8, 0));
  return pageCount * PAGE_SIZE;
}
