import { load32, store32, unlikely } from "../core/intrinsics.ts";
import { fillRows } from "../core/words.ts";
import { blit, blitTiles } from "./blit.ts";
import type { Canvas } from "./canvas.ts";
import { colourOf, pixelOf, swapRedAndBlue } from "./colour.ts";
import { Image } from "./image.ts";
import { checkedScale, coordinate, pixelAddress } from "./numbers.ts";
import { line, ring } from "./shapes.ts";
import { type TextStyle, write } from "./text.ts";

/** How an image is drawn. */
export interface ImageStyle {
  /** How many times to enlarge it: a whole number, 1 if left out. */
  readonly scale?: number;
  /** Exchanges left and right. */
  readonly flipX?: boolean;
  /** Turns it upside down. */
  readonly flipY?: boolean;
}

/**
 * Something to draw on: the screen or a canvas. (0, 0) is the top left pixel, and colours are 0xRRGGBB.
 * Positions and sizes are rounded down, and whatever falls outside is cut off.
 */
export abstract class Surface {
  /** @internal The clip rectangle. Its right and bottom edges are outside it. */
  $left = 0;
  /** @internal */
  $top = 0;
  /** @internal */
  $right: number;
  /** @internal */
  $bottom: number;

  /** @internal A part of the clip rectangle that is known to need no `$willDraw`. It may be empty. */
  $readyLeft = 0;
  /** @internal */
  $readyTop = 0;
  /** @internal */
  $readyRight = 0;
  /** @internal */
  $readyBottom = 0;

  /** @internal */
  protected constructor(
    readonly width: number,
    readonly height: number,
    /** @internal The top left pixel. `$willDraw` may change it. */
    public $address: number,
    /** @internal Bytes from one row to the next. */
    readonly $pitch: number,
    /** @internal Whether red is a pixel's low byte. */
    readonly $swapped: boolean,
  ) {
    this.$right = width;
    this.$bottom = height;
  }

  /** Fills everything with a colour: black, unless another is given. */
  clear(colour = 0): void {
    this.$fill(0, 0, this.width, this.height, this.$pixel(colour));
  }

  setPixel(x: number, y: number, colour: number): void {
    if (x >= this.$readyLeft && x < this.$readyRight && y >= this.$readyTop && y < this.$readyBottom) {
      store32(pixelAddress(this.$address, this.$pitch, x | 0, y | 0), this.$pixel(colour));
    } else {
      this.$setUnreadyPixel(x, y, colour | 0);
    }
  }

  /** The colour at a point, or -1 if that is outside. */
  getPixel(x: number, y: number): number {
    const column = coordinate(x);
    const row = coordinate(y);
    if (column < 0 || row < 0 || column >= this.width || row >= this.height) return -1;
    return colourOf(this.$pixel(load32(pixelAddress(this.$readAddress(), this.$pitch, column, row))));
  }

  fillRect(x: number, y: number, width: number, height: number, colour: number): void {
    const left = coordinate(x);
    const top = coordinate(y);
    this.$fill(
      left,
      top,
      (left + coordinate(width)) | 0,
      (top + coordinate(height)) | 0,
      this.$pixel(colour),
    );
  }

  /** Draws a border just inside a rectangle. */
  strokeRect(x: number, y: number, width: number, height: number, colour: number, thickness = 1): void {
    const left = coordinate(x);
    const top = coordinate(y);
    const right = (left + coordinate(width)) | 0;
    const bottom = (top + coordinate(height)) | 0;
    const edge = coordinate(thickness);
    const pixel = this.$pixel(colour);
    this.$fill(left, top, right, Math.min((top + edge) | 0, bottom), pixel);
    this.$fill(left, Math.max((bottom - edge) | 0, top), right, bottom, pixel);
    this.$fill(left, top, Math.min((left + edge) | 0, right), bottom, pixel);
    this.$fill(Math.max((right - edge) | 0, left), top, right, bottom, pixel);
  }

  /** Draws a line one pixel wide, with both of its ends. */
  drawLine(x0: number, y0: number, x1: number, y1: number, colour: number): void {
    if (x0 !== x0 || y0 !== y0 || x1 !== x1 || y1 !== y1) return;
    line(this, coordinate(x0), coordinate(y0), coordinate(x1), coordinate(y1), this.$pixel(colour));
  }

  /** Draws a disc around (x, y), `2 * radius + 1` pixels across. */
  fillCircle(x: number, y: number, radius: number, colour: number): void {
    ring(this, coordinate(x), coordinate(y), coordinate(radius), -1, this.$pixel(colour));
  }

  /** Draws the rim of the disc that `fillCircle` draws. */
  strokeCircle(x: number, y: number, radius: number, colour: number, thickness = 1): void {
    const outer = coordinate(radius);
    ring(this, coordinate(x), coordinate(y), outer, (outer - coordinate(thickness)) | 0, this.$pixel(colour));
  }

  /**
   * Draws an image or a canvas with its top left corner at (x, y).
   *
   * @example screen.drawImage(hero, x, y, { scale: 2, flipX: speed < 0 });
   */
  drawImage(source: Image | Canvas, x: number, y: number, style?: ImageStyle): void {
    let image = source instanceof Image ? source : source.$view(this);
    if (style?.flipX) image = image.flippedX();
    if (style?.flipY) image = image.flippedY();
    blit(this, image, coordinate(x), coordinate(y), checkedScale(style?.scale ?? 1));
  }

  /**
   * Draws `tiles[grid[row][column]]` in each cell of a map whose top left corner is at (x, y). Cells are the
   * size of the first tile, and a number that has no tile leaves its cell as it was.
   *
   * @example screen.drawTileMap(level, sheet.split(32, 32), -cameraX, 0);
   */
  drawTileMap(grid: readonly (readonly number[])[], tiles: readonly Image[], x: number, y: number): void {
    blitTiles(this, grid, tiles, coordinate(x), coordinate(y));
  }

  /**
   * Draws text with the top of its first line at `y`. `"\n"` starts a new line.
   *
   * @example screen.drawText("Game Won", screen.width / 2, 300, 0xffd700, { scale: 4, align: "center" });
   */
  drawText(text: string, x: number, y: number, colour: number, style?: TextStyle): void {
    write(this, text, coordinate(x), coordinate(y), this.$pixel(colour), style);
  }

  /** Keeps all drawing, `clear` included, inside a rectangle until `resetClip`. */
  setClip(x: number, y: number, width: number, height: number): void {
    this.$left = Math.max(coordinate(x), 0);
    this.$top = Math.max(coordinate(y), 0);
    this.$right = Math.min((coordinate(x) + coordinate(width)) | 0, this.width);
    this.$bottom = Math.min((coordinate(y) + coordinate(height)) | 0, this.height);
    this.$readyRight = 0;
  }

  resetClip(): void {
    this.setClip(0, 0, this.width, this.height);
  }

  /** @internal Fills what shows of a rectangle, given by its edges. */
  $fill(x0: number, y0: number, x1: number, y1: number, pixel: number): void {
    const left = Math.max(x0, this.$left);
    const top = Math.max(y0, this.$top);
    const right = Math.min(x1, this.$right);
    const bottom = Math.min(y1, this.$bottom);
    if (left >= right || top >= bottom) return;
    this.$willDraw(left, top, right, bottom, true);
    const address = pixelAddress(this.$address, this.$pitch, left, top);
    fillRows(address, (right - left) | 0, pixel, (bottom - top) | 0, this.$pitch);
  }

  /** @internal Called before pixels in a rectangle are written. `opaque` promises that all of them will be. */
  $willDraw(_left: number, _top: number, _right: number, _bottom: number, _opaque: boolean): void {}

  /** @internal Sets the rectangle that is ready: all of the clip rectangle, unless `$willDraw` has work to do. */
  $findReady(): void {
    this.$makeReady(0, 0, this.width, this.height);
  }

  /** @internal */
  $makeReady(left: number, top: number, right: number, bottom: number): void {
    this.$readyLeft = Math.max(left, this.$left);
    this.$readyTop = Math.max(top, this.$top);
    this.$readyRight = Math.min(right, this.$right);
    this.$readyBottom = Math.min(bottom, this.$bottom);
  }

  /** Where the picture as drawn so far can be read. */
  protected $readAddress(): number {
    return this.$address;
  }

  private $setUnreadyPixel(x: number, y: number, colour: number): void {
    unlikely();
    const column = coordinate(x);
    const row = coordinate(y);
    if (column < this.$left || column >= this.$right || row < this.$top || row >= this.$bottom) return;
    this.$willDraw(column, row, (column + 1) | 0, (row + 1) | 0, false);
    store32(pixelAddress(this.$address, this.$pitch, column, row), this.$pixel(colour));
    this.$findReady();
  }

  private $pixel(colour: number): number {
    return this.$swapped ? swapRedAndBlue(pixelOf(colour)) : pixelOf(colour);
  }
}
