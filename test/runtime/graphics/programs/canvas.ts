// Prints a checksum of a canvas after each call, in both pixel orders.
import { Canvas } from "drupe";
import { makeImages } from "./images.ts";
import { drawSomething, restart } from "./scene.ts";

for (const swapped of [false, true]) {
  restart();
  const { images, tiles } = makeImages();
  const canvas = new Canvas(83, 47);
  // What the screen does when the firmware puts red in the low byte.
  (canvas as { $swapped: boolean }).$swapped = swapped;
  for (let call = 0; call < 1000; call++) {
    drawSomething(canvas, images, tiles);
    let sum = 0;
    for (const pixel of canvas.pixels) sum = (Math.imul(sum, 31) + pixel) | 0;
    console.log(sum);
  }
}
