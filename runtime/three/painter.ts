// The innermost loop: a run of pixels along which everything changes in equal steps.
//
// Six quantities travel as 16-bit halves of three words, so that one addition steps two of them:
//   place      v | u          in 256ths of a texel
//   redBlue    red | blue     the light that gets through the fog
//   fogGreen   fog | green
import { Texture } from "./texture.ts";

/** What a renderer draws on: a canvas. */
export interface RenderTarget {
  readonly width: number;
  readonly height: number;
  readonly pixels: Int32Array;
}

/** Things fade into `colour` between the distances `start` and `end`. Nothing farther is drawn. */
export interface Fog {
  readonly colour: number;
  readonly start: number;
  readonly end: number;
}

/** Light and fog stay this far from both ends of their 16 bits, so that rounding never wraps them round. */
export const MARGIN = 128;
/** Full light, and the thickest fog. */
export const FULL = 0xff00;
/** With a brighter fog, rounding could carry from one channel of a pixel into the next. */
const BRIGHTEST_FOG = 252;

/** Two halves in a word. A negative `low` borrows from `high`, just as adding it must. */
export function pack(high: number, low: number): number {
  return ((high << 16) + (low | 0)) | 0;
}

export class Painter {
  texture = Texture.plain(0);
  private readonly pixels: Int32Array;
  /** The nearness of what each pixel shows. */
  private readonly depths: Int32Array;
  /** What each of 256 thicknesses of fog adds to a pixel. */
  private readonly haze = new Int32Array(256);
  private fogColour = -1;
  private fogEnd = 0;
  private fogRate = 0;

  constructor(target: RenderTarget) {
    this.pixels = target.pixels;
    this.depths = new Int32Array(target.pixels.length);
  }

  /** Empties the picture, so that only fog shows. */
  clear(fog: Fog): void {
    if (!(fog.start < fog.end && fog.end < Infinity)) throw new RangeError("Fog must start before it ends");
    this.fogEnd = fog.end;
    this.fogRate = 1 / (fog.end - fog.start);
    if (fog.colour !== this.fogColour) this.mixHaze(fog.colour);
    this.pixels.fill(this.haze[255]);
    this.depths.fill(0);
  }

  /** How much of something at this depth shows through the fog, from 0 to 1. */
  clarity(depth: number): number {
    const share = (this.fogEnd - depth) * this.fogRate;
    return share < 1 ? (share > 0 ? share : 0) : 1;
  }

  /** Paints the pixels from `start` up to `end`, but for those that show something nearer. */
  run(
    start: number,
    end: number,
    nearness: number,
    place: number,
    redBlue: number,
    fogGreen: number,
    nearnessStep: number,
    placeStep: number,
    redBlueStep: number,
    fogGreenStep: number,
  ): void {
    const { pixels, depths, haze } = this;
    const { $texels: texels, $mask: mask } = this.texture;
    for (let at = start; at < end; at++) {
      if (nearness > depths[at]) {
        depths[at] = nearness;
        const texel = texels[(((place >>> 24) << 8) | ((place >> 8) & 0xff)) & mask];
        const red = Math.imul(texel >> 16, redBlue >>> 16) & 0xff0000;
        const green = Math.imul(texel & 0xff00, fogGreen & 0xffff) >>> 24;
        const blue = Math.imul(texel & 0xff, redBlue & 0xffff) >>> 16;
        pixels[at] = (haze[fogGreen >>> 24] + (red | (green << 8) | blue)) | 0;
      }
      nearness = (nearness + nearnessStep) | 0;
      place = (place + placeStep) | 0;
      redBlue = (redBlue + redBlueStep) | 0;
      fogGreen = (fogGreen + fogGreenStep) | 0;
    }
  }

  private mixHaze(colour: number): void {
    this.fogColour = colour;
    for (let thickness = 0; thickness < 256; thickness++) {
      let pixel = 0xff << 24;
      for (let shift = 0; shift < 24; shift += 8) {
        pixel |= ((Math.min((colour >> shift) & 255, BRIGHTEST_FOG) * thickness) / 255) << shift;
      }
      this.haze[thickness] = pixel;
    }
  }
}
