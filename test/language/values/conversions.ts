const point = { x: 1, toString: () => "point", valueOf: () => 5 };
console.log(`${point}`, "" + point, +point, `${[1, [2, 3]]}`, `${{}}`, `${null} ${undefined} ${true}`);
console.log("a" + 1 + 2, 1 + 2 + "a", "a" + null, "a" + true, +"12", +"", +"x", +true, -"3", ~~"7.9");
const low = { valueOf: () => 1 };
console.log(low < point, low >= point, false < true);
let text = "";
for (const part of [1, "b", 2.5, false]) text += part;
console.log(text, ["1", "2"].map(Number), [1, 0].map(String), [1, 0].filter(Boolean));
