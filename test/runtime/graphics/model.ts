// What each drawing call means, a pixel at a time and with no regard for speed.
import { glyphRow, largeFont } from "../../../runtime/graphics/font.ts";
import { art, PALETTE, type Target } from "./programs/scene.ts";

type Rows = (number | undefined)[][];
const { floor, abs, max, sign } = Math;

const crop = (rows: Rows, x: number, y: number, width: number, height: number) =>
  rows.slice(y, y + height).map((row) => row.slice(x, x + width));
const repeat = <T>(items: T[], times: number) => items.flatMap((item) => Array<T>(times).fill(item));
const scaled = (rows: Rows, times: number) =>
  repeat(
    rows.map((row) => repeat(row, times)),
    times,
  );
const paint = (text: string[]): Rows => text.map((row) => [...row].map((mark) => PALETTE[mark as "a"]));

export function images(): { images: Rows[]; tiles: Rows[] } {
  const sheet = paint(art(18, 10, 30));
  const whole = [0, 3, 50, 100].map((holes) => paint(art(45, 9, holes)));
  return {
    images: [...whole, crop(sheet, 3, 2, 7, 5), scaled(sheet, 3), scaled(crop(sheet, 0, 0, 3, 2), 7)],
    tiles: [0, 5].flatMap((y) => [0, 9].map((x) => crop(sheet, x, y, 9, 5))),
  };
}

export class Model implements Target<Rows> {
  private clip = [0, 0, Infinity, Infinity];

  constructor(
    readonly width: number,
    readonly height: number,
    readonly colours = new Int32Array(width * height),
  ) {}

  setPixel(x: number, y: number, colour: number | undefined) {
    [x, y] = [floor(x), floor(y)];
    const [left, top, width, height] = this.clip;
    if (x < max(left, 0) || y < max(top, 0) || x >= left + width || y >= top + height) return;
    if (x < this.width && y < this.height && colour !== undefined) this.colours[y * this.width + x] = colour;
  }

  private where(colour: number, x: number, y: number, inside: (across: number, down: number) => boolean) {
    for (let row = 0; row < this.height; row++) {
      for (let column = 0; column < this.width; column++) {
        if (inside(column - floor(x), row - floor(y))) this.setPixel(column, row, colour);
      }
    }
  }

  clear(colour: number) {
    this.where(colour, 0, 0, () => true);
  }

  fillRect(x: number, y: number, width: number, height: number, colour: number) {
    this.strokeRect(x, y, width, height, colour, Infinity);
  }

  strokeRect(x: number, y: number, width: number, height: number, colour: number, thickness: number) {
    this.where(colour, x, y, (across, down) => {
      const depth = Math.min(across, down, width - 1 - across, height - 1 - down);
      return depth >= 0 && depth < thickness;
    });
  }

  fillCircle(x: number, y: number, radius: number, colour: number) {
    this.strokeCircle(x, y, radius, colour, Infinity);
  }

  strokeCircle(x: number, y: number, radius: number, colour: number, thickness: number) {
    this.where(colour, x, y, (across, down) => {
      const distance = Math.sqrt(across ** 2 + down ** 2) - 0.5;
      return distance < radius && distance > radius - thickness;
    });
  }

  /** The pixel nearest the true line, in each row or column. */
  drawLine(x0: number, y0: number, x1: number, y1: number, colour: number): void {
    const [dx, dy] = [floor(x1) - floor(x0), floor(y1) - floor(y0)];
    if ((abs(dy) > abs(dx) ? dy : dx) < 0) return this.drawLine(x1, y1, x0, y0, colour);
    const length = max(abs(dx), abs(dy));
    for (let step = 0; step <= length; step++) {
      const part = (whole: number) => sign(whole) * Math.round((abs(whole) * step) / (length || 1));
      this.setPixel(x0 + part(dx), y0 + part(dy), colour);
    }
  }

  drawImage(image: Rows, x: number, y: number, { scale = 1, flipX = false, flipY = false } = {}) {
    scaled(flipY ? image.toReversed() : image, scale).forEach((row, down) =>
      (flipX ? row.toReversed() : row).forEach((colour, across) =>
        this.setPixel(x + across, y + down, colour),
      ),
    );
  }

  drawTileMap(grid: number[][], tiles: Rows[], x: number, y: number) {
    grid.forEach((cells, row) =>
      cells.forEach((cell, column) => this.drawImage(tiles[cell] ?? [], x + column * 9, y + row * 5)),
    );
  }

  drawText(text: string, x: number, y: number, colour: number, { scale = 1, align = "left" }) {
    text.split("\n").forEach((line, index) => {
      const rows = Array.from({ length: 16 }, (_, row) =>
        Array.from({ length: line.length * 8 }, (_, column) =>
          glyphRow(largeFont, line.charCodeAt(column >> 3), row) & (0x80 >> (column % 8))
            ? colour
            : undefined,
        ),
      );
      const shift = ["left", "center", "right"].indexOf(align) * line.length * 4 * scale;
      this.drawImage(rows, x - shift, y + index * 16 * scale, { scale });
    });
  }

  setClip(...rectangle: number[]) {
    this.clip = rectangle.map(floor);
  }

  resetClip() {
    this.setClip(0, 0, Infinity, Infinity);
  }
}
