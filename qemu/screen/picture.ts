import { createHash } from "node:crypto";
import { PNG } from "pngjs";
import type { BitmapFont } from "../../compiler/source/assets/fonts/bitmap-font.ts";

/** A rectangle, in pixels. */
export interface Region {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

const HASH_DIGITS = 16;
const PNG_RGB = 2;
const SMALL_PNG = { filterType: 2, deflateLevel: 6 };
const QUICK_PNG = { filterType: 0, deflateLevel: 3 };

/** The visible pixels, whatever the framebuffer's depth, order and pitch. */
export class Picture {
  #hash?: string;

  constructor(
    readonly width: number,
    readonly height: number,
    /** Three bytes a pixel, row by row. */
    readonly rgb: Buffer,
    /** @internal The fonts of the program that drew it. */
    readonly fonts: readonly BitmapFont[] = [],
  ) {}

  /** @internal */
  static fromPpm(file: Buffer): Picture {
    const [header, width, height] = /^P6\s(\d+) (\d+)\s255\s/.exec(file.toString("latin1", 0, 32))!;
    const [across, down, rgb] = [Number(width), Number(height), file.subarray(header.length)];
    // QEMU pads each row to a whole number of words.
    const pitch = rgb.length / down;
    if (pitch === across * 3) return new Picture(across, down, rgb);
    const rows = Array.from({ length: down }, (_, row) =>
      rgb.subarray(row * pitch, row * pitch + across * 3),
    );
    return new Picture(across, down, Buffer.concat(rows));
  }

  static fromPng(file: Buffer): Picture {
    const { width, height, data } = PNG.sync.read(file);
    const rgb = Buffer.alloc(width * height * 3);
    for (let from = 0, to = 0; to < rgb.length; from++) if (from % 4 !== 3) rgb[to++] = data[from];
    return new Picture(width, height, rgb);
  }

  /** As 0xRRGGBB, or -1 outside the picture. */
  pixel(x: number, y: number): number {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return -1;
    const at = (y * this.width + x) * 3;
    return (this.rgb[at] << 16) | (this.rgb[at + 1] << 8) | this.rgb[at + 2];
  }

  /** The start of the SHA-256 of the size ("1024x768") and the pixels, in hexadecimal. */
  hash(): string {
    const hash = createHash("sha256").update(`${this.width}x${this.height}`);
    return (this.#hash ??= hash.update(this.rgb).digest("hex").slice(0, HASH_DIGITS));
  }

  equals(other: Picture): boolean {
    return this.width === other.width && this.rgb.equals(other.rgb);
  }

  /** Whether it is all of one colour. */
  isBlank(): boolean {
    return this.rgb.subarray(3).equals(this.rgb.subarray(0, -3));
  }

  hasColour(colour: number): boolean {
    const { rgb } = this;
    for (let at = 0; at < rgb.length; at += 3) {
      if (((rgb[at] << 16) | (rgb[at + 1] << 8) | rgb[at + 2]) === colour) return true;
    }
    return false;
  }

  /** The region must lie within the picture. */
  crop({ x, y, width, height }: Region): Picture {
    const rgb = Buffer.alloc(width * height * 3);
    for (let row = 0; row < height; row++) {
      const from = ((y + row) * this.width + x) * 3;
      this.rgb.copy(rgb, row * width * 3, from, from + width * 3);
    }
    return new Picture(width, height, rgb, this.fonts);
  }

  png(): Buffer {
    return this.encode(SMALL_PNG);
  }

  /** @internal Twice the size, in half the time. */
  quickPng(): Buffer {
    return this.encode(QUICK_PNG);
  }

  private encode(packing: typeof SMALL_PNG): Buffer {
    const png = Object.assign(new PNG(), { width: this.width, height: this.height, data: this.rgb });
    const format = { colorType: PNG_RGB, inputColorType: PNG_RGB, inputHasAlpha: false } as const;
    return PNG.sync.write(png, { ...format, ...packing, deflateStrategy: 0 });
  }
}

/** A picture of where two of one size differ: those pixels in red, over a faint copy of the first. */
export function difference(first: Picture, second: Picture): { picture: Picture; pixels: number } {
  const [a, b] = [first.rgb, second.rgb];
  const rgb = Buffer.alloc(a.length);
  let pixels = 0;
  for (let at = 0; at < rgb.length; at += 3) {
    if (a[at] === b[at] && a[at + 1] === b[at + 1] && a[at + 2] === b[at + 2]) {
      rgb[at] = rgb[at + 1] = rgb[at + 2] = 192 + (a[at + 1] >> 2);
    } else {
      rgb[at] = 255;
      pixels++;
    }
  }
  return { picture: new Picture(first.width, first.height, rgb), pixels };
}
