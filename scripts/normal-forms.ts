// Prints runtime/std/normal-forms.ts, from the Unicode data of the Node that runs it.
const isHangulSyllable = (code: number): boolean => code >= 0xac00 && code <= 0xd7a3;
const isReordered = (text: string): boolean => text.normalize("NFD") !== text;

const composites: string[] = [];
const others: string[] = [];
const compatible: string[] = [];
const marks: string[] = [];
for (let code = 0; code <= 0x10ffff; code++) {
  if (isHangulSyllable(code)) continue;
  const character = String.fromCodePoint(code);
  const parts = [...character.normalize("NFD")];
  if (parts[0] === character) {
    if (character.normalize("NFKD") !== character) compatible.push(character + character.normalize("NFKD"));
    // These two marks have the highest class and the lowest.
    if (isReordered("\u0345" + character) || isReordered(character + "\u0334")) marks.push(character);
  } else if (character.normalize("NFC") === character) {
    composites.push(character + parts.slice(0, -1).join("").normalize("NFC") + parts.at(-1));
  } else {
    others.push(character + parts.join(""));
  }
}

marks.sort((a, b) => Number(isReordered(a + b)) - Number(isReordered(b + a)));
const classes = marks.map(
  (mark, index) => (index > 0 && isReordered(mark + marks[index - 1]) ? "\n" : "") + mark,
);

const table = (lines: readonly string[]): string => JSON.stringify(lines.join("\n"));
console.log(`// The normal forms of Unicode ${process.versions.unicode ?? ""}. Made by scripts/normal-forms.ts.

/** A line for each character that composition makes: itself, and the two that it is made from. */
export const COMPOSITES = ${table(composites)};

/** A line for each other character that decomposes: itself, and what it becomes. */
export const DECOMPOSITIONS = ${table(others)};

/** The same, for those that decompose only in NFKC and NFKD. */
export const COMPATIBILITY_FORMS = ${table(compatible)};

/** A line of marks for each combining class, in their order. */
export const COMBINING_CLASSES = ${JSON.stringify(classes.join(""))};`);
