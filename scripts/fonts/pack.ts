// Packs the drawings beside this file into runtime/graphics/font-bitmaps.ts: `npx tsx scripts/fonts/pack.ts`.
// A drawing is a header, then paragraphs of glyphs in ASCII order, each under a line of labels.
import { readFileSync, writeFileSync } from "node:fs";

/** Each glyph's rows, with the leftmost pixel in bit 7. */
function readGlyphs(name: string): number[][] {
  const [header, ...paragraphs] = readFileSync(new URL(name, import.meta.url), "utf8").split("\n\n");
  const [, height, firstRow] = (header.match(/\d+/g) ?? []).map(Number);
  return paragraphs.flatMap((paragraph) => {
    const lines = paragraph.trimEnd().split("\n").slice(1);
    const cells = lines.map((line) => line.split(" "));
    return cells[0].map((_, glyph) =>
      Array.from({ length: height }, (_, row) => {
        const drawn = cells[row - firstRow]?.[glyph] ?? "";
        return parseInt(drawn.padEnd(8, ".").replaceAll(".", "0").replaceAll("#", "1"), 2);
      }),
    );
  });
}

function literal(glyphs: number[][]): string {
  const lines = glyphs.map((rows) =>
    Buffer.from(rows)
      .swap16()
      .toString("hex")
      .replace(/.{4}/g, String.raw`\u$&`),
  );
  return `"\\\n${lines.join("\\\n")}"`;
}

writeFileSync(
  new URL("../../runtime/graphics/font-bitmaps.ts", import.meta.url),
  `// Written by scripts/fonts/pack.ts from the drawings beside it. Edit those.
// A line is a glyph, and a code unit is two rows of it, the upper one in the low byte. Strings lie in the image
// and need no setting up, so a panic can be drawn at any time.

export const LARGE_BITMAP =
  ${literal(readGlyphs("large.txt"))};

export const SMALL_BITMAP =
  ${literal(readGlyphs("small.txt"))};
`,
);
