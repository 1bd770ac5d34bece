// Prints a checksum of the pixels after each call, in both pixel orders.
import { Canvas, type Image } from "drupe";
import { addressOfWords } from "../../../../runtime/graphics/numbers.ts";
import { Surface } from "../../../../runtime/graphics/surface.ts";
import { makeImages } from "./images.ts";
import { drawSomething, restart } from "./scene.ts";

/** What the screen is when the firmware puts red in the low byte. */
class Swapped extends Surface {
  constructor(readonly pixels: Int32Array) {
    super(83, 47, addressOfWords(pixels), 83 * 4, true);
    this.clear();
  }
}

for (const surface of [new Canvas(83, 47), new Swapped(new Int32Array(83 * 47))]) {
  restart();
  const { images, tiles } = makeImages();
  for (let call = 0; call < 1000; call++) {
    drawSomething<Image>(surface, images, tiles);
    let sum = 0;
    for (const pixel of surface.pixels) sum = (Math.imul(sum, 31) + pixel) | 0;
    console.log(sum);
  }
}
