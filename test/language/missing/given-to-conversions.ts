// What turns anything into a number is ready for a missing value.
const parts = "12 x".split(" ");
const sizes = [1.5];
console.log(parseInt(parts[9]) || 0, Number.parseFloat(parts[9]) || 1, parseInt(parts[0], 10));
console.log(isNaN(sizes[3]), isFinite(sizes[3]), isFinite(sizes[0]));

const counts: Record<string, number> = {};
for (const letter of "abca") counts[letter] = counts[letter] + 1 || 1;
console.log(counts);

const digits = "42";
let end = 0;
while ("0123456789".includes(digits[end])) end++;
console.log(end, "+-".indexOf(digits[end]), "+-".lastIndexOf(digits[end]));

const tiles = ["floor", "wall"];
const row = [1];
console.log(tiles[row[0]] ?? "outside", tiles[row[5]] ?? "outside", tiles[row[5]]?.length);
