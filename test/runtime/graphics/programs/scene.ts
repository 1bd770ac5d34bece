// A seeded series of drawing calls. It is run on the board, and on the host against model.ts.

/** The calls that the scene makes, with an image of either side. */
export interface Target<Image> {
  readonly width: number;
  readonly height: number;
  clear(colour: number): void;
  setPixel(x: number, y: number, colour: number): void;
  fillRect(x: number, y: number, width: number, height: number, colour: number): void;
  strokeRect(x: number, y: number, width: number, height: number, colour: number, thickness: number): void;
  drawLine(x0: number, y0: number, x1: number, y1: number, colour: number): void;
  fillCircle(x: number, y: number, radius: number, colour: number): void;
  strokeCircle(x: number, y: number, radius: number, colour: number, thickness: number): void;
  drawImage(
    image: Image,
    x: number,
    y: number,
    style: { scale: number; flipX: boolean; flipY: boolean },
  ): void;
  drawTileMap(grid: number[][], tiles: Image[], x: number, y: number): void;
  drawText(text: string, x: number, y: number, colour: number, style: { scale: number; align: Align }): void;
  setClip(x: number, y: number, width: number, height: number): void;
  resetClip(): void;
}

type Align = "left" | "center" | "right";
const ALIGNS: Align[] = ["left", "center", "right"];
const TEXTS = ["Wy", "a b\n\n@_|", "é~", "", "The quick brown fox"];
export const PALETTE = { a: 0x102030, b: 0xff8000, c: 0 };

let state = 1;

export function below(limit: number): number {
  state = (state * 48271) % 2147483647;
  return state % limit;
}

export function restart(): void {
  state = 1;
}

/** Text for `pixelArt`, in which about `holes` pixels in a hundred are transparent. */
export function art(width: number, height: number, holes: number): string[] {
  const rows: string[] = [];
  for (let y = 0; y < height; y++) {
    let row = "";
    for (let x = 0; x < width; x++) row += below(100) < holes ? "." : "abc"[below(3)];
    rows.push(row);
  }
  return rows;
}

/** Makes one call, which often reaches past the edges. */
export function drawSomething<Image>(target: Target<Image>, images: Image[], tiles: Image[]): void {
  const x = below(target.width * 6) / 4 - target.width / 4;
  const y = below(target.height * 6) / 4 - target.height / 4;
  const width = below(target.width) - 3;
  const height = below(target.height) - 3;
  const colour = below(0x1000000);
  const scale = below(2) === 0 ? 1 : 1 + below(6);
  switch (below(16)) {
    case 0:
      if (below(4) === 0) return target.clear(colour);
      for (let dot = 0; dot < 40; dot++) target.setPixel(x + below(40) / 2, y - below(12) / 2, colour + dot);
      return;
    case 1:
      return target.fillRect(x, y, width, height, colour);
    case 2:
      return target.fillRect(0, below(2) * y, target.width, height, colour);
    case 3:
      return target.strokeRect(x, y, width, height, colour, scale);
    case 4:
      return target.drawLine(x, y, 3 * width - target.width, 3 * height - target.height, colour);
    case 5:
      return target.drawLine(x, y, below(2) === 0 ? width : 3000 - 60 * width, height, colour);
    case 6:
      return target.fillCircle(x, y, height, colour);
    case 7:
      return target.strokeCircle(x, y, height, colour, scale);
    case 8:
      return target.drawTileMap(
        [0, 1, 2, 3].map(() => [0, 1, 2, 3, 4].map(() => below(6) - 1)),
        tiles,
        x,
        y,
      );
    case 9:
    case 10:
      return target.drawText(TEXTS[below(TEXTS.length)], x, y, colour, { scale, align: ALIGNS[below(3)] });
    case 11:
      return below(3) === 0 ? target.setClip(x, y, width, height) : target.resetClip();
    default:
      return target.drawImage(images[below(images.length)], x, y, {
        scale,
        flipX: below(2) === 0,
        flipY: below(2) === 0,
      });
  }
}
