// The heap's pages, and the tables that describe them.
//
// A page holds small blocks of one size, or a part of one large block. Outside the pages lie a table with an
// entry for each, and two bitmaps with a bit for every 8 bytes of memory: the marks of the last collection, and
// room for those of the next. Below each bitmap, going down, is a byte for every page of memory, which is set with any
// of its marks. Nothing above the highest page in use is initialised.
import { fill32 } from "./bytes.ts";
import { layout, load32, load8, multiplyHigh, store32, store8 } from "./intrinsics.ts";

export const PAGE_SHIFT = layout("pageShift");
export const PAGE_SIZE = 1 << PAGE_SHIFT;
export const MARK_BYTES_PER_PAGE = PAGE_SIZE >> 6;
/** Larger blocks get whole pages to themselves. */
export const MAX_SMALL_SIZE = 8192;

// A page's entry.
const ENTRY_SIZE = 1 << layout("pageEntryShift");
/** The size of its blocks, or 0 if it is free. */
export const BLOCK_SIZE = 0;
/** Its first block, which lies in an earlier page if this one continues a large block. */
export const FIRST_BLOCK = 4;
/** 2^32 / BLOCK_SIZE rounded up, or 0 for a large block. */
const RECIPROCAL = 8;
/** How far it has been swept. Blocks below are in use; those from here on only if they are marked. */
export const FRONTIER = 12;
/** The entry of the next page of its size that waits to be swept, or 0. */
export const NEXT_UNSWEPT = 16;
/** Set if some of its marked blocks fell off a full mark stack. */
export const NEEDS_RESCAN = 20;
/** The address past its last small block. */
export const BLOCKS_END = 24;
/** How many markings had begun when it was taken. */
const TAKEN_AFTER = 28;

/** Searches for up to this many free pages each resume where the last one stopped. */
const CURSOR_COUNT = 32;

export let firstPage = 0;
/** One more than the index of the highest page in use. */
export let pageCount = 0;
export let marks = 0;
export let oldMarks = 0;
let pageLimit = 0;
let lentPages = 0;
let markings = 0;
let entries = 0;
let cursors = 0;

/** Divides the memory between two addresses, the first aligned to 8, into tables and pages. */
export function initialisePages(start: number, end: number): void {
  cursors = start;
  entries = (start + CURSOR_COUNT * 4) | 0;
  const most = (end - start) >> PAGE_SHIFT;
  const pageBytes = ((end >>> PAGE_SHIFT) + 32) & -32;
  marks = (entries + Math.imul(most, ENTRY_SIZE) + pageBytes) | 0;
  const bitmapSize = (end >>> 8) << 2;
  oldMarks = (marks + bitmapSize + pageBytes) | 0;
  firstPage = (oldMarks + bitmapSize + PAGE_SIZE - 1) & -PAGE_SIZE;
  pageLimit = (end - firstPage) >> PAGE_SHIFT;
  trimPages();
}

export function entryOfPage(page: number): number {
  return (entries + (page << layout("pageEntryShift"))) | 0;
}

export function entryAt(address: number): number {
  return entryOfPage((address - firstPage) >> PAGE_SHIFT);
}

export function isInHeap(address: number): boolean {
  return (address - firstPage) >>> 0 < (pageCount << PAGE_SHIFT) >>> 0;
}

/** The block around an address, which must lie in a page that is in use. */
export function blockAround(address: number): number {
  const entry = entryAt(address);
  const first = load32(entry + FIRST_BLOCK);
  const index = multiplyHigh(address - first, load32(entry + RECIPROCAL));
  return (first + Math.imul(index, load32(entry + BLOCK_SIZE))) | 0;
}

/** The size that a block really has, which may be more than was asked for. */
export function sizeOfBlock(block: number): number {
  return load32(entryAt(block) + BLOCK_SIZE);
}

export function isMarkedIn(bitmap: number, block: number): boolean {
  return ((load8(bitmap + (block >>> 6)) >> ((block >> 3) & 7)) & 1) !== 0;
}

/** Whether a page was taken since the last marking began, which therefore knows nothing of it. */
export function isNewPage(entry: number): boolean {
  return load32(entry + TAKEN_AFTER) === markings;
}

export function setMark(block: number): void {
  store8(marks + (block >>> 6), load8(marks + (block >>> 6)) | (1 << ((block >> 3) & 7)));
  store8(marks - (block >>> PAGE_SHIFT), 1);
}

/** Whether any block that starts in the same page as this address is marked. */
export function hasMarks(address: number): boolean {
  return load8(marks - (address >>> PAGE_SHIFT)) !== 0;
}

export function marksOfPage(page: number): number {
  return (marks + (firstPage >>> 6) + (page << 8)) | 0;
}

/** Keeps the marks as `oldMarks`, and starts again with only those of the blocks below `staticEnd`, which never die. */
export function startNewMarks(staticEnd: number): void {
  markings = (markings + 1) | 0;
  const spare = oldMarks;
  oldMarks = marks;
  marks = spare;
  fill32(marks, (staticEnd >>> 8) + 1, -1);
  fill32(marksOfPage(0), pageCount << 6, 0);
  const words = (((firstPage >>> PAGE_SHIFT) + pageCount) >> 2) + 1;
  fill32((marks - (words << 2)) | 0, words, 0);
}

/** After pages have been freed: the next searches start from the bottom. */
export function trimPages(): void {
  while (pageCount > 0 && load32(entryOfPage(pageCount - 1) + BLOCK_SIZE) === 0)
    pageCount = (pageCount - 1) | 0;
  fill32(cursors, CURSOR_COUNT, 0);
}

/** Keeps the heap out of the last `size` bytes of its memory. Gives their address, or 0 if it is there already. */
export function lendTopPages(size: number): number {
  const count = (size + PAGE_SIZE - 1) >> PAGE_SHIFT;
  if (count > ((pageLimit - pageCount) | 0)) return 0;
  lentPages = count;
  return (firstPage + ((pageLimit - count) << PAGE_SHIFT)) | 0;
}

export function reclaimTopPages(): void {
  lentPages = 0;
}

/** The lowest run of free pages of this length, which keeps the top of the heap clear for large blocks. */
function findFreePages(count: number): number {
  const cursor = (cursors + ((Math.min(count, CURSOR_COUNT) - 1) << 2)) | 0;
  let start = load32(cursor);
  for (let page = start; page < pageCount && ((page - start) | 0) < count; page++) {
    if (load32(entryOfPage(page) + BLOCK_SIZE) !== 0) start = (page + 1) | 0;
  }
  if (count <= CURSOR_COUNT) store32(cursor, start);
  return start;
}

/** Takes pages for blocks of one size. Gives their address, or 0 if there is no room. */
export function takePages(count: number, blockSize: number): number {
  const start = findFreePages(count);
  const end = (start + count) | 0;
  if (end > ((pageLimit - lentPages) | 0)) return 0;
  if (end > pageCount) {
    fill32(marksOfPage(pageCount), (end - pageCount) << 6, 0);
    pageCount = end;
  }
  const address = (firstPage + (start << PAGE_SHIFT)) | 0;
  const reciprocal = blockSize > MAX_SMALL_SIZE ? 0 : (0x1_0000_0000 / blockSize + 1) | 0;
  for (let page = start; page < end; page++) {
    const entry = entryOfPage(page);
    store32(entry + BLOCK_SIZE, blockSize);
    store32(entry + FIRST_BLOCK, address);
    store32(entry + RECIPROCAL, reciprocal);
    store32(entry + FRONTIER, address + blockSize);
    store32(entry + NEEDS_RESCAN, 0);
    store32(entry + TAKEN_AFTER, markings);
  }
  return address;
}
