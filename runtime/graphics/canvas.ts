import { store32 } from "../core/intrinsics.ts";
import { colourOf, pixelOf } from "./colour.ts";
import { blankImage, Image } from "./image.ts";
import { addressOfWords, checkedSide } from "./numbers.ts";
import { Surface } from "./surface.ts";

/**
 * An opaque picture off the screen, black at first, to draw on and then show with `drawImage`.
 *
 * @example
 * const lcd = new Canvas(84, 48);
 * lcd.fillRect(10, 40, 20, 2, 0xffffff);
 * screen.drawImage(lcd, 8, 96, { scale: 12 });
 */
export class Canvas extends Surface {
  /** The pixels, row by row, to read or write. Each is `0xff000000 | colour`; the top byte does not show. */
  readonly pixels: Int32Array;

  constructor(width: number, height: number) {
    super(checkedSide(width), checkedSide(height), 0, width << 2, false);
    this.pixels = new Int32Array(Math.imul(width, height));
    this.$address = addressOfWords(this.pixels);
    this.clear();
  }

  /** A copy of the canvas as it is now, in which pixels of the given colour are transparent. */
  toImage(transparentColour = -1): Image {
    const image = blankImage(this.width, this.height, transparentColour !== -1);
    const { pixels } = this;
    for (let index = 0; index < pixels.length; index++) {
      const colour = colourOf(pixels[index]);
      if (colour !== transparentColour) store32((image.$address + (index << 2)) | 0, pixelOf(colour));
    }
    return image;
  }

  /** @internal The pixels as an image, for one draw on `target`. */
  $view(target: Surface): Image {
    if (target === this) return this.toImage();
    return new Image(this.width, this.height, this.$address, this.$pitch, false, this.pixels);
  }
}
