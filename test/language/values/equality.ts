const values: unknown[] = [0, 1, "", "1", "a", true, false, null, undefined, NaN, 1.5, "1.5"];
for (const a of values)
  console.log(values.map((b) => (a === b ? "=" : a == b ? "~" : ".")).join(""), a == null, a != undefined);
const built = ["a", "b"].join("");
console.log(built === "ab", built !== "ab", built < "b", "Z" < "a", "10" < "9", built >= "ab");
