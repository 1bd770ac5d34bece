/**
 * Reads text in drupe's fonts from pixels, at any whole scale, in any colour, over any background.
 *
 * A patch of one colour that has the shape of a letter or digit gives away a font, a scale and a grid
 * of cells. The cells to its left and right are then read in that colour.
 */
import { glyphRow, largeFont, smallFont, type Font } from "../../runtime/graphics/font.ts";
import { findPatches } from "./patches.ts";
import { Picture, type Region } from "./picture.ts";

interface Glyph {
  readonly font: Font;
  readonly character: string;
  /** A byte each, with the leftmost pixel in bit 7. */
  readonly rows: readonly number[];
  /** The bounds of all its ink, and of its largest patch of ink. */
  readonly ink: Region;
  readonly body: Region;
  readonly weight: number;
  /** Whether it is a letter or digit that other art is unlikely to resemble. */
  readonly isDistinct: boolean;
}

/** Where and how some text is drawn. `x` and `y` are the top left corner of a cell. */
interface Pen {
  readonly font: Font;
  readonly scale: number;
  readonly colour: number;
  readonly x: number;
  readonly y: number;
}

interface Phrase extends Pen {
  readonly text: string;
}

const MOST_SPACES = 2;

function describeGlyph(font: Font, code: number): Glyph {
  const rows = Array.from({ length: font.height }, (_, row) => glyphRow(font, code, row));
  const pixels = rows.flatMap((row) => Array.from({ length: 8 }, (_, x) => (row >> (7 - x)) & 1));
  const picture = new Picture(8, font.height, Buffer.from(pixels.flatMap((pixel) => [0, 0, pixel])));
  const patches = findPatches(picture).filter(({ colour }) => colour === 1);
  const x = Math.min(...patches.map((patch) => patch.x));
  const y = Math.min(...patches.map((patch) => patch.y));
  const width = Math.max(...patches.map((patch) => patch.x + patch.width)) - x;
  const height = Math.max(...patches.map((patch) => patch.y + patch.height)) - y;
  const [body] = patches.sort((a, b) => b.width * b.height - a.width * a.height);
  const character = String.fromCharCode(code);
  const weight = pixels.filter(Boolean).length;
  const isDistinct = /[a-z\d]/i.test(character) && weight < width * height;
  return { font, character, rows, ink: { x, y, width, height }, body, weight, isDistinct };
}

/** The heaviest first, as "n" is a part of "h". */
const GLYPHS = [largeFont, smallFont]
  .flatMap((font) => Array.from({ length: 94 }, (_, index) => describeGlyph(font, 33 + index)))
  .sort((a, b) => b.weight - a.weight);

const sizeKey = (width: number, height: number): number => width * 256 + height;
const BY_BODY_SIZE = new Map<number, Glyph[]>();
for (const glyph of GLYPHS.filter(({ isDistinct }) => isDistinct)) {
  const key = sizeKey(glyph.body.width, glyph.body.height);
  BY_BODY_SIZE.set(key, [...(BY_BODY_SIZE.get(key) ?? []), glyph]);
}

const alreadyRead = new WeakMap<Picture, string[]>();

/** The lines of text in a picture, from the top. Any gap within a line reads as one space. */
export function readText(picture: Picture): string[] {
  if (!alreadyRead.has(picture)) alreadyRead.set(picture, joinPhrases(findPhrases(picture)));
  return alreadyRead.get(picture)!;
}

/** Whether some line holds these whole words and numbers, in any letter case. */
export function hasText(picture: Picture, text: string): boolean {
  const wanted = text.trim().replace(/\s+/g, " ").toLowerCase();
  return readText(picture).some((line) => holdsWhole(line.toLowerCase(), wanted, [/[a-z]/, /\d/]));
}

/** Whether `line` holds `text` where neither of its ends runs on into more of the same kind of character. */
export function holdsWhole(line: string, text: string, kinds: readonly RegExp[]): boolean {
  const runsOn = (at: number): boolean =>
    kinds.some((kind) => kind.test(line.charAt(at - 1)) && kind.test(line.charAt(at)));
  for (let at = line.indexOf(text); at >= 0 && at < line.length; at = line.indexOf(text, at + 1)) {
    if (!runsOn(at) && !runsOn(at + text.length)) return true;
  }
  return false;
}

function findPhrases(picture: Picture): Phrase[] {
  const phrases: Phrase[] = [];
  const readCells = new Set<string>();
  const cellKey = (pen: Pen, x: number): string =>
    `${x},${pen.y},${pen.scale},${pen.font.width},${pen.colour}`;
  for (const { x, y, width, height, colour } of findPatches(picture)) {
    for (let scale = Math.ceil(width / 8); scale <= width; scale++) {
      if (width % scale !== 0 || height % scale !== 0) continue;
      for (const glyph of BY_BODY_SIZE.get(sizeKey(width / scale, height / scale)) ?? []) {
        const { font, body } = glyph;
        const pen = { font, scale, colour, x: x - body.x * scale, y: y - body.y * scale };
        if (!isDrawn(picture, pen, glyph) || readCells.has(cellKey(pen, pen.x))) continue;
        const phrase = readPhrase(picture, pen);
        phrases.push(phrase);
        for (let cell = 0; cell < phrase.text.length; cell++) {
          readCells.add(cellKey(pen, phrase.x + cell * font.width * scale));
        }
      }
    }
  }
  return phrases;
}

/** Whether the pen's colour, within the bounds of the glyph's ink, is just where the ink would be. */
function isDrawn(picture: Picture, pen: Pen, { ink, rows }: Glyph): boolean {
  const last = pen.scale - 1;
  for (let row = ink.y; row < ink.y + ink.height; row++) {
    for (let column = ink.x; column < ink.x + ink.width; column++) {
      const isInk = ((rows[row] << column) & 0x80) !== 0;
      const [x, y] = [pen.x + column * pen.scale, pen.y + row * pen.scale];
      if ((picture.pixel(x, y) === pen.colour) !== isInk) return false;
      if (isInk && picture.pixel(x + last, y + last) !== pen.colour) return false;
    }
  }
  return true;
}

/** Other art in the same colour may reach into the cell of a letter or digit, but not of a mere sign. */
function readCell(picture: Picture, pen: Pen): string | undefined {
  let weight = 0;
  for (let row = 0; row < pen.font.height; row++) {
    for (let column = 0; column < pen.font.width; column++) {
      if (picture.pixel(pen.x + column * pen.scale, pen.y + row * pen.scale) === pen.colour) weight++;
    }
  }
  if (weight === 0) return " ";
  const fits = (glyph: Glyph): boolean =>
    glyph.font === pen.font && (glyph.isDistinct ? glyph.weight <= weight : glyph.weight === weight);
  return GLYPHS.find((glyph) => fits(glyph) && isDrawn(picture, pen, glyph))?.character;
}

function readPhrase(picture: Picture, pen: Pen): Phrase {
  const advance = pen.font.width * pen.scale;
  const readOn = (from: number, step: number): string => {
    let text = "";
    for (let x = from; text.length - text.trimEnd().length <= MOST_SPACES; x += step) {
      const character = readCell(picture, { ...pen, x });
      if (character === undefined) break;
      text += character;
    }
    return text.trimEnd();
  };
  const before = [...readOn(pen.x - advance, -advance)].reverse().join("");
  return { ...pen, x: pen.x - before.length * advance, text: before + readOn(pen.x, advance) };
}

/** Characters side by side in one font and size make a line, whatever their colours. */
function joinPhrases(phrases: readonly Phrase[]): string[] {
  const characters = phrases
    .flatMap(({ text, x, y, font, scale }) =>
      [...text].map((character, index) => {
        const advance = font.width * scale;
        return { character, x: x + index * advance, y, advance, height: font.height * scale };
      }),
    )
    .filter(({ character }) => character !== " ")
    .sort((a, b) => a.y - b.y || a.height - b.height || a.advance - b.advance || a.x - b.x);
  const lines: string[] = [];
  characters.forEach(({ character, x, y, advance }, index) => {
    const previous = characters[index - 1];
    if (previous?.y !== y || previous.advance !== advance) lines.push(character);
    else lines[lines.length - 1] += (x - previous.x >= advance * 1.5 ? " " : "") + character;
  });
  return lines;
}
