// Colours the pixels of a triangle: the depth test, the texture, the light and the fog, all in whole numbers.
import { type Basis, WholeGradient } from "./gradient.ts";
import { lesser, spread } from "./numbers.ts";
import type { Run } from "./run.ts";
import { TEXEL_ROOM, Texture } from "./texture.ts";
import type { Vertex } from "./vertex.ts";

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

/** A colour over the whole picture, which hides it by `opacity`, from 0 to 1. */
export interface Wash {
  readonly colour: number;
  readonly opacity: number;
}

export const LARGEST_SIDE = 2048;
/** Fog has 256 thicknesses, and this many bits below them. */
const FOG_BITS = 14;
/** The eye does not notice a step of this many of a channel's 256 shades. */
const UNSEEN_SHADES = 3;

/** A texel in a light. Red needs no mask, as the channels below it add less than one shade. */
function lit(texel: number, redBlue: number, green: number): number {
  const litGreen = Math.imul(texel & 0xff00, green);
  const litRed = Math.imul(texel, redBlue >>> 24);
  const litBlue = Math.imul(texel & 0xff, redBlue & 0xffff);
  return ((litGreen >>> 24) << 8) + ((litRed >>> 24) << 16) + (litBlue >>> 16);
}

export class Painter {
  texture = Texture.plain(0);
  readonly width: number;
  readonly height: number;
  private readonly pixels: Int32Array;
  /** The nearness of what each pixel shows. */
  private readonly depths: Int32Array;
  /** Light has 16 bits. Each step across or down rounds it by up to 1, so it keeps this far from both ends. */
  private readonly margin: number;
  private readonly fullLight: number;

  /** What each thickness of fog adds to a pixel, and the wash with it. */
  private readonly haze = new Int32Array(256);
  private fogColour = -1;
  private washColour = 0;
  /** The share of the picture that shows through the wash. */
  private clearness = 1;
  private brightestFog = 0;
  private fogEnd = 0;
  private fogRate = 0;

  private readonly nearness = new WholeGradient();
  private readonly red = new WholeGradient();
  private readonly green = new WholeGradient();
  /** Blue, with red stacked on it. */
  private readonly redBlue = new WholeGradient();
  private readonly fog = new WholeGradient();
  /** Whether the fog is so even across the triangle that `evenHaze` serves for all of it. */
  private fogIsEven = true;
  private evenHaze = 0;

  constructor({ width, height, pixels }: RenderTarget) {
    if (Math.max(width, height) > LARGEST_SIDE) {
      throw new RangeError("A renderer's canvas may be at most 2048 pixels on a side");
    }
    this.width = width;
    this.height = height;
    this.pixels = pixels;
    this.depths = new Int32Array(pixels.length);
    this.margin = width + height + 2;
    this.fullLight = 0xffff - 2 * this.margin;
  }

  /** Empties the picture, so that only fog shows. */
  clear(fog: Fog, wash: Wash): void {
    if (!(fog.start < fog.end && fog.end < Infinity)) throw new RangeError("Fog must start before it ends");
    this.fogEnd = fog.end;
    this.fogRate = 1 / (fog.end - fog.start);
    const clearness = wash.opacity > 0 ? 1 - lesser(wash.opacity, 1) : 1;
    if (fog.colour !== this.fogColour || wash.colour !== this.washColour || clearness !== this.clearness)
      this.mixHaze(fog.colour, wash.colour, clearness);
    this.pixels.fill(this.haze[255] ?? 0);
    this.depths.fill(0);
  }

  /** Gets ready to find what shows of a triangle. */
  fitDepth(basis: Basis, a: Vertex, b: Vertex, c: Vertex): void {
    this.nearness.fit(basis, a.nearness, b.nearness, c.nearness);
  }

  /** Gets ready to paint it. */
  fitLight(basis: Basis, a: Vertex, b: Vertex, c: Vertex): void {
    const { margin } = this;
    const fullLight = this.fullLight * this.clearness;
    const fogA = this.fogAt(a.depth);
    const fogB = this.fogAt(b.depth);
    const fogC = this.fogAt(c.depth);
    const atA = fullLight - fogA * fullLight;
    const atB = fullLight - fogB * fullLight;
    const atC = fullLight - fogC * fullLight;
    this.red.fit(basis, margin + a.red * atA, margin + b.red * atB, margin + c.red * atC);
    this.green.fit(basis, margin + a.green * atA, margin + b.green * atB, margin + c.green * atC);
    this.redBlue.fit(basis, margin + a.blue * atA, margin + b.blue * atB, margin + c.blue * atC);
    this.redBlue.stack(this.red);

    const thinnest = lesser(lesser(fogA, fogB), fogC);
    this.fogIsEven = spread(fogA, fogB, fogC) * this.brightestFog <= UNSEEN_SHADES;
    if (this.fogIsEven) {
      this.evenHaze = this.haze[(thinnest * 255) & 255] ?? 0;
    } else {
      const thickest = 255 << FOG_BITS;
      const half = 1 << (FOG_BITS - 1);
      this.fog.fit(basis, half + fogA * thickest, half + fogB * thickest, half + fogC * thickest);
    }
  }

  /** A run has one thickness of fog. Says whether one of this length would then be off by a shade that shows. */
  wouldBand(length: number): boolean {
    if (this.fogIsEven) return false;
    return Math.abs(this.fog.across) * length * this.brightestFog > (UNSEEN_SHADES * 255) << FOG_BITS;
  }

  /** The first pixel from `start` that shows nothing nearer, or `end`. `origin` is the row's in the basis's column. */
  skipHidden(start: number, end: number, origin: number, y: number): number {
    const { depths } = this;
    const step = this.nearness.across;
    if (start < 0 || end > depths.length) return end;
    let at = start;
    for (let nearness = this.nearness.at((start - origin) | 0, y); at < end && nearness <= depths[at]; at++) {
      nearness = (nearness + step) | 0;
    }
    return at;
  }

  /** Paints the runs before `stop`. */
  paint(first: Run, stop: Run): void {
    const { pixels, depths, fogIsEven, evenHaze } = this;
    const { $texels: texels, $mask: mask } = this.texture;
    const nearnessStep = this.nearness.across;
    const redBlueStep = this.redBlue.across;
    const greenStep = this.green.across;
    // Saying once that a run is inside the arrays saves checking each pixel.
    const { length } = depths;
    if (length > pixels.length || texels.length < TEXEL_ROOM) return;
    for (let run = first; run !== stop; run = run.next) {
      const { start, end, x, y, placeStep } = run;
      if (start < 0 || end > length) return;
      const haze = fogIsEven ? evenHaze : this.hazeOf(x, (x + end - start - 1) | 0, y);
      let nearness = this.nearness.at(x, y);
      let redBlue = this.redBlue.at(x, y);
      let green = this.green.at(x, y);
      let { place } = run;
      for (let at = start; at < end; at++) {
        if (nearness > depths[at]) {
          const whole = place & mask;
          const texel = texels[(whole | (whole << 8)) >>> 16];
          depths[at] = nearness;
          pixels[at] = (haze + lit(texel, redBlue, green)) | 0;
        }
        nearness = (nearness + nearnessStep) | 0;
        place = (place + placeStep) | 0;
        redBlue = (redBlue + redBlueStep) | 0;
        green = (green + greenStep) | 0;
      }
    }
  }

  /** The thinner end's fog is used, so that light and haze together never overflow. */
  private hazeOf(firstX: number, lastX: number, y: number): number {
    return this.haze[(this.fog.at(this.fog.across < 0 ? lastX : firstX, y) >> FOG_BITS) & 255] ?? 0;
  }

  /** From 0 for none to 1 for nothing but fog. */
  private fogAt(depth: number): number {
    const share = 1 - (this.fogEnd - depth) * this.fogRate;
    return share > 0 ? (share < 1 ? share : 1) : 0;
  }

  private mixHaze(fog: number, wash: number, clearness: number): void {
    this.fogColour = fog;
    this.washColour = wash;
    this.clearness = clearness;
    this.brightestFog = Math.max((fog >> 16) & 255, (fog >> 8) & 255, fog & 255);
    const room = this.fullLight / 0xffff;
    const washShare = (1 - clearness) * room;
    for (let thickness = 0; thickness < 256; thickness++) {
      const fogShare = (thickness / 255) * room * clearness;
      const channel = (shift: number): number =>
        (((fog >> shift) & 255) * fogShare + ((wash >> shift) & 255) * washShare) << shift;
      this.haze[thickness] = (0xff << 24) | channel(16) | channel(8) | channel(0);
    }
  }
}
