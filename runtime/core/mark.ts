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

const SAVED_REGISTER_BYTES = 32;
/** The stack is checked once for each object, so there is room past its limit for the fields of any one. */
const STACK_SLACK = 0x40000;

let savedRegisters = 0;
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
  markStack = (start + SAVED_REGISTER_BYTES) | 0;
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

/** The careful way through an array, for one that might fill the mark stack or that lies outside the heap. */
function markElements(array: number): void {
  unlikely();
  const store = load32(array + layout("arrayStore"));
  const length = load32(array + layout("arrayLength"));
  for (let i = 0; i < length; i++) {
    const value = load32(store + (i << 2));
    if ((value & 1) === 0 && isInHeap(value) && setMark(marks, (value - firstPage) | 0)) push(value);
  }
}

/** Marks the block around an address. It holds only text or elements, so there is nothing in it to trace. */
function markAround(address: number): void {
  if (isInHeap(address)) setMark(marks, (blockAround(address) - firstPage) | 0);
}

/** Traces the blocks on the mark stack until it is empty. This loop is most of a pause. */
function drain(): void {
  const base = firstPage;
  const size = pageCount << PAGE_SHIFT;
  const bitmap = marks;
  const stack = markStack;
  const limit = stackLimit;
  let used = stackUsed;
  let traced = work;
  // One unsigned comparison finds both an empty stack and a full one.
  while ((used = (used - 4) | 0) >>> 0 < limit >>> 0) {
    traced = (traced + 1) | 0;
    const block = load32(stack + used);
    const header = load32(block);
    if ((header & 6) === 0) {
      // An object or a function.
      let fields = load32(shapeTable() + ((header >>> 1) & ~3));
      for (let field = load32(fields); field !== 0; field = load32((fields = (fields + 4) | 0))) {
        const value = load32(block + field);
        const offset = (value - base) | 0;
        if (offset >>> 0 < size >>> 0 && (value & 1) === 0 && setMark(bitmap, offset)) {
          store32(stack + used, value);
          used = (used + 4) | 0;
        }
      }
    } else if (header === layout("tagString")) {
      const units = load32(block + layout("stringUnits"));
      if (units !== ((block + layout("stringSize")) | 0)) markAround(units);
    } else if ((header & 7) <= layout("tagTaggedArray")) {
      const store = load32(block + layout("arrayStore"));
      const inOwnBlock = store === ((block + layout("arraySize")) | 0);
      // A store with no room left may point just past its block.
      if (!inOwnBlock && load32(block + layout("arrayCapacity")) !== 0) markAround(store);
      const presence = load32(block + layout("arrayPresence"));
      if (presence !== 0) markAround(presence);
      if ((header & 7) !== layout("tagTaggedArray")) continue;
      const bytes = load32(block + layout("arrayLength")) << 2;
      traced = (traced + (bytes >> 5)) | 0;
      if (((used + bytes) | 0) > limit) {
        stackUsed = used;
        markElements(block);
        used = stackUsed;
        continue;
      }
      for (let at = store, end = (store + bytes) | 0; at !== end; at = (at + 4) | 0) {
        const value = load32(at);
        const offset = (value - base) | 0;
        if (offset >>> 0 < size >>> 0 && (value & 1) === 0 && setMark(bitmap, offset)) {
          store32(stack + used, value);
          used = (used + 4) | 0;
        }
      }
    }
  }
  work = traced;
  stackUsed = (used + 4) | 0;
  if (stackUsed !== 0) overflow();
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
  markRoots(saveRegisters(savedRegisters), stackBase());
  markRoots(savedRegisters, markStack);
  markRoots(rootsStart(), rootsEnd());
  drain();
  while (overflowed) rescanFlaggedPages();
  return work;
}
