// Gets what is drawn to the framebuffer's pages, so that the screen seems to be one picture that keeps it.
//
// Video memory is not cached, and is very slow to read. So drawing goes to the shadow buffer, whose changed tiles are
// copied to the hidden page before a flip.
//
// That copy is wasted on a game that paints over everything in every frame. After a few such frames, drawing goes
// straight to the hidden page. If a frame then needs the old picture after all, it is fetched from the pages once,
// and it takes a longer run of such frames to leave the shadow again.
import { collectInSpareTime } from "../core/collector.ts";
import { unlikely } from "../core/intrinsics.ts";
import {
  flipPages,
  framebufferHeight,
  framebufferWidth,
  hiddenPage,
  openFramebuffer,
  redIsLow,
  visiblePage,
} from "../drivers/framebuffer.ts";
import { Bounds } from "./bounds.ts";
import { copyRectangle, createShadow, markChanged, shadowAddress, updateHiddenPage } from "./shadow.ts";

const FIRST_PATIENCE = 4;
const MOST_PATIENCE = 1024;

/** Where this frame has drawn, and the frame before it. */
const drawn = new Bounds();
const drawnBefore = new Bounds();
/** Where the hidden page is behind the visible one, less what this frame has painted over from the top down. */
const stale = new Bounds();
/** Where the shadow is behind the visible page. */
const bypassed = new Bounds();
/** A part of `drawn` that needs no further `prepare`. */
export const prepared = new Bounds();

let isDirect = false;
/** How many frames in a row have had no need of the shadow, this one included, and how many it takes to leave it. */
let streak = 0;
let patience = FIRST_PATIENCE;

export function openPages(width: number, height: number): void {
  openFramebuffer(width, height);
  createShadow();
  drawn.reset();
  drawnBefore.reset();
  stale.reset();
  bypassed.reset();
  prepared.reset();
  isDirect = false;
  streak = 1;
}

/** Where to draw. Any other function here may change it. */
export function drawingAddress(): number {
  return isDirect ? hiddenPage() : shadowAddress();
}

/** Gets ready for a draw in this rectangle. `covers` promises that it replaces every pixel there. */
export function prepare(left: number, top: number, right: number, bottom: number, covers: boolean): void {
  if (!stale.empty && bottom > stale.top) {
    if (!covers || left > stale.left || top > stale.top || right < stale.right) needPicture();
    else if (bottom >= stale.bottom) stale.reset();
    else stale.top = bottom;
  }
  drawn.include(left, top, right, bottom);
  if (!isDirect) {
    markChanged(left, top, right, bottom);
    if (Math.imul((right - left) | 0, (bottom - top) | 0) <= prepared.area) return;
    prepared.reset();
  }
  prepared.include(left, top, right, bottom);
}

/** Makes sure that the shadow holds the picture, and that drawing goes there. */
export function needPicture(): void {
  if (isDirect) fetchPicture();
  stale.reset();
  streak = 0;
}

function fetch(page: number, part: Bounds): void {
  if (part.empty) return;
  copyRectangle(shadowAddress(), page, part.left, part.top, part.right, part.bottom);
  markChanged(part.left, part.top, part.right, part.bottom);
}

function fetchPicture(): void {
  unlikely();
  if (!drawn.contains(bypassed.left, bypassed.top, bypassed.right, bypassed.bottom))
    fetch(visiblePage(), bypassed);
  fetch(hiddenPage(), drawn);
  bypassed.reset();
  isDirect = false;
  patience = Math.min(patience << 2, MOST_PATIENCE);
}

/** Says that pixels may be set, with no `prepare`, in tiles that are already marked as changed. */
export function prepareRun(run: Bounds): void {
  drawn.include(
    run.left,
    run.top,
    Math.min(run.right, framebufferWidth()),
    Math.min(run.bottom, framebufferHeight()),
  );
}

/** Shows what has been drawn, if anything has. */
export function present(): void {
  if (drawn.empty) return;
  if (!stale.empty) needPicture();
  if (isDirect) bypassed.add(drawn);
  else updateHiddenPage();
  flipPages(collectInSpareTime); // on a board, a game may do all its waiting here

  // For a small part of the screen the copy costs too little to matter.
  if (drawn.area < Math.imul(framebufferWidth(), framebufferHeight()) >> 2 || redIsLow()) streak = 0;
  if (streak >= patience) isDirect = true;
  else streak = (streak + 1) | 0;
  stale.add(drawnBefore);
  stale.add(drawn);
  drawnBefore.reset();
  drawnBefore.add(drawn);
  drawn.reset();
  prepared.reset();
}

/** Copies a part of the shadow to the page that is being shown. The other pages get it in their turn. */
export function showAtOnce({ left, top, right, bottom }: Bounds): void {
  copyRectangle(visiblePage(), shadowAddress(), left, top, right, bottom);
  markChanged(left, top, right, bottom);
}
