const values: unknown[] = [0, 1, "", "1", "a", true, false, null, undefined, NaN, 1.5, "1.5"];
for (const a of values)
  console.log(values.map((b) => (a === b ? "=" : a == b ? "~" : ".")).join(""), a == null, a != undefined);
const built = ["a", "b"].join("");
console.log(built === "ab", built !== "ab", built < "b", "Z" < "a", "10" < "9", built >= "ab");

// A value that can be only one string may still be no string at all.
for (let turn = 0; turn < 2; turn++) {
  const mark = turn ? "x" : undefined;
  const sign = turn ? null : "x";
  const mixed = turn ? 5 : "x";
  for (const letter of [..."xy", undefined, null])
    console.log(mark === letter, letter !== sign, mixed === letter);
}
