// The collector's part in WeakMap and WeakSet. An entry is an ephemeron: its value is live only while its key is.
//
// A table is a block of bytes with the address of a key in each slot, which marking never follows. The values lie in
// an ordinary array, whose length is hidden during marking. All tables are on a list that does not keep them alive.
import { layout, load32, store32 } from "./intrinsics.ts";
import { markFrom } from "./mark.ts";
import { entryAt, isInHeap, isMarkedIn, isNewPage, marks } from "./pages.ts";

// The words of a table, from the start of its block.
const NEXT_TABLE = 8;
/** The address of the array, which has an element for each slot. */
const VALUES = 12;
export const SLOT_COUNT = 16;
export const SLOTS = 20;

// What a slot holds in place of a key.
export const EMPTY = 0;
export const DELETED = 1;

/** It stays 0 in a program with no weak collection, which so carries none of this. */
let firstTable = 0;

/** Tells the collector of a table whose slots have been filled in. */
export function registerTable(table: number, values: number): void {
  store32(table + NEXT_TABLE, firstTable);
  store32(table + VALUES, values);
  firstTable = table;
}

const holdsObjects = (array: number): boolean => (load32(array) & 7) === layout("tagTaggedArray");
const slotsEnd = (table: number): number => (table + SLOTS + (load32(table + SLOT_COUNT) << 2)) | 0;

/** The address of the value for a slot, if the table's array holds tagged values. */
function valueFor(table: number, slot: number): number {
  return (load32(load32(table + VALUES) + layout("arrayStore")) + slot - table - SLOTS) | 0;
}

export function hideWeakValues(): void {
  for (let table = firstTable; table !== 0; table = load32(table + NEXT_TABLE))
    store32(load32(table + VALUES) + layout("arrayLength"), 0);
}

export function showWeakValues(): void {
  for (let table = firstTable; table !== 0; table = load32(table + NEXT_TABLE))
    store32(load32(table + VALUES) + layout("arrayLength"), load32(table + SLOT_COUNT));
}

/** Marks the values of live keys, and says whether that reached anything new. */
function markLiveValues(table: number): boolean {
  let hasGrown = markFrom(load32(table + VALUES));
  if (!holdsObjects(load32(table + VALUES))) return hasGrown;
  for (let slot = (table + SLOTS) | 0; slot !== slotsEnd(table); slot = (slot + 4) | 0) {
    const isLive = load32(slot) > DELETED && isMarkedIn(marks, load32(slot));
    const value = load32(valueFor(table, slot));
    if (isLive && (value & 7) === 0 && markFrom(value)) hasGrown = true;
  }
  return hasGrown;
}

export function markWeakValues(): void {
  // A value may be the key of another entry, or lead to another table.
  for (let hasGrown = firstTable !== 0; hasGrown;) {
    hasGrown = false;
    for (let table = firstTable; table !== 0; table = load32(table + NEXT_TABLE))
      if (isMarkedIn(marks, table) && markLiveValues(table)) hasGrown = true;
  }
}

const survives = (block: number): boolean =>
  isMarkedIn(marks, block) || (isInHeap(block) && isNewPage(entryAt(block)));

function dropDeadKeys(table: number): void {
  for (let slot = (table + SLOTS) | 0; slot !== slotsEnd(table); slot = (slot + 4) | 0) {
    if (load32(slot) <= DELETED || survives(load32(slot))) continue;
    store32(slot, DELETED);
    if (holdsObjects(load32(table + VALUES))) store32(valueFor(table, slot), 0);
  }
}

/** Once marking is over. It also forgets the tables that have died, and shows the others' values again. */
export function dropDeadEntries(): void {
  let table = firstTable;
  for (firstTable = 0; table !== 0;) {
    const next = load32(table + NEXT_TABLE);
    if (survives(table)) {
      dropDeadKeys(table);
      store32(table + NEXT_TABLE, firstTable);
      firstTable = table;
    }
    table = next;
  }
  showWeakValues();
}
