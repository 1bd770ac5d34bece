const tag = (parts: TemplateStringsArray, ...values: number[]) => parts.join("|") + values.join("+");
console.log(
  tag`a${1}b${2}`,
  tag`plain`,
  String.raw`a\n${1 + 1}\t`,
  `${`${1}`}${""}`,
  `two
lines`,
);
console.log("\u{1F600}".length, "\x41\u0042", "abc"[1], "abc"[5] ?? "none");
for (const character of "a\u{1F600}é") console.log(character, character.length);
