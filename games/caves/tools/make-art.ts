// Writes everything in ../art. This runs on your computer, not on the Pi: npx tsx games/caves/tools/make-art.ts
import { writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import { PATCH_SIZE, PATCHES } from "./limbs.ts";
import { writeMd2 } from "./md2.ts";
import { ground, type Picture, portal, rock, skin } from "./pictures.ts";
import { spider } from "./spider.ts";
import { staff } from "./staff.ts";
import { troll } from "./troll.ts";

function pngOf(picture: Picture, width: number, height: number): Buffer {
  const png = new PNG({ width, height });
  for (let at = 0; at < width * height; at++) {
    const colour = picture(((at % width) + 0.5) / width, (Math.floor(at / width) + 0.5) / height);
    png.data.set(new Uint8ClampedArray([...colour, 255]), at * 4);
  }
  return PNG.sync.write(png, { colorType: 2 });
}

const files = {
  "troll.md2": writeMd2(troll, "skin.png"),
  "spider.md2": writeMd2(spider, "skin.png"),
  "staff.md2": writeMd2(staff, "skin.png"),
  "skin.png": pngOf(skin, PATCH_SIZE * PATCHES, PATCH_SIZE),
  "rock.png": pngOf(rock, 128, 128),
  "ground.png": pngOf(ground, 128, 128),
  "portal.png": pngOf(portal, 64, 64),
};
for (const [name, bytes] of Object.entries(files))
  writeFileSync(new URL(`../art/${name}`, import.meta.url), bytes);
