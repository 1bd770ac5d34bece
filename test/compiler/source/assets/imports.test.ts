// Fonts, JPEG pictures, maps, bytes and large pictures, from the import to the board.
import { encode } from "jpeg-js";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { build } from "../../../../compiler/build.ts";
import { readTrueType } from "../../../../compiler/source/assets/fonts/truetype.ts";
import { AssetError, convertAsset } from "../../../../compiler/source/assets/index.ts";
import { decodeJpeg } from "../../../../compiler/source/assets/jpeg.ts";
import { readText, VirtualBoard } from "../../../../qemu/index.ts";
import { refusalsIn, writeProject } from "../../project.ts";
import { noiseAt, pixelsOf, pngOf } from "./pictures.ts";

const narrow = readFileSync(new URL("../../../fixtures/narrow.bdf", import.meta.url));
const quill = readFileSync(new URL("../../../../games/castle/art/quill.otf", import.meta.url));

/** Red on the left and blue on the right, with Exif's orientation. */
function photo(orientation: number) {
  const exifBuffer = Buffer.from(
    `00 4d4d002a00000008 0001 0112000300000001 000${orientation}0000 00000000`.replaceAll(" ", ""),
    "hex",
  );
  return encode({ ...pixelsOf(32, 16, (x) => (x < 16 ? 0xff0000ff : 0x0000ffff)), exifBuffer }, 95).data;
}

// Two tiles of 2x2, with a margin and a spacing of 1. Their pixels' blues are 1 2 / 3 4, and 5 6 / 7 and a colour key.
const SHEET = [".......", ".12.56.", ".34.7k.", "......."];
const sheet = pngOf(7, 4, (x, y) => (SHEET[y][x] === "k" ? 0xff00ffff : (Number(SHEET[y][x]) << 8) | 255));
const tileset = {
  ...{ tilewidth: 2, tileheight: 2, margin: 1, spacing: 1, columns: 2 },
  ...{ image: "sheet.png", transparentcolor: "#ff00ff" },
  tiles: [{ id: 1, type: "door", properties: [{ name: "solid", type: "bool", value: true }] }],
};
const [H, V, D] = [2 ** 31, 2 ** 30, 2 ** 29];
const level = {
  ...{ orientation: "orthogonal", width: 4, height: 2, tilewidth: 2, tileheight: 2 },
  properties: [{ name: "sky", type: "color", value: "#ff102030" }],
  tilesets: [
    { firstgid: 1, source: "art/tiles.tsj" },
    { firstgid: 3, tilewidth: 1, tileheight: 3, tiles: [{ id: 4, image: "pole.png" }] },
  ],
  layers: [
    { type: "imagelayer", name: "Sky", image: "sky.png", repeatx: true, repeaty: true },
    {
      type: "tilelayer",
      name: "Ground",
      width: 4,
      height: 2,
      data: [1, H + 1, V + 1, D + 1, D + H + 1, 2, 0, 0],
    },
    { type: "tilelayer", name: "Hidden", visible: false, width: 1, height: 1, data: [2] },
    {
      ...{ type: "group", offsetx: 9 },
      layers: [
        {
          ...{ type: "tilelayer", name: "Poles", compression: "gzip" },
          chunks: [
            { x: -1, y: 2, width: 1, height: 1, data: gzipSync(Buffer.of(7, 0, 0, 0)).toString("base64") },
          ],
        },
        {
          ...{ type: "objectgroup", name: "Things" },
          objects: [
            {
              id: 1,
              name: "way",
              x: 1,
              y: 2,
              polyline: [{ x: 3, y: 4 }],
              properties: [{ name: "a", value: { b: 5 } }],
            },
            { id: 2, gid: 2, x: 0, y: 6, width: 2, height: 2 },
          ],
        },
      ],
    },
  ],
};
const MAP_FILES = {
  "level.tmj": JSON.stringify(level),
  "art/tiles.tsj": JSON.stringify(tileset),
  "art/sheet.png": sheet,
  "pole.png": pngOf(1, 3, () => 0x08ff),
  "sky.png": pngOf(3, 3, () => 0x09ff),
};

/** They pack as stored blocks, as differences, and as they are. */
const LARGE = [noiseAt, (x, y) => (x << 24) | (y << 16) | ((x * y) << 8), (x, y) => ((x >> 3) ^ y) << 11].map(
  (colourAt) => (x: number, y: number) => colourAt(x, y) | 255,
);

test("each kind reaches the board", async () => {
  const folder = writeProject({
    ...MAP_FILES,
    ...Object.fromEntries(LARGE.map((colourAt, index) => [`large-${index}.png`, pngOf(301, 200, colourAt)])),
    "narrow.bdf": narrow,
    "quill.otf": quill,
    "photo.JPG": photo(6),
    "data.dat": Uint8Array.of(0, 13, 10, 255, 7),
    "main.ts": `
      import { Canvas, onFrame, screen, textWidth } from "drupe";
      import data from "./data.dat?bytes";
      import first from "./large-0.png";
      import second from "./large-1.png";
      import third from "./large-2.png";
      import level from "./level.tmj";
      import narrow from "./narrow.bdf";
      import doubled from "./narrow.bdf?characters=Wait/&size=20px";
      import photo from "./photo.JPG";
      import quill from "./quill.otf?size=40px";

      console.log(data.join(), photo.width, photo.height, photo.getPixel(8, 4) >> 23, photo.getPixel(8, 28) >> 23);
      console.log(narrow.height, textWidth("Wi🙂", { font: narrow }), textWidth("Wi", { font: doubled, scale: 1.5 }));

      const view = new Canvas(8, 4);
      const show = () => console.log([...view.pixels].map((pixel) => pixel & 255).join("").match(/.{8}/g)!.join("/"));
      view.drawMap(level);
      show();
      const ground = level.layer("Ground");
      ground.setTile(0, 0, level.tiles.find((tile) => tile.type === "door"));
      view.clear();
      view.setCamera(-1, -2);
      view.drawMap(ground);
      show();
      console.log(level.properties.sky, ground.tileAt(1.5, 1)?.properties.solid, ground.tileAt(2, 1), ground.tileAt(-1, 0));
      for (const { name, type, layer, x, y, points, properties, tile } of level.objects)
        console.log(JSON.stringify([name, type, layer, x, y, points, properties, tile?.id]));

      [first, second, third].forEach((image, index) => screen.drawImage(image, 301 * index, 0));
      screen.drawText("Wait: 1 étoile 🙂", 5, 210, 0xffffff, { font: narrow, scale: 3 });
      screen.drawText("Wait", 1024, 250, 0xff00ff, { font: doubled, align: "right" });
      screen.drawText("Foxglove Keep\\nGame Won", 310, 20, 0xffe040, { font: quill });
      onFrame(() => {});`,
  });
  const { image } = await build(join(folder, "main.ts"));
  expect(image.length).toBeLessThan(3 * 301 * 200 * 4);
  const board = await VirtualBoard.start(image);
  try {
    expect(board.serial.trimEnd().split("\n")).toEqual([
      "0,13,10,255,7 16 32 1 0",
      "10 16 24",
      "12213413/34431224/31569999/42799998",
      "00000000/00000000/05621341/07043122",
      `${0x102030} true undefined undefined`,
      '["way","","Things",10,2,[{"x":13,"y":6}],{"a.b":5},null]',
      '["","door","Things",9,4,[],{"solid":true},2]',
    ]);
    const picture = await board.picture();
    expect(readText(picture)).toEqual(["Foxglove Keep", "Game Won", "Wait: 1 étoile 🙂", "Wait"]);
    LARGE.forEach((colourAt, index) => {
      const top = index === 1 ? 120 : 0;
      const expected = pixelsOf(301, 200 - top, (x, y) => colourAt(x, top + y)).data.filter(
        (_, at) => at % 4 < 3,
      );
      expect(
        picture.crop({ x: 301 * index, y: top, width: 301, height: 200 - top }).rgb.equals(expected),
      ).toBe(true);
    });
  } finally {
    await board.close();
  }
});

test("a tileset in XML gives what it does in JSON", () => {
  const tsx = `<?xml version="1.0" encoding="UTF-8"?>\r
    <tileset version="1.10" name="a &amp; b" tilewidth="2" tileheight="2" spacing="1" margin="1" columns="2">
      <image source="sheet.png" trans="ff00ff" width="7" height="4"/>
      <tile id="1" type="door"><properties><property name="solid" type="bool" value="true"/></properties></tile>
    </tileset>`;
  const files = { ...MAP_FILES, "art/tiles.tsx": tsx };
  const context = { options: new URLSearchParams(), read: (route: string) => Buffer.from(files[route]) };
  const convert = (text: string) => convertAsset("level.tmj", Buffer.from(text), context);
  expect(convert(MAP_FILES["level.tmj"].replace(".tsj", ".tsx"))).toEqual(convert(MAP_FILES["level.tmj"]));
});

test("a JPEG is turned as its Exif says", () => {
  const corners = [1, 2, 3, 4, 5, 6, 7, 8].map((orientation) => {
    const { width, data } = decodeJpeg("a.jpg", photo(orientation));
    return `${width} ${data[0] > 128 ? "red" : "blue"}`;
  });
  expect(corners).toEqual([
    "32 red",
    "32 blue",
    "32 blue",
    "32 red",
    "16 red",
    "16 red",
    "16 blue",
    "16 blue",
  ]);
});

test("a glyph's ink is the area of its outline, at any size", () => {
  const inkAt = (size: number) => {
    const [, glyph] = readTrueType("quill.otf", quill, size, (code) => code === 0x57).glyphs;
    return glyph.coverage.reduce((sum, ink) => sum + ink / 255, 0) / size ** 2;
  };
  expect(inkAt(50) / inkAt(250)).toBeCloseTo(1, 1);
});

test("a changed byte in a font is reported, unless it leaves every glyph as it was", () => {
  const read = (file: Buffer) => readTrueType("a.otf", file, 8, (code) => code < 0x50);
  const whole = JSON.stringify(read(quill));
  const outcomes = new Set<string>();
  for (let at = 0; at < quill.length; at += at < 200 ? 1 : 97) {
    try {
      const font = read(Buffer.from(quill).fill(quill[at] ^ 0x10, at, at + 1));
      outcomes.add(JSON.stringify(font) === whole ? "the same" : `changed by byte ${at}`);
    } catch (error) {
      outcomes.add(error instanceof AssetError ? "reported" : String(error));
    }
  }
  expect([...outcomes].sort()).toEqual(["reported", "the same"]);
});

test("a BDF file gives the same font however it was saved", () => {
  const text = narrow.toString();
  const variants = [`\ufeff${text.replaceAll("\n", " \r\n\r\n")}`, Buffer.from(`\ufeff${text}`, "utf16le")];
  for (const variant of variants)
    expect(convertAsset("a.bdf", Buffer.from(variant))).toEqual(convertAsset("a.bdf", narrow));
});

describe("an import is refused", () => {
  const withMap = (changes: object) => ({
    ...MAP_FILES,
    "level.tmj": JSON.stringify({ ...level, ...changes }),
  });
  const withLayer = (layer: object) =>
    withMap({ layers: [{ type: "tilelayer", width: 1, height: 1, ...layer }] });

  test.each([
    ["a.otf", { "a.otf": quill }, "a.otf needs a size"],
    ["a.otf?size=20px&bold", { "a.otf": quill }, 'a.otf has no option "bold"'],
    ["a.bdf?size=15px", { "a.bdf": narrow }, "a whole number of times"],
    ["a.ttf?size=20px", { "a.ttf": sheet }, "is not a TrueType or OpenType font"],
    ["a.jpg", { "a.jpg": sheet }, "a.jpg is not a JPEG file"],
    ["a.dat", { "a.dat": "" }, '"./a.dat?bytes"'],
    ["level.tmj", { "level.tmj": MAP_FILES["level.tmj"] }, "level.tmj needs art/tiles.tsj"],
    ["level.tmj", { ...MAP_FILES, "art/tiles.tsj": "<?xml" }, "art/tiles.tsj is in Tiled's XML format"],
    ["level.tmj", { ...MAP_FILES, "art/sheet.png": "" }, "art/sheet.png is not a PNG file"],
    ["level.tmj", withMap({ tilesets: [{ firstgid: 1, source: "../tiles.tsj" }] }), "outside the project"],
    ["level.tmj", withMap({ orientation: "isometric" }), "level.tmj is isometric"],
    ["level.tmj", withMap({ tilewidth: "2" }), "map.tilewidth"],
    ["level.tmj", withLayer({ data: [99] }), "no tileset has a picture for tile 99"],
    ["level.tmj", withLayer({ data: [1, 1] }), "does not have 1 cells"],
    ["level.tmj", withLayer({ width: 1e6, height: 1e6 }), "level.tmj is too large"],
  ])("%s: %$", (specifier, files, message) => {
    const folder = writeProject({
      ...files,
      "main.ts": `\nimport asset from "./${specifier}";\nconsole.log(asset);`,
    });
    const refusals = refusalsIn(folder, "main.ts", { root: folder });
    expect(refusals).toContain(message);
    expect(refusals).toContain("main.ts:2:19");
  });

  test("past the total, with the names of the largest", () => {
    const sizes = { a: 20, b: 1, c: 30, d: 2 };
    const files = Object.entries(sizes).map(([name, size]) => [name, Buffer.alloc(size << 20)]);
    const imports = Object.keys(sizes).map((name) => `import "./${name}?bytes";\n`);
    const refusals = refusalsIn(writeProject({ ...Object.fromEntries(files), "main.ts": imports.join("") }));
    expect(refusals).toMatch(/main.ts:3.*102.0 MB[^]*c\?bytes \(60.0 MB\), a\?bytes \(40.0 MB\), b/);
  });

  test.each([
    ["a.jpg", photo(1)],
    ["a.bdf", narrow.subarray(0, -1)],
    ["a.otf", quill],
  ])("wherever %s is cut short, and a changed byte never gives another error", (name, file) => {
    const context = { options: new URLSearchParams(name === "a.otf" ? "size=8px" : ""), read: () => file };
    const step = Math.ceil(file.length / 100);
    for (let at = 0; at < file.length - 4; at += step) {
      expect(() => convertAsset(name, file.subarray(0, at), context), `cut at ${at}`).toThrow(AssetError);
      try {
        convertAsset(name, Buffer.from(file).fill(~file[at] & 255, at, at + 1), context);
      } catch (error) {
        expect(error).toBeInstanceOf(AssetError);
      }
    }
  });
});
