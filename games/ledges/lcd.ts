// The 84x48 monochrome LCD, drawn enlarged in the middle of its circuit board.

import { Canvas, rgb, screen } from "drupe";
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "./rules/box.ts";

/** The two colours to draw with on `Lcd.buffer`. */
export const INK = 0x000000;
export const CLEAR = 0xffffff;
/** The LCD's controller takes a column of this many pixels at a time. */
export const BANK_HEIGHT = 8;

const SCALE = 11;
const LEFT = 50;
const TOP = 76;
const WIDTH = SCREEN_WIDTH * SCALE;
const HEIGHT = SCREEN_HEIGHT * SCALE;
const UNLIT = 0x1c261e;
const LIT = 0xb9dfa2;
const CRYSTAL = 0x14231c;

export class Lcd {
  readonly buffer = new Canvas(SCREEN_WIDTH, SCREEN_HEIGHT);
  private readonly glass = new Canvas(SCREEN_WIDTH, SCREEN_HEIGHT);

  constructor() {
    drawCircuitBoard();
  }

  /** Shows the buffer. Both arguments are from 0 to 1. */
  show(backlight: number, contrast: number): void {
    const paper = mix(UNLIT, LIT, backlight);
    const ink = mix(paper, CRYSTAL, contrast);
    const from = this.buffer.pixels;
    const to = this.glass.pixels;
    for (let index = 0; index < from.length; index++) to[index] = (from[index] & CLEAR) === INK ? ink : paper;
    screen.drawImage(this.glass, LEFT, TOP, { scale: SCALE });
  }

  /** Sets eight pixels of a column, the top one from bit 0, straight on the visible screen and past the buffer. */
  write(column: number, bank: number, bits: number): void {
    for (let bit = 0; bit < BANK_HEIGHT; bit++) {
      const y = TOP + (bank * BANK_HEIGHT + bit) * SCALE;
      screen.visible.fillRect(LEFT + column * SCALE, y, SCALE, SCALE, (bits >> bit) & 1 ? CRYSTAL : LIT);
    }
  }
}

function mix(from: number, to: number, amount: number): number {
  const channel = (shift: number): number => {
    return Math.round(((from >> shift) & 255) * (1 - amount) + ((to >> shift) & 255) * amount);
  };
  return rgb(channel(16), channel(8), channel(0));
}

function drawCircuitBoard(): void {
  screen.clear(0x7d1a24);
  for (const x of [24, screen.width - 24]) {
    for (const y of [24, screen.height - 24]) {
      screen.fillCircle(x, y, 14, 0xd9b45b);
      screen.fillCircle(x, y, 8, 0x1a0a0c);
    }
  }
  for (let pin = 0; pin < 8; pin++) {
    screen.fillRect(376 + pin * 36, 12, 20, 20, 0xd9b45b);
    screen.fillCircle(386 + pin * 36, 22, 5, 0x1a0a0c);
  }
  screen.fillRect(LEFT - 20, TOP - 20, WIDTH + 48, HEIGHT + 48, 0x55101a);
  screen.fillRect(LEFT - 24, TOP - 24, WIDTH + 48, HEIGHT + 48, 0xc4c9ce);
  screen.strokeRect(LEFT - 24, TOP - 24, WIDTH + 48, HEIGHT + 48, 0xeef1f4, 3);
  screen.fillRect(LEFT - 8, TOP - 8, WIDTH + 16, HEIGHT + 16, 0x2b3330);

  const legend = [
    ["LEFT/RIGHT walk", "UP jump", "DOWN drop food"],
    ["CENTRE pause", "SW3 hold treasure", "KNOB speed"],
  ];
  legend.forEach((labels, row) => {
    labels.forEach((label, column) => {
      screen.drawText(label, 196 + column * 316, 654 + row * 44, 0xf3dede, { scale: 2, align: "center" });
    });
  });
}
