import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findGrid } from "../../course/looks/grid.ts";
import { Looker } from "../../course/looks/index.ts";
import { Picture } from "../../qemu/screen/picture.ts";

const rows = readFileSync("course/rubrics/maze/map.txt", "utf8").trim().split("\n").slice(2);
const map = { rows, wall: "#", floor: "." };
const COLOURS = { "#": 0x504030, ".": 0x30a050, D: 0xc07020, E: 0x2040e0, K: 0xf0e020, S: 0xe0e0e0 };

/** The map with every pixel speckled, so that no two cells are the same. */
function painted(left: number, top: number, size: number, colours: Record<string, number> = COLOURS) {
  const rgb = Buffer.alloc(640 * 480 * 3);
  let noise = 1;
  for (let y = 0; y < rows.length * size; y++) {
    for (let x = 0; x < rows[0].length * size; x++) {
      noise = (noise * 48271) % 2147483647;
      const colour = colours[rows[Math.floor(y / size)][Math.floor(x / size)]] + (noise % 14) * 0x010101;
      rgb.writeUIntBE(colour, 3 * ((top + y) * 640 + left + x), 3);
    }
  }
  return new Picture(640, 480, rgb);
}

const look = (check: Parameters<Looker["look"]>[0], picture: Picture) =>
  new Looker(map).look(check, new Map([["game", picture]]))?.message;

test("a grid is found to within a pixel, and not where walls look like floors", () => {
  const { left, top, size } = findGrid(painted(131, 47, 21), map)!;
  expect([size, Math.abs(left - 131) <= 1, Math.abs(top - 47) <= 1]).toEqual([21, true, true]);
  expect(findGrid(painted(131, 47, 21, { ...COLOURS, "#": COLOURS["."] }), map)).toBeUndefined();
});

test("small cells, and a grid in a corner, are faults", () => {
  const grid = { in: "game", "smallest cell": 16 };
  expect(look({ grid }, painted(190, 110, 15))).toMatch("15 pixels wide");
  expect(look({ grid }, painted(0, 0, 16))).toMatch("not near the centre");
});

test("speckle does not make a key that was never drawn distinct", () => {
  const distinct = { in: "game", marks: "K", cells: [] };
  expect(look({ distinct }, painted(150, 70, 20))).toBeUndefined();
  expect(look({ distinct }, painted(150, 70, 20, { ...COLOURS, K: COLOURS["."] }))).toMatch('looks like "."');
});
