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

// Many ways, each taken by a run of cases.
function group(code: number): string {
  // prettier-ignore
  switch (code) {
    case 0: case 1: case 2: return "a";
    case 3: case 4: case 5: return "b";
    case 6: case 7: case 8: return "c";
    case 9: case 10: case 11: return "d";
    case 12: case 13: case 14: return "e";
    case 15: case 16: case 17: return "f";
    case 18: case 19: case 20: return "g";
    case 21: case 22: case 23: return "h";
    case 24: case 25: case 26: return "i";
    case 27: case 28: case 29: return "j";
    default: return "-";
  }
}
console.log(Array.from({ length: 33 }, (_, i) => group(i - 1)).join(""));
