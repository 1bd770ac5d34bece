// How the entries of an array or an object are set out in lines, by the rules that Node follows.
export const LINE_WIDTH = 80;
const MAX_COLUMNS = 12;

export interface Listing {
  /** What comes before the entries, up to and including the opening bracket. */
  readonly opening: string;
  readonly closing: string;
  readonly entries: string[];
  /** How many of the entries are elements that may be set in columns. */
  readonly elements: number;
  readonly isNumeric: boolean;
}

/** Sets short elements in columns, about 2.5 times as many rows as characters across, and gives the rows. */
function inColumns(listing: Listing, indent: number): string[] {
  const { entries, elements } = listing;
  let total = 0;
  let widest = 0;
  for (let i = 0; i < elements; i++) {
    total += entries[i].length + 2;
    widest = Math.max(widest, entries[i].length);
  }
  const cell = widest + 2;
  if (cell * 3 + indent >= LINE_WIDTH || (total / cell <= 5 && widest > 6)) return entries;
  const typical = Math.max(cell - 3 - Math.sqrt(cell - total / entries.length), 1);
  const square = Math.round(Math.sqrt(2.5 * typical * elements) / typical);
  const columns = Math.min(square, Math.floor((LINE_WIDTH - indent) / cell), MAX_COLUMNS) | 0;
  if (columns <= 1) return entries;

  const widths: number[] = [];
  for (let i = 0; i < elements; i++) {
    if (i < columns) widths.push(0);
    widths[i % columns] = Math.max(widths[i % columns], entries[i].length);
  }
  const rows: string[] = [];
  for (let start = 0; start < elements; start += columns) {
    const end = Math.min(start + columns, elements);
    let row = "";
    for (let i = start; i < end; i++) {
      const gap = " ".repeat(widths[i - start] - entries[i].length);
      if (listing.isNumeric) row += gap + entries[i] + (i + 1 < end ? ", " : "");
      else row += entries[i] + (i + 1 < end ? ", " + gap : "");
    }
    rows.push(row);
  }
  for (let i = elements; i < entries.length; i++) rows.push(entries[i]);
  return rows;
}

/** On one line if the entries are short and `isShallow`, and otherwise on a line each. */
export function layOut(listing: Listing, indent: number, isShallow: boolean): string {
  const { opening, closing, entries } = listing;
  if (entries.length === 0) return opening + closing;
  const rows = listing.elements > 0 && entries.length > 6 ? inColumns(listing, indent) : entries;
  if (isShallow && rows.length === entries.length) {
    const line = rows.join(", ");
    const fits = line.length + 2 + indent + opening.length + 10 <= LINE_WIDTH;
    if (fits && !line.includes("\n") && !opening.includes("\n")) return opening + " " + line + " " + closing;
  }
  const newLine = "\n" + " ".repeat(indent);
  return opening + newLine + "  " + rows.join("," + newLine + "  ") + newLine + closing;
}
