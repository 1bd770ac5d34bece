import type { Picture } from "../../qemu/screen/picture.ts";

/** Gives the mean colour of any square of a picture in constant time, from a table of sums. */
export class MeanColours {
  private readonly pitch: number;
  private readonly sums: Uint32Array;

  constructor({ width, height, rgb }: Picture) {
    const pitch = (this.pitch = 3 * (width + 1));
    const sums = (this.sums = new Uint32Array(pitch * (height + 1)));
    for (let y = 0, from = 0; y < height; y++) {
      for (let at = (y + 1) * pitch + 3; at < (y + 2) * pitch; at++) {
        sums[at] = rgb[from++] + sums[at - 3] + sums[at - pitch] - sums[at - pitch - 3];
      }
    }
  }

  /** Offsets can be added, as positions can. */
  offset(x: number, y: number): number {
    return y * this.pitch + 3 * x;
  }

  /** As 0xRRGGBB, of the square whose top left corner is at `offset`. */
  at(offset: number, side: number): number {
    const { sums } = this;
    const across = 3 * side;
    const down = this.pitch * side;
    let colour = 0;
    for (let at = offset; at < offset + 3; at++) {
      const sum = sums[at + down + across] - sums[at + down] - sums[at + across] + sums[at];
      colour = (colour << 8) | (sum / (side * side));
    }
    return colour;
  }
}
