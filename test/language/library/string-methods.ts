const text = "The rain in Spain";
for (const at of [-99, -4, -0.5, 0, 5.7, 17, 99, NaN]) {
  console.log(
    text.at(at),
    text.charAt(at),
    text.charCodeAt(at),
    text.codePointAt(at),
    text.indexOf("in", at),
    text.lastIndexOf("in", at),
  );
  console.log([text.slice(at), text.slice(2, at), text.substring(at, 6), text.substr(at, 3)].join("|"));
  console.log(
    text.startsWith("ain", at),
    text.endsWith("The r", at),
    text.includes("rain", at),
    text.indexOf("", at),
  );
}
console.log(
  text.split(" "),
  text.split("in", 2),
  "abc".split(""),
  "".split(","),
  "".split(""),
  ",a,".split(","),
);
console.log(
  "5".padStart(3, "0"),
  "5".padEnd(6, "ab") + "|",
  "long".padStart(2),
  "x".padStart(3) + "x".padEnd(3, ""),
);
console.log("ab".repeat(21), "ab".repeat(0), "a".concat("b", "c"));
console.log([" \t\u00a0a b\n".trim(), "  a ".trimStart(), "  a ".trimEnd(), "  ".trim()]);
console.log(text.replace("in", "[$&$$$`$'$1]"), text.replaceAll("in", "$"), "abc".replaceAll("", "-"));
console.log(
  text.replaceAll("in", (match, index) => match.toUpperCase() + index),
  text.replace("x", "y"),
);
console.log(
  text.toUpperCase(),
  text.toLowerCase(),
  "straße ǆ ﬁ 𐐨".toUpperCase(),
  "ΟΔΥΣΣΕΥΣ É İ".toLowerCase(),
);
console.log(String.fromCharCode(72), String.fromCharCode(0x10069, 0x20ac), String.fromCodePoint(0x1f600, 65));
console.log([..."a😀\ud800"], "😀".length, "😀".codePointAt(0), "😀".codePointAt(1), String.raw`a\n${1}`);
console.log("a" < "b", "a" < "B", "ab" > "a", "10" < "9", String(null), String(), String([1, 2]), String({}));

try {
  text.repeat(-1);
} catch (error) {
  console.log(String(error));
}

// A long part is searched for by its hash.
const haystack = "ab".repeat(40) + "c" + "ab".repeat(30) + "c";
for (const part of ["ab".repeat(17) + "c", "ab".repeat(17), "ba".repeat(20) + "d", haystack, haystack + "c"])
  console.log(
    [0, 1, 47, 200].map((from) => haystack.indexOf(part, from)),
    haystack.split(part).length,
  );

// A comparison with one character is made on code units, where the other side has just one too.
const isSmall = (text: string): boolean => text >= "a" && "m" >= text;
for (const text of ["", "a", "am", "m", "ma", "Z", "€", "😀"])
  console.log(isSmall(text), text < "b", text > "a", "aeiou€".indexOf(text, 1), [...text].map(isSmall));
