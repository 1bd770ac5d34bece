// Building a program that imports art, maps, fonts, sound, data or a package.
import { execaSync } from "execa";
import jpeg from "jpeg-js";
import { existsSync, readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { type Feature, type Files, noise, series } from "./feature.ts";

const FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

/** A slope with some grain, as a photograph has. */
function picture(side: number, seed = 0): PNG {
  const png = new PNG({ width: side, height: side });
  png.data.forEach(
    (_, at) => (png.data[at] = at % 4 === 3 ? 255 : ((at % (4 * side)) >> 4) + (noise(at + seed) & 15)),
  );
  return png;
}

function ogg(seconds: number, pitch: number): Uint8Array {
  const samples = new Int16Array(2 * 44_100 * seconds).map(
    (_, at) => 9000 * Math.sin(at * pitch) + (noise(at) & 255),
  );
  return execaSync("oggenc", ["-Q", "--raw", "-"], {
    input: new Uint8Array(samples.buffer),
    encoding: "buffer",
    stripFinalNewline: false,
  }).stdout;
}

function map(side: number): Files {
  const tileset = {
    firstgid: 1,
    name: "sheet",
    image: "sheet.png",
    imagewidth: 256,
    imageheight: 256,
    columns: 16,
  };
  const tiles = { tilewidth: 16, tileheight: 16 };
  const objects = series((side * side) >> 7, (id) => ({ id, type: "coin", x: id, y: noise(id) % 999 }));
  const layers = [
    {
      type: "tilelayer",
      name: "Ground",
      width: side,
      height: side,
      data: series(side * side, (at) => noise(at) % 257),
    },
    { type: "objectgroup", name: "Coins", objects },
  ];
  const tilesets = [{ ...tileset, ...tiles, tilecount: 256 }];
  const level = { orientation: "orthogonal", width: side, height: side, ...tiles, tilesets, layers };
  return { "level.tmj": JSON.stringify(level), "sheet.png": PNG.sync.write(picture(256)) };
}

/** CommonJS modules, of which the program uses one. */
function library(count: number): Files {
  const module = (n: number) =>
    `exports.step = function (list) { return list.map(function (x) { return x * ${n} + 1; }).join("${n}"); };`;
  return {
    "node_modules/steps/package.json": JSON.stringify({ name: "steps", version: "1.0.0" }),
    "node_modules/steps/index.js": series(count, (n) => `exports.step${n} = require("./${n}.js").step;`).join(
      "\n",
    ),
    "node_modules/steps/index.d.ts": "export function step1(list: number[]): string;",
    ...Object.fromEntries(series(count, (n) => [`node_modules/steps/${n}.js`, module(n)])),
    "main.ts": 'import { step1 } from "steps";\nconsole.log(step1([1, 2]));',
  };
}

/** A program that does `use` with each of these files. */
function importing(files: Files, use: string, paths = Object.keys(files)): Files {
  const imports = paths.map((path, n) => `import asset${n} from "./${path}";`).join("\n");
  const list = paths.map((_, n) => `asset${n}`).join(", ");
  return {
    ...files,
    "main.ts": `import { screen } from "drupe";\n${imports}\nfor (const asset of [${list}]) ${use};`,
  };
}

const several = (count: number, extension: string, make: (index: number) => Uint8Array): Files =>
  Object.fromEntries(series(count, (n) => [`${n}.${extension}`, make(n)]));
const sideAt = (side: number, size: number) => Math.round(side * Math.sqrt(size));
const [DRAW, PLAY] = ["screen.drawImage(asset, 0, 0)", "asset.play()"];

const FILES: Record<string, (size: number) => Files> = {
  "A PNG of 640x640": (size) => importing({ "a.png": PNG.sync.write(picture(sideAt(640, size))) }, DRAW),
  "30 sprites": (size) =>
    importing(
      several(30 * size, "png", (n) => PNG.sync.write(picture(64, n))),
      DRAW,
    ),
  "A JPEG of 640x640": (size) =>
    importing({ "a.jpg": jpeg.encode(picture(sideAt(640, size)), 90).data }, DRAW),
  "A map of 300x300": (size) => importing(map(sideAt(300, size)), "screen.drawMap(asset)", ["level.tmj"]),
  "A whole font at 24px": (size) =>
    importing({ "a.ttf": readFileSync(FONT) }, 'screen.drawText("Hello", 0, 0, 255, { font: asset })', [
      `a.ttf?size=${sideAt(24, size)}px`,
    ]),
  "20 seconds of Ogg music": (size) => importing({ "a.ogg": ogg(20 * size, 0.03) }, PLAY),
  "5 Ogg effects": (size) =>
    importing(
      several(5 * size, "ogg", (n) => ogg(1, 0.01 + n / 999)),
      PLAY,
    ),
  "2,000 records of JSON": (size) => {
    const records = series(2000 * size, (id) => ({ id, name: `thing ${id}`, at: [id / 4, noise(id) % 99] }));
    return importing({ "a.json": JSON.stringify(records) }, "console.log(asset[Date.now()].name)");
  },
  "A package of 30 modules": (size) => library(30 * size),
};

export const IMPORTS = Object.entries(FILES)
  .filter(([name]) => !name.includes("font") || existsSync(FONT))
  .map(([name, files]): Feature => ({
    name,
    files,
    steps: { build: ["build"] },
  }));
