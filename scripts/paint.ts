// Turns pixel art kept as text into the PNG beside it: `npx tsx scripts/paint.ts games/*/art/*.pixels`.
//
// The first paragraph is the palette, a character and its colour to a line; "." is transparent. Each later
// paragraph is a line of labels over a row of frames, with a space between one frame and the next.
import { readFileSync, writeFileSync } from "node:fs";
import { PNG } from "pngjs";

function paint(file: string): PNG {
  const [legend, ...paragraphs] = readFileSync(file, "utf8").trimEnd().split(/\n\n+/);
  const palette = new Map([[".", 0]]);
  for (const [, mark, colour] of legend.matchAll(/^(\S) #([0-9a-f]{6})/gm)) {
    palette.set(mark, parseInt(`${colour}ff`, 16));
  }
  const rows = paragraphs.flatMap((paragraph) => paragraph.replaceAll(" ", "").split("\n").slice(1));
  const png = new PNG({ width: rows[0].length, height: rows.length });
  rows.forEach((row, y) => {
    if (row.length !== png.width)
      throw new Error(`${file}: this row is not ${png.width} pixels wide: ${row}`);
    [...row].forEach((mark, x) => {
      const colour = palette.get(mark);
      if (colour === undefined) throw new Error(`${file}: the palette has no "${mark}"`);
      png.data.writeUInt32BE(colour, (y * png.width + x) * 4);
    });
  });
  return png;
}

for (const file of process.argv.slice(2)) {
  writeFileSync(file.replace(/\.pixels$/, "") + ".png", PNG.sync.write(paint(file)));
}
