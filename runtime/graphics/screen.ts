// The screen: two pages, of which the program draws on the hidden one.
//
// After a flip the hidden page is a frame behind, though only in the rectangle that the last frame drew in.
// That rectangle is copied across before anything is drawn over it, so the screen seems to be one picture that
// keeps what is drawn on it. A frame that starts by covering it, at once or in bands from the top, copies nothing.
import { unlikely } from "../core/intrinsics.ts";
import { copyRows, fillRows } from "../core/words.ts";
import {
  flipPages,
  framebufferHeight,
  framebufferPitch,
  framebufferWidth,
  hiddenPage,
  openFramebuffer,
  redIsLow,
  SCREEN_HEIGHT,
  SCREEN_WIDTH,
  visiblePage,
} from "../drivers/framebuffer.ts";
import { onPause } from "../events/loop.ts";
import { pixelOf } from "./colour.ts";
import { pixelAddress } from "./numbers.ts";
import { Surface } from "./surface.ts";

const BEYOND = 1 << 20;

/** The smallest rectangle around some others. */
class Bounds {
  left = BEYOND;
  top = BEYOND;
  right = 0;
  bottom = 0;

  get empty(): boolean {
    return this.bottom === 0;
  }

  contains(left: number, top: number, right: number, bottom: number): boolean {
    return left >= this.left && top >= this.top && right <= this.right && bottom <= this.bottom;
  }

  include(left: number, top: number, right: number, bottom: number): void {
    if (left < this.left) this.left = left;
    if (top < this.top) this.top = top;
    if (right > this.right) this.right = right;
    if (bottom > this.bottom) this.bottom = bottom;
  }

  reset(): void {
    this.left = this.top = BEYOND;
    this.right = this.bottom = 0;
  }
}

/** Where the hidden page has been drawn on since the last flip. */
const drawn = new Bounds();
/** Where the hidden page is behind the visible one. It never overlaps `drawn`. */
const stale = new Bounds();

function catchUp(): void {
  if (stale.empty) return;
  const pitch = framebufferPitch();
  const to = pixelAddress(hiddenPage(), pitch, stale.left, stale.top);
  const from = pixelAddress(visiblePage(), pitch, stale.left, stale.top);
  copyRows(to, from, (stale.right - stale.left) | 0, (stale.bottom - stale.top) | 0, pitch, pitch);
  stale.reset();
}

/** Gets the hidden page ready for a draw in this rectangle. */
function prepare(left: number, top: number, right: number, bottom: number, opaque: boolean): void {
  unlikely();
  drawn.include(left, top, right, bottom);
  if (!opaque || left > stale.left || top > stale.top || right < stale.right) catchUp();
  else if (bottom >= stale.bottom) stale.reset();
  else if (bottom > stale.top) stale.top = bottom;
}

function present(): void {
  if (drawn.empty) return;
  catchUp();
  flipPages();
  screen.$address = hiddenPage();
  screen.$readyRight = 0;
  stale.include(drawn.left, drawn.top, drawn.right, drawn.bottom);
  drawn.reset();
}

abstract class Page extends Surface {
  constructor() {
    super(framebufferWidth(), framebufferHeight(), hiddenPage(), framebufferPitch(), redIsLow());
  }

  protected override $readAddress(): number {
    catchUp();
    return hiddenPage();
  }
}

class VisiblePage extends Page {
  override $willDraw(left: number, top: number, right: number, bottom: number): void {
    present();
    this.$address = visiblePage();
    stale.include(left, top, right, bottom);
  }

  override $findReady(): void {}
}

/** The display. It keeps what is drawn on it, and shows changes all at once when the program returns or waits. */
export class Screen extends Page {
  private $visible: Surface | undefined = undefined;

  /** The same picture, but what is drawn here shows at once, even half finished. */
  get visible(): Surface {
    return (this.$visible ??= new VisiblePage());
  }

  /** Shows what has been drawn so far. Only a program that goes on without waiting needs to call this. */
  present(): void {
    present();
  }

  /** @internal */
  override $willDraw(left: number, top: number, right: number, bottom: number, opaque: boolean): void {
    if (!drawn.contains(left, top, right, bottom)) prepare(left, top, right, bottom, opaque);
  }

  /** @internal */
  override $findReady(): void {
    this.$makeReady(drawn.left, drawn.top, drawn.right, drawn.bottom);
  }
}

function blacken(page: number): void {
  fillRows(page, framebufferWidth(), pixelOf(0), framebufferHeight(), framebufferPitch());
}

function openScreen(): Screen {
  openFramebuffer(SCREEN_WIDTH, SCREEN_HEIGHT);
  blacken(visiblePage());
  blacken(hiddenPage());
  onPause(present);
  return new Screen();
}

/** The display, 1024x768 and black at first. The firmware scales it to fit the monitor. */
export const screen: Screen = openScreen();
