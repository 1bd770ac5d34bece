// Marking: finds every block that the program can still reach.
//
// The stack, the registers and the globals are scanned conservatively: any word that points into a block in
// use keeps it. From there on the heap is traced precisely. Blocks that are marked but not yet traced wait on
// an explicit stack. When that fills, their pages are flagged instead, and are searched for marks afterwards.
//
// Tracing goes in short steps, so that it can stop and go on later. What is left of a long array waits on the stack too,
// as three words: its start and end with their low bits set, and the stopper.
import { layout, load32, rootsEnd, rootsStart, shapeTable, store32, unlikely } from "./intrinsics.ts";
import {
  BLOCK_SIZE,
  FIRST_BLOCK,
  FRONTIER,
  NEEDS_RESCAN,
  PAGE_SHIFT,
  PAGE_SIZE,
  blockAround,
  entryAt,
  entryOfPage,
  firstPage,
  isInHeap,
  isMarkedIn,
  marks,
  oldMarks,
  pageCount,
  setMark,
  startNewMarks,
} from "./pages.ts";

declare function saveRegisters(address: number): number;
declare function stackBase(): number;
declare function traceBlocks(top: number, context: number): number;

// What `traceBlocks` is given. It loads the first nine words into its registers.
/** Falls by one for each block, and for every few fields or elements. */
const FUEL_LEFT = 0;
const LAST_GRANULE = 4;
const HEAP_START = 8;
const MARKS = 12;
const SHAPES = 16;
const BIT_PATTERN = 20;
/** A block with nothing to trace, which stands as the holder of the values. */
const HOLDER = 24;
/** The tagged values to mark first. It leaves here those of an array that was too long for its fuel. */
const VALUES_START = layout("markValuesStart");
const VALUES_END = VALUES_START + 4;
const PAGE_ENTRIES = layout("markPageEntries");
const CONTEXT_BYTES = PAGE_ENTRIES + 4;

/** In place of its owner, says that a block of bytes is no array's store. */
export const NO_VALUES = 1;

const SAVED_REGISTER_BYTES = 32;
/** How far `traceBlocks` may go before the mark stack's limit is checked again. */
const FUEL = 1024;
/** Room past that limit, for what it pushes meanwhile. */
const STACK_SLACK = 0x4_0000;
/** How much of an array is marked in a step. It is enough that arrays which wait cannot fill the stack. */
const VALUE_BYTES_A_STEP = 0x2000;
const NO_PAGE = 0x7fff_ffff;

let savedRegisters = 0;
let context = 0;
/** A block of bytes, at which `traceBlocks` stops. */
let stopper = 0;
let stackStart = 0;
let stackLimit = 0;
let top = 0;
/** No page below this one is flagged. */
let firstFlagged = NO_PAGE;
/** The fuel burnt in this collection. */
export let markingWork = 0;

/** Takes what marking needs from the start of the heap's memory, and gives the address past it. */
export function initialiseMarking(start: number, end: number): number {
  savedRegisters = start;
  context = (start + SAVED_REGISTER_BYTES) | 0;
  stopper = (context + CONTEXT_BYTES) | 0;
  store32(stopper, layout("tagBytes"));
  store32(stopper + 4, stopper); // an entry below the stack's first
  store32(context + HOLDER, stopper);
  top = stackStart = (stopper + 8) | 0;
  stackLimit = (stackStart + (((end - start) >> 9) & ~7)) | 0;
  return (stackLimit + STACK_SLACK) | 0;
}

/** Takes the blocks off the mark stack, and flags their pages. */
function overflow(): void {
  unlikely();
  firstFlagged = 0;
  const end = top;
  top = stackStart;
  for (let at = stackStart; at !== end; at = (at + 4) | 0) {
    const word = load32(at);
    if ((word & 1) !== 0 || word === stopper) put(word);
    else store32(entryAt(word) + NEEDS_RESCAN, 1);
  }
}

function put(word: number): void {
  store32(top, word);
  top = (top + 4) | 0;
}

function push(block: number): void {
  if (top >= stackLimit) overflow();
  put(block);
}

function pushValues(start: number, end: number): void {
  if (start >= end) return;
  push(start | 1);
  put(end | 1);
  put(stopper);
}

/** Gives the fuel that it burnt. */
function trace(valuesStart: number, valuesEnd: number, fuel: number): number {
  store32(context + FUEL_LEFT, fuel);
  store32(context + VALUES_START, valuesStart);
  store32(context + VALUES_END, valuesEnd);
  top = traceBlocks(top, context) | 0;
  if (top >= stackLimit) overflow();
  const burnt = (fuel - load32(context + FUEL_LEFT)) | 0;
  markingWork = (markingWork + burnt) | 0;
  return burnt;
}

function pushElements(array: number): void {
  const store = load32(array + layout("arrayStore"));
  const length = load32(array + layout("arrayLength"));
  markingWork = (markingWork + (length >> 1)) | 0;
  pushValues(store, (store + (length << 2)) | 0);
}

/** Takes a step with what is on top of the mark stack, and gives the fuel that it was worth. */
function traceTop(): number {
  const block = load32(top - 4);
  if (block === stopper) {
    top = (top - 12) | 0;
    const start = load32(top) ^ 1;
    const end = load32(top + 4) ^ 1;
    const stop = Math.min((start + VALUE_BYTES_A_STEP) | 0, end);
    pushValues(stop, end);
    return (trace(start, stop, 0) + ((stop - start) >> 3)) | 0;
  }
  if (load32(block) === layout("tagBytes")) {
    top = (top - 4) | 0;
    return 1;
  }
  const burnt = trace(0, 0, FUEL);
  pushValues(load32(context + VALUES_START), load32(context + VALUES_END));
  return burnt;
}

/**
 * Marks the block around an address, if there is one in use. A block that died earlier must stay dead, as its
 * fields may point at anything by now.
 */
function markIfInUse(address: number): void {
  const entry = entryAt(address);
  if (load32(entry + BLOCK_SIZE) === 0) return;
  const block = blockAround(address);
  if (block >= load32(entry + FRONTIER) && !isMarkedIn(oldMarks, block)) return;
  if (isMarkedIn(marks, block)) return;
  setMark(block);
  if (load32(block) !== layout("tagBytes")) return push(block);
  // An array's store. Code may hold it alone, but only the array knows which elements count.
  const owner = load32(block + layout("bytesSpare"));
  if (isInHeap(owner)) markIfInUse(owner);
  else if (owner > NO_VALUES && (load32(owner) & 7) === layout("tagTaggedArray")) pushElements(owner);
}

function markRoots(start: number, end: number): void {
  const base = firstPage;
  const size = pageCount << PAGE_SHIFT;
  for (let at = start; at < end; at = (at + 4) | 0) {
    const word = load32(at);
    if ((word - base) >>> 0 < size >>> 0) markIfInUse(word);
  }
}

/** Pushes the marked blocks of the first page that is flagged. False if none is. */
function rescanPage(): boolean {
  for (; firstFlagged < pageCount; firstFlagged = (firstFlagged + 1) | 0) {
    const entry = entryOfPage(firstFlagged);
    const size = load32(entry + BLOCK_SIZE);
    if (size === 0 || load32(entry + NEEDS_RESCAN) === 0) continue;
    store32(entry + NEEDS_RESCAN, 0);
    const first = load32(entry + FIRST_BLOCK);
    for (let block = first; block < ((first + PAGE_SIZE) | 0); block = (block + size) | 0) {
      if (isMarkedIn(marks, block)) push(block);
    }
    return true;
  }
  firstFlagged = NO_PAGE;
  return false;
}

/** Goes on marking for about this much fuel. False once all that can be reached is marked. */
export function markFor(fuel: number): boolean {
  unlikely();
  for (let left = fuel; left > 0;) {
    if (top !== stackStart) left = (left - traceTop()) | 0;
    else if (!rescanPage()) return false;
  }
  return true;
}

export function markAll(): void {
  while (markFor(0x10_0000));
}

/** Marks a block that is in use and all that it leads to. False if it was marked already. */
export function markFrom(block: number): boolean {
  if (isMarkedIn(marks, block)) return false;
  setMark(block);
  push(block);
  markAll();
  return true;
}

/** Marks what the roots point to. From then on, marking reads only the heap. */
export function startMarking(): void {
  unlikely();
  markingWork = 0;
  startNewMarks(savedRegisters);
  store32(context + LAST_GRANULE, ((firstPage + (pageCount << PAGE_SHIFT)) >>> 3) - 1);
  store32(context + HEAP_START, firstPage);
  store32(context + MARKS, marks);
  store32(context + SHAPES, shapeTable());
  store32(context + BIT_PATTERN, 0x8080_8080);
  store32(context + PAGE_ENTRIES, entryOfPage(0));
  markRoots(saveRegisters(savedRegisters), stackBase());
  markRoots(savedRegisters, context);
  markRoots(rootsStart(), rootsEnd());
}
