// Keeps a range of memory as it was at one moment, by copy-on-write.
//
// There are two more page tables, which map the range by small pages. In the program's, the pages that the snapshot
// includes are read-only, and the first write to one has it copied. The snapshot's then maps the copy at the same
// address. The program's memory never moves, so DMA and a debugger see what they always do.
import { load32, store32 } from "../core/intrinsics.ts";
import { copyWords } from "../core/words.ts";
import {
  cleanTable,
  disableInterrupts,
  faultAddress,
  faultStatus,
  pageTableStart,
  restoreInterrupts,
  usePageTable,
} from "./cpu.ts";
import { SECTION_SHIFT } from "./mmu.ts";

const SECTION_SIZE = 1 << SECTION_SHIFT;
const TABLE_SIZE = 0x4000;
const SMALL_PAGE_SIZE = 0x1000;
/** From a distance in memory to the distance between its small pages' entries. */
const ENTRY_SHIFT = 10;

/** A section's entry that points to those of its small pages. */
const COARSE = 0x01;
/** A small page of the same kind as a cached section. */
const CACHED_PAGE = 0x5e;
const READ_ONLY = 0x200;
const DFSR_CAUSE = 0x40f;
const DFSR_PAGE_PERMISSION = 0xf;

let first = 0;
/** The program's table, and after it the snapshot's. */
let tables = 0;
let copies = 0;
let programEntries = 0;
let snapshotEntries = 0;
let isTaken = false;
let isEntered = false;

const sectionsSize = (start: number, end: number): number =>
  (((end + SECTION_SIZE - 1) & -SECTION_SIZE) - (start & -SECTION_SIZE)) | 0;

/** How many bytes a snapshot of this range needs. */
export function snapshotSize(start: number, end: number): number {
  const size = sectionsSize(start, end);
  return (2 * TABLE_SIZE + size + (size >> (ENTRY_SHIFT - 1))) | 0;
}

/** Begins a snapshot that includes none of the range as yet. `room` is aligned to 16 KB. */
export function planSnapshot(start: number, end: number, room: number): void {
  const size = sectionsSize(start, end);
  first = start & -SECTION_SIZE;
  tables = room;
  copies = (room + 2 * TABLE_SIZE) | 0;
  programEntries = (copies + size) | 0;
  snapshotEntries = (programEntries + (size >> ENTRY_SHIFT)) | 0;
  makeTable(tables, programEntries, size);
  makeTable((tables + TABLE_SIZE) | 0, snapshotEntries, size);
}

function makeTable(table: number, entries: number, size: number): void {
  copyWords(table, pageTableStart(), TABLE_SIZE >> 2);
  for (let at = 0; at < size; at = (at + SECTION_SIZE) | 0)
    store32(table + (((first + at) >> SECTION_SHIFT) << 2), (entries + (at >> ENTRY_SHIFT)) | COARSE);
  let entry = first | CACHED_PAGE;
  for (let at = 0; at < size >> ENTRY_SHIFT; at += 4, entry = (entry + SMALL_PAGE_SIZE) | 0)
    store32(entries + at, entry);
}

/** Takes whole small pages. */
export function includeInSnapshot(start: number, size: number): void {
  const entries = (programEntries + ((start - first) >> ENTRY_SHIFT)) | 0;
  for (let at = 0; at < size >> ENTRY_SHIFT; at += 4) store32(entries + at, load32(entries + at) | READ_ONLY);
}

export function takeSnapshot(): void {
  cleanTable(tables, 2 * TABLE_SIZE);
  cleanTable(programEntries, (snapshotEntries - programEntries) << 1);
  isTaken = true;
  switchTo(tables, false);
}

/** Until `leaveSnapshot`, the pages that it includes read as they did when it was taken. They must not be written. */
export function enterSnapshot(): void {
  switchTo((tables + TABLE_SIZE) | 0, true);
}

/** Says whether there was one to leave. */
export function leaveSnapshot(): boolean {
  if (!isEntered) return false;
  switchTo(tables, false);
  return true;
}

export function dropSnapshot(): void {
  if (!isTaken) return;
  switchTo(pageTableStart(), false);
  isTaken = false;
}

function switchTo(table: number, isSnapshot: boolean): void {
  const state = disableInterrupts();
  usePageTable(table);
  isEntered = isSnapshot;
  restoreInterrupts(state);
}

function setEntry(entry: number, page: number): void {
  store32(entry, page | CACHED_PAGE);
  cleanTable(entry, 4);
}

/**
 * Sees every data abort first. True if that was a write to a page of the snapshot, which can now be tried again.
 * @native
 * @interrupt
 */
export function copyOnWrite(): boolean {
  if (!isTaken || (faultStatus() & DFSR_CAUSE) !== DFSR_PAGE_PERMISSION) return false;
  const page = faultAddress() & -SMALL_PAGE_SIZE;
  const offset = (page - first) | 0;
  copyWords((copies + offset) | 0, page, SMALL_PAGE_SIZE >> 2);
  setEntry((snapshotEntries + (offset >> ENTRY_SHIFT)) | 0, (copies + offset) | 0);
  setEntry((programEntries + (offset >> ENTRY_SHIFT)) | 0, page);
  usePageTable(tables);
  return true;
}
