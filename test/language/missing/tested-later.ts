const tiles = [1, 2, 3];
function tileAt(index: number): number {
  return tiles[index];
}
function describe(tile: number): string {
  return tile === undefined ? "outside" : `tile ${tile + 1}`;
}
const relay = (tile: number) => describe(tile);
const orDefault = (tile: number = -1) => tile * 2;
console.log(describe(tileAt(9)), relay(tiles[9]), relay(tiles[0]), orDefault(tiles[9]));

class Cursor {
  current: number = tiles[0];
  private index = 0;
  advance(): void {
    this.current = tiles[++this.index];
  }
  get ahead(): number {
    return tiles[this.index + 1];
  }
}
const cursor = new Cursor();
for (; cursor.current; cursor.advance()) console.log(cursor.current * 2, cursor.ahead ?? "last");

const around = (index: number) => [tiles[index - 1], tiles[index + 1]];
console.log(around(0).filter((tile) => tile !== undefined));
