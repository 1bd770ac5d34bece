function classify(value: number | string): string {
  let result = "";
  switch (value) {
    case 1:
      result += "one ";
    case 2: {
      result += "two ";
      break;
    }
    default:
      result += "other ";
    case "1":
      result += "text ";
  }
  return result;
}
console.log([1, 2, 3, "1", NaN].map(classify).join("|"));
for (let i = 0; i < 3; i++) {
  switch (true) {
    case i === 0:
      continue;
    case i === 1:
      let shared = 5;
      const read = () => shared;
    default:
      if (i === 2) break;
      shared = 6;
      console.log(read!());
  }
  console.log("after", i);
}
