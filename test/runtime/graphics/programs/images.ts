import { type Image, pixelArt } from "drupe";
import { art, PALETTE } from "./scene.ts";

/** The same as `images` in model.ts. */
export function makeImages(): { images: Image[]; tiles: Image[] } {
  const sheet = pixelArt(art(18, 10, 30), PALETTE);
  const whole = [0, 3, 50, 100].map((holes) => pixelArt(art(45, 9, holes), PALETTE));
  return {
    images: [...whole, sheet.crop(3, 2, 7, 5), sheet.scaled(3), sheet.crop(0, 0, 3, 2).scaled(7)],
    tiles: sheet.split(9, 5),
  };
}
