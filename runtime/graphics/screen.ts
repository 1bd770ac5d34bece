// The screen: two pages, of which the program draws on the hidden one.
//
// After a flip the hidden page is a frame behind, though only in the rectangle that the last frame drew in.
// The next draw first copies that rectangle across, less what it is about to cover. So the screen seems to be
// one picture that keeps what is drawn on it, and a frame that starts with `clear` copies nothing.
import { copyRows } from "../core/words.ts";
import {
  flipPages,
  framebufferHeight,
  framebufferPitch,
  framebufferWidth,
  hiddenPage,
  openFramebuffer,
  redIsLow,
  visiblePage,
} from "../drivers/framebuffer.ts";
import { afterEachFrame } from "../events/frames.ts";
import { pixelAddress } from "./numbers.ts";
import { Surface } from "./surface.ts";

const WIDTH = 1024;
const HEIGHT = 768;
const DEPTH = 32;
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
/** Where the hidden page is behind the visible one. One of the two is always empty. */
const stale = new Bounds();

function copyStaleRows(top: number, bottom: number): void {
  if (top >= bottom) return;
  const pitch = framebufferPitch();
  const to = pixelAddress(hiddenPage(), pitch, stale.left, top);
  const from = pixelAddress(visiblePage(), pitch, stale.left, top);
  copyRows(to, from, (stale.right - stale.left) | 0, (bottom - top) | 0, pitch, pitch);
}

/** Brings the hidden page up to date, for a draw in this rectangle. */
function catchUp(left: number, top: number, right: number, bottom: number, opaque: boolean): void {
  if (opaque && left <= stale.left && right >= stale.right) {
    copyStaleRows(stale.top, Math.min(top, stale.bottom));
    copyStaleRows(Math.max(bottom, stale.top), stale.bottom);
  } else {
    copyStaleRows(stale.top, stale.bottom);
  }
  stale.reset();
}

function present(): void {
  if (drawn.empty) return;
  flipPages();
  screen.$address = hiddenPage();
  stale.include(drawn.left, drawn.top, drawn.right, drawn.bottom);
  drawn.reset();
}

abstract class Page extends Surface {
  constructor() {
    super(framebufferWidth(), framebufferHeight(), hiddenPage(), framebufferPitch(), redIsLow());
  }

  protected override $readAddress(): number {
    return drawn.empty ? visiblePage() : hiddenPage();
  }
}

class VisiblePage extends Page {
  $willDraw(left: number, top: number, right: number, bottom: number): void {
    present();
    this.$address = visiblePage();
    stale.include(left, top, right, bottom);
  }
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
  $willDraw(left: number, top: number, right: number, bottom: number, opaque: boolean): void {
    if (!stale.empty) catchUp(left, top, right, bottom, opaque);
    drawn.include(left, top, right, bottom);
  }
}

function openScreen(): Screen {
  openFramebuffer(WIDTH, HEIGHT, DEPTH);
  afterEachFrame(present);
  return new Screen();
}

/** The display, 1024x768 and black at first. The firmware scales it to fit the monitor. */
export const screen: Screen = openScreen();
