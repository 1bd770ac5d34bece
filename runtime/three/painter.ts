// Colours the pixels of a triangle: the texture, the light and the fog, all in whole numbers.
import { store32 } from "../core/intrinsics.ts";
import { addressOfWords, newWords } from "../graphics/numbers.ts";
import type { DepthBuffer } from "./depth-buffer.ts";
import { type Basis, pack, WholeGradient } from "./gradient.ts";
import { lesser, spread } from "./numbers.ts";
import { Brush, paintRun } from "./paint.ts";
import { Texture } from "./texture.ts";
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

/** Fog has 256 thicknesses, and this many bits below them. */
const FOG_BITS = 14;
/** The eye does not notice a step of this many of a channel's 256 shades. */
const UNSEEN_SHADES = 3;

export class Painter {
  texture = Texture.plain(0);
  private readonly pixels: Int32Array;
  private readonly brush = newWords(Brush.Size);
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

  private readonly red = new WholeGradient();
  private readonly green = new WholeGradient();
  /** Blue, with red stacked on it. */
  private readonly redBlue = new WholeGradient();
  private readonly fog = new WholeGradient();
  /** Whether the fog is so even across the triangle that `evenHaze` serves for all of it. */
  private fogIsEven = true;
  private evenHaze = 0;

  constructor(
    { width, height, pixels }: RenderTarget,
    private readonly depthBuffer: DepthBuffer,
  ) {
    this.pixels = pixels;
    this.brush[Brush.Pixel] = addressOfWords(pixels);
    this.brush[Brush.PixelDown] = width << 2;
    this.brush[Brush.ToDepths] = addressOfWords(depthBuffer.depths) - addressOfWords(pixels);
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
  }

  useTexture(texture: Texture): void {
    const { brush } = this;
    this.texture = texture;
    brush[Brush.Wrap] = pack(texture.height - 1, texture.width - 1);
    brush[Brush.Pitch] = pack(texture.$pitch, 1);
    brush[Brush.Texels] = addressOfWords(texture.$texels);
  }

  /** Gets ready to paint a triangle. */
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
    this.load(Brush.Nearness, this.depthBuffer.nearness);
    this.load(Brush.RedBlue, this.redBlue);
    this.load(Brush.Green, this.green);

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

  /** A span has one thickness of fog. Says whether one of this length would then be off by a shade that shows. */
  wouldBand(length: number): boolean {
    if (this.fogIsEven) return false;
    return Math.abs(this.fog.across) * length * this.brightestFog > (UNSEEN_SHADES * 255) << FOG_BITS;
  }

  /** What fog adds to a span. Its thinner end's is used, so that light and haze together never overflow. */
  hazeOf(row: number, left: number, right: number): number {
    if (this.fogIsEven) return this.evenHaze;
    const column = this.fog.across < 0 ? (right - 1) | 0 : left;
    return this.haze[(this.fog.at(column, row) >> FOG_BITS) & 255] ?? 0;
  }

  paint(row: number, left: number, right: number, place: number, placeStep: number, haze: number): void {
    paintRun(addressOfWords(this.brush), row, left, (right - left) | 0, place, placeStep, haze);
  }

  private load(quantity: Brush, { start, down, across }: WholeGradient): void {
    const at = addressOfWords(this.brush) + (quantity << 2);
    store32(at, start);
    store32(at + (Brush.NearnessDown << 2), down);
    store32(at + (Brush.NearnessAcross << 2), across);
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
