type Value = number | string | boolean | null | undefined | number[] | { size: number } | (() => number);
function measure(value: Value): number {
  if (value === undefined) return -1;
  if (value === null) return -2;
  if (Array.isArray(value)) return value.length;
  switch (typeof value) {
    case "number":
      return value * 2;
    case "string":
      return value.length;
    case "boolean":
      return value ? 1 : 0;
    case "function":
      return value();
    default:
      return value.size;
  }
}
const values: Value[] = [1.25, 2 ** 30, "four", true, null, undefined, [1, 2], { size: 9 }, () => 42];
console.log(values.map(measure).join());
let changing: number | string = 1;
for (let i = 0; i < 4; i++) changing = typeof changing === "number" ? `${changing}0` : Number(changing) + 0.5;
console.log(changing);
