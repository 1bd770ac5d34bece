// How values lie in memory. The runtime reads these numbers through the `layout` intrinsic, and its assembly as
// the symbols `layout.<name>`.
import { DATA_START, IMAGE_START } from "../../linker/memory-map.ts";

/**
 * A tagged value is one word: a 31-bit integer shifted left with bit 0 set, one of the four constants below,
 * or the address of a block, aligned to 8, whose first word is its header. A number that fits 31 bits is
 * never boxed, so equal small integers are equal words.
 *
 * A header is `shape number << 3 | tag`, and never 0.
 */
export const layout = {
  undefined: 0,
  null: 2,
  false: 4,
  true: 6,

  /**
   * Among untagged numbers, undefined is this int32, or the signalling NaN with these words. No arithmetic gives
   * that.
   */
  missingInt: -(2 ** 31),
  missingHigh: 0x7ff4_0000,
  missingLow: 0xd7,

  tagBits: 3,
  tagObject: 0,
  tagFunction: 1,
  /** Arrays, by what they hold: untagged bytes or words, doubles, or tagged values. */
  tagWordArray: 2,
  tagDoubleArray: 3,
  tagTaggedArray: 4,
  /** These three are whole headers: their shape number is 0. */
  tagString: 5,
  tagNumber: 6,
  tagBytes: 7,

  numberValue: 8,
  numberSize: 16,

  /** A block of bytes has a word that its owner may use, and then the bytes. */
  bytesSpare: 4,
  bytesStart: 8,

  stringLength: 4,
  /** The address of the first UTF-16 code unit: inside its own block, another string's or the image. */
  stringUnits: 8,
  /** 0, or its hash, which is negative, or the address up to which it may be extended in place. */
  stringExtra: 12,
  stringSize: 16,

  arrayLength: 4,
  /** The address of element 0: inside a block of bytes, or inside the array's own block. */
  arrayStore: 8,
  /** Elements below this index have no holes. Compiled code tests it, not the length, before an access. */
  arrayDense: 12,
  /** How many elements fit from `arrayStore` on. */
  arrayCapacity: 16,
  /** 0, or an address inside a block of bytes that says which elements past `arrayDense` are there. */
  arrayPresence: 20,
  /** An array that has named fields has them from here on, and then any elements that lie in its own block. */
  arraySize: 24,

  /** The most elements, or code units. Small enough that sums of a few lengths are int32. */
  maxLength: 2 ** 28,

  /**
   * Compiled code allocates a block of `size <= maxInlineSize` bytes, a multiple of 8, by itself: the two
   * words at `allocationRuns() + size` are the next free address and the end of a run of such blocks. When the
   * run is spent it calls the hook `allocate(size)`, as it does for larger blocks. It then writes the header
   * and every word that the collector follows, before anything else allocates.
   */
  maxInlineSize: 128,

  /** log2 of the size of a page of the heap, and of its entry in the table that `runtime/core/pages.ts` keeps. */
  pageShift: 14,
  pageEntryShift: 5,
  /** The words of the collector's context that its assembly reaches by offset. `runtime/core/mark.ts` has them all. */
  markValuesStart: 28,
  markPageEntries: 36,

  imageStart: IMAGE_START,
  bootSize: DATA_START - IMAGE_START,
} as const;

export const LAYOUT_SYMBOLS: ReadonlyMap<string, number> = new Map(
  Object.entries(layout).map(([name, value]) => [`layout.${name}`, value]),
);
