// Programs give colours as 0xRRGGBB. Memory holds pixels: the same with an alpha byte on top, which is 0xFF
// for an opaque one. A transparent pixel is 0.

const OPAQUE = 0xff << 24;

function channel(value: number): number {
  return value > 0 ? (value < 255 ? value | 0 : 255) : 0;
}

/** The colour with these amounts of red, green and blue, each from 0 to 255. */
export function rgb(red: number, green: number, blue: number): number {
  return (channel(red) << 16) | (channel(green) << 8) | channel(blue);
}

export function pixelOf(colour: number): number {
  return colour | OPAQUE;
}

export function colourOf(pixel: number): number {
  return pixel & 0xffffff;
}

export function swapRedAndBlue(pixel: number): number {
  return (pixel & 0xff00ff00) | ((pixel >> 16) & 0xff) | ((pixel & 0xff) << 16);
}
