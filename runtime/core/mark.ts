// Marking: finds every block that the program can still reach.
//
// The stack, the registers and the globals are scanned conservatively: any word that points into a block in
// use keeps it. From there on the heap is traced precisely. Blocks that are marked but not yet traced wait on
// an explicit stack. When that fills, their pages are flagged instead, and are searched for marks afterwards.
import {
  layout,
  load32,
  load8,
  rootsEnd,
  rootsStart,
  shapeTable,
  store32,
  store8,
  unlikely,
} from "./intrinsics.ts";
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
  startNewMarks,
} from "./pages.ts";

declare function saveRegisters(address: number): number;
declare function stackBase(): number;
declare function traceObjects(top: number, context: number): number;

const SAVED_REGISTER_BYTES = 32;
const CONTEXT_BYTES = 20;
/** How many pairs of fields `traceObjects` may go through before the mark stack's limit is checked again. */
const FUEL = 4096;
/** Room past that limit, for what those fields and the rest of the last object push. */
const STACK_SLACK = 0x4_0000;

let savedRegisters = 0;
let context = 0;
let markStack = 0;
/** These two count bytes. */
let stackLimit = 0;
let stackUsed = 0;
let overflowed = false;
/** The blocks traced in this collection, and an eighth of the elements. */
let work = 0;

/** Takes what marking needs from the start of the heap's memory, and gives the address past it. */
export function initialiseMarking(start: number, end: number): number {
  savedRegisters = start;
  context = (start + SAVED_REGISTER_BYTES) | 0;
  // Below the stack's first entry lies one for a block that is no object, at which `traceObjects` stops.
  const stopper = (context + CONTEXT_BYTES + 4) | 0;
  store32(stopper, layout("tagBytes"));
  store32(stopper + 4, stopper);
  markStack = (stopper + 8) | 0;
  stackLimit = ((end - start) >> 9) & ~7;
  return (markStack + stackLimit + STACK_SLACK) | 0;
}

/** Sets the mark of the block at this offset into the heap, and says whether it was clear. */
function setMark(bitmap: number, offset: number): boolean {
  const address = (bitmap + (offset >>> 6)) | 0;
  const bit = 1 << ((offset >>> 3) & 7);
  const byte = load8(address);
  if ((byte & bit) !== 0) return false;
  store8(address, byte | bit);
  return true;
}

/** Empties the mark stack into flags on the pages of its blocks. */
function overflow(): void {
  unlikely();
  overflowed = true;
  for (let at = 0; at < stackUsed; at = (at + 4) | 0) {
    store32(entryAt(load32(markStack + at)) + NEEDS_RESCAN, 1);
  }
  stackUsed = 0;
}

function push(block: number): void {
  if (stackUsed >= stackLimit) overflow();
  store32(markStack + stackUsed, block);
  stackUsed = (stackUsed + 4) | 0;
}

/** Marks what some tagged values point to. There must be room to push them all. */
function markValues(start: number, end: number): void {
  const base = firstPage;
  const size = pageCount << PAGE_SHIFT;
  const bitmap = marks;
  let top = (markStack + stackUsed) | 0;
  for (let at = start; at !== end; at = (at + 4) | 0) {
    const value = load32(at);
    const offset = (value - base) | 0;
    if (offset >>> 0 < size >>> 0 && (value & 1) === 0 && setMark(bitmap, offset)) {
      store32(top, value);
      top = (top + 4) | 0;
    }
  }
  stackUsed = (top - markStack) | 0;
}

function markElements(array: number): void {
  const length = load32(array + layout("arrayLength"));
  let start = load32(array + layout("arrayStore"));
  const end = (start + (length << 2)) | 0;
  work = (work + (length >> 3)) | 0;
  while (start !== end) {
    const stop = Math.min(end, (start + (STACK_SLACK >> 1)) | 0);
    markValues(start, stop);
    if (stackUsed >= stackLimit) overflow();
    start = stop;
  }
}

/** Marks the block around an address. It holds only text or elements, so there is nothing in it to trace. */
function markAround(address: number): void {
  if (isInHeap(address)) setMark(marks, (blockAround(address) - firstPage) | 0);
}

function traceArray(array: number, header: number): void {
  const store = load32(array + layout("arrayStore"));
  const inOwnBlock = store === ((array + layout("arraySize")) | 0);
  // A store with no room left may point just past its block.
  if (!inOwnBlock && load32(array + layout("arrayCapacity")) !== 0) markAround(store);
  const presence = load32(array + layout("arrayPresence"));
  if (presence !== 0) markAround(presence);
  if ((header & 7) === layout("tagTaggedArray")) markElements(array);
}

/** Traces the blocks on the mark stack until it is empty. */
function drain(): void {
  while (stackUsed !== 0) {
    const block = load32(markStack + stackUsed - 4);
    const header = load32(block);
    if ((header & 7) <= layout("tagFunction")) {
      store32(context, FUEL);
      stackUsed = (traceObjects(markStack + stackUsed, context) - markStack) | 0;
      work = (work + FUEL - load32(context)) | 0;
      if (stackUsed >= stackLimit) overflow();
      continue;
    }
    stackUsed = (stackUsed - 4) | 0;
    work = (work + 1) | 0;
    if (header === layout("tagString")) {
      const units = load32(block + layout("stringUnits"));
      if (units !== ((block + layout("stringSize")) | 0)) markAround(units);
    } else if ((header & 7) <= layout("tagTaggedArray")) {
      traceArray(block, header);
    }
  }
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
  if (!setMark(marks, (block - firstPage) | 0)) return;
  if (load32(block) !== layout("tagBytes")) return push(block);
  // An array's store. Code may hold it alone, but only the array knows which elements count.
  const owner = load32(block + layout("bytesSpare"));
  if (isInHeap(owner)) markIfInUse(owner);
  else if (owner !== 0 && (load32(owner) & 7) === layout("tagTaggedArray")) markElements(owner);
}

function markRoots(start: number, end: number): void {
  const base = firstPage;
  const size = pageCount << PAGE_SHIFT;
  for (let at = start; at < end; at = (at + 4) | 0) {
    const word = load32(at);
    if ((word - base) >>> 0 < size >>> 0) markIfInUse(word);
  }
}

function rescanFlaggedPages(): void {
  overflowed = false;
  for (let page = 0; page < pageCount; page++) {
    const entry = entryOfPage(page);
    const size = load32(entry + BLOCK_SIZE);
    if (size === 0 || load32(entry + NEEDS_RESCAN) === 0) continue;
    store32(entry + NEEDS_RESCAN, 0);
    const first = load32(entry + FIRST_BLOCK);
    for (let block = first; block < ((first + PAGE_SIZE) | 0); block = (block + size) | 0) {
      if (isMarkedIn(marks, block)) push(block);
    }
    drain();
  }
}

/** Marks all that can be reached, and gives a measure of the work that took. */
export function markLiveBlocks(): number {
  unlikely();
  work = 0;
  startNewMarks();
  store32(context + 4, firstPage);
  store32(context + 8, pageCount << (PAGE_SHIFT - 3));
  store32(context + 12, marks - (firstPage >>> 6));
  store32(context + 16, shapeTable());
  markRoots(saveRegisters(savedRegisters), stackBase());
  markRoots(savedRegisters, context);
  markRoots(rootsStart(), rootsEnd());
  drain();
  while (overflowed) rescanFlaggedPages();
  return work;
}
