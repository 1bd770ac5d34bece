const row = ["#", "."];
const isWall = (tile: string) => tile === "#";
const cells = [0, 1];
const cellAt = (index: number): number => cells[index];
console.log(isWall(row[0]), isWall(row[5]), cellAt(5) === 1, new Set(row).has(row[5]));

const levels = [{ name: "one" }];
let index = 0;
let level = levels[index];
function finishLevel(): string {
  level = levels[++index];
  return index < levels.length ? level.name : "won";
}
console.log(finishLevel());
const lookup = new Map<string, number>();
const unused = lookup.get("absent")!;
console.log(unused);
