// The drawing part of the public module.
export { Canvas } from "./canvas.ts";
export { rgb } from "./colour.ts";
export { type Font, largeFont, smallFont } from "./font.ts";
export { Image, pixelArt } from "./image.ts";
export { type Screen, screen } from "./screen.ts";
export type { ImageStyle, Surface } from "./surface.ts";
export { type TextStyle, textWidth } from "./text.ts";
