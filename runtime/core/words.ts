// Filling and copying memory eight words to an instruction; see words.s. Addresses are word-aligned, counts
// are in words and never negative, and pitches are in bytes.

export declare function fillWords(address: number, count: number, value: number): void;

/** Copies forwards, so the two may overlap if `to` is the lower. */
export declare function copyWords(to: number, from: number, count: number): void;

/** Fills `count` words in each of one or more rows. */
export declare function fillRows(
  address: number,
  count: number,
  value: number,
  rows: number,
  pitch: number,
): void;

/** Copies `count` words in each of one or more rows. A `fromPitch` of 0 repeats one row. */
export declare function copyRows(
  to: number,
  from: number,
  count: number,
  rows: number,
  toPitch: number,
  fromPitch: number,
): void;
