// Checks on a scenario's remembered pictures that hold whatever a game's art and layout are.

import { z } from "zod";
import type { Picture } from "../../qemu/screen/picture.ts";
import { readText } from "../../qemu/screen/text.ts";
import { boxFault, isRoughlyCentred } from "./box.ts";
import {
  cellColours,
  cellsMarked,
  difference,
  findGrid,
  spread,
  type Cell,
  type Grid,
  type GridMap,
} from "./grid.ts";

const cells = z.array(z.tuple([z.int().min(0), z.int().min(0)])).default([]);
const [one, two] = [{ in: z.string() }, { from: z.string(), to: z.string() }];

export const lookSchema = z
  .strictObject({
    heading: z.strictObject({ ...one, above: z.string() }),
    number: z.strictObject({ ...one, after: z.string(), is: z.number() }),
    box: z.strictObject(two),
    grid: z.strictObject({ ...one, "smallest cell": z.int().default(0) }),
    distinct: z.strictObject({ ...one, marks: z.string().default(""), cells }),
    cells: z.strictObject({ ...two, changed: cells, unchanged: cells }),
  })
  .partial()
  .refine(
    (look) => Object.keys(look).length === 1,
    "A look checks one thing. Start each with a dash of its own.",
  );

export type Look = z.infer<typeof lookSchema>;

export interface Finding {
  readonly message: string;
  /** The picture did not let it be judged. */
  readonly isDoubt?: boolean;
}

/** The share of a cell's pixels that must differ for it to look different. */
const NOTICEABLE = 0.03;

export function picturesOf(look: Look): string[] {
  return Object.values(look).flatMap((check) => ("in" in check ? [check.in] : [check.from, check.to]));
}

export function cellsOf({ distinct, cells }: Look): Cell[] {
  return [distinct?.cells, cells?.changed, cells?.unchanged].flatMap((list) => list ?? []);
}

/** Looks at one game's pictures. Its grid is taken to stay where it was first found. */
export class Looker {
  private grid?: Grid;
  private readonly gridless = new Set<string>();

  constructor(private readonly map: GridMap | undefined) {}

  /** What is wrong, if anything. */
  look(look: Look, pictures: ReadonlyMap<string, Picture>): Finding | undefined {
    const [first, second = first] = picturesOf(look).map((name) => pictures.get(name)!);
    const found = (message: string | undefined): Finding | undefined => (message ? { message } : undefined);
    if (first.width !== second.width || first.height !== second.height)
      return found("The screen changed its size.");
    if (look.heading) return found(headingFault(first, look.heading.above));
    if (look.number) return found(numberFault(first, look.number.after, look.number.is));
    if (look.box) return found(boxFault(first, second));

    const map = this.map!;
    const grid = this.gridIn(first, map);
    if (!grid)
      return { message: "No grid of square cells shows the map's walls and floors.", isDoubt: !look.grid };
    if (look.grid) return found(gridFault(first, grid, map, look.grid["smallest cell"]));
    if (look.distinct) return found(distinctFault(first, grid, map, look.distinct));

    const hasChanged = (cell: Cell): boolean =>
      difference(cellColours(first, grid, cell), cellColours(second, grid, cell)) >= NOTICEABLE;
    const { changed, unchanged, from, to } = look.cells!;
    const [still, moved] = [changed.find((cell) => !hasChanged(cell)), unchanged.find(hasChanged)];
    const what = still ? `${describe(still)} did not change` : moved && `${describe(moved)} changed`;
    return found(what && `From "${from}" to "${to}", ${what}.`);
  }

  private gridIn(picture: Picture, map: GridMap): Grid | undefined {
    if (this.grid || this.gridless.has(picture.hash())) return this.grid;
    this.gridless.add(picture.hash());
    return (this.grid = findGrid(picture, map));
  }
}

const describe = ([row, column]: Cell): string => `the cell at row ${row}, column ${column}`;
const linesOf = (picture: Picture): string[] => readText(picture).map((line) => line.toLowerCase());

function headingFault(picture: Picture, above: string): string | undefined {
  const [top, next] = linesOf(picture).filter((line) => /[a-z]{2}/.test(line));
  return next && !top.includes(above.toLowerCase()) ? undefined : `There is no text above "${above}".`;
}

/** The number may be on the label's line or on the next. */
function numberFault(picture: Picture, label: string, wanted: number): string | undefined {
  const [, ...afterLabels] = linesOf(picture).join("\n").split(label.toLowerCase());
  const numbers = afterLabels
    .flatMap((text) => /^[^\d\n]*?\n?[^a-z\d\n]*?(-?\d+)/.exec(text)?.[1] ?? [])
    .map(Number);
  if (numbers.includes(wanted)) return undefined;
  return numbers.length > 0
    ? `"${label}" shows ${numbers[0]}, not ${wanted}.`
    : `There is no "${label}" with a number.`;
}

function gridFault(
  picture: Picture,
  { left, top, size }: Grid,
  { rows }: GridMap,
  smallest: number,
): string | undefined {
  if (size < smallest) return `The cells are ${size} pixels wide, which is under ${smallest}.`;
  const isCentred = isRoughlyCentred(picture, left, top, size * rows[0].length, size * rows.length);
  return isCentred ? undefined : "The grid is not near the centre of the screen.";
}

/** Each cell with one of the marks, and each listed cell, must look unlike all cells of other kinds. */
function distinctFault(
  picture: Picture,
  grid: Grid,
  map: GridMap,
  wanted: NonNullable<Look["distinct"]>,
): string | undefined {
  const isListed = ([row, column]: Cell): boolean =>
    wanted.cells.some((cell) => cell[0] === row && cell[1] === column);
  const marks = [...new Set(map.rows.join(""))];
  const kinds = [
    ...marks.map((mark) => ({
      name: `"${mark}"`,
      cells: cellsMarked(map, mark).filter((cell) => !isListed(cell)),
      isWanted: wanted.marks.includes(mark),
    })),
    ...wanted.cells.map((cell) => ({ name: describe(cell), cells: [cell], isWanted: true })),
  ].map((kind) => ({ ...kind, looks: kind.cells.map((cell) => cellColours(picture, grid, cell)) }));

  const nearest = (look: number[], others: number[][]): number =>
    Math.min(...others.map((other) => (other === look ? Infinity : difference(look, other))));
  for (const other of kinds) {
    // Walls and floors may vary among themselves, and to vary only that much is no distinction.
    const variations = spread(other.looks, 9).map((look) => nearest(look, other.looks));
    const usual = other.looks.length < 9 ? 0 : variations.sort((a, b) => a - b)[variations.length >> 1];
    for (const kind of kinds.filter((each) => each.isWanted && each !== other)) {
      const index = kind.looks.findIndex((look) => nearest(look, other.looks) < usual + NOTICEABLE);
      if (index >= 0) return `On the screen, ${describe(kind.cells[index])} looks like ${other.name}.`;
    }
  }
  return undefined;
}
