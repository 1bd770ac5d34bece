// Everything lies on whole pixels of the LCD, so what the rules see is exactly what is drawn.

export const SCREEN_WIDTH = 84;
export const SCREEN_HEIGHT = 48;

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function partlyOnScreen(box: Box): boolean {
  return overlap(box, { x: 0, y: 0, width: SCREEN_WIDTH, height: SCREEN_HEIGHT });
}

export function whollyOnScreen(box: Box): boolean {
  return box.x >= 0 && box.y >= 0 && box.x + box.width <= SCREEN_WIDTH && box.y + box.height <= SCREEN_HEIGHT;
}

/** Turns a speed in fractions of a pixel into steps of whole pixels. */
export class Stepper {
  private fraction = 0;

  steps(speed: number): number {
    this.fraction += speed;
    const whole = this.fraction | 0;
    this.fraction -= whole;
    return whole;
  }

  reset(): void {
    this.fraction = 0;
  }
}
