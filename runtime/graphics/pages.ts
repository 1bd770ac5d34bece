// Gets what is drawn to the framebuffer's pages, so that the screen seems to be one picture that keeps it.
//
// Video memory is not cached, and is very slow to read. So drawing goes to the shadow buffer, whose changed tiles are
// copied to the hidden page before a flip.
//
// That copy takes a Pi 1 more than a frame, and is wasted on a repaint: a frame that begins by painting over all that the
// hidden page lacks. So a repaint goes straight to that page. If a frame then needs the old picture after all, it is
// fetched from the pages once. If that comes too soon to have paid, it takes a run of repaints to leave the shadow again.
import { STATUS_PIXELS_PAINTED } from "../board/status-layout.ts";
import { addToStatus } from "../board/status.ts";
import { collectInSpareTime } from "../core/collector.ts";
import { unlikely } from "../core/intrinsics.ts";
import {
  flipPages,
  framebufferHeight,
  framebufferWidth,
  hiddenPage,
  hiddenPageNumber,
  openFramebuffer,
  pageCount,
  redIsLow,
  visiblePage,
} from "../drivers/framebuffer.ts";
import { frameNumber } from "../events/frame-clock.ts";
import { Bounds } from "./bounds.ts";
import { copyRectangle, createShadow, markChanged, shadowAddress, updatePage } from "./shadow.ts";

const FIRST_PATIENCE = 4;
const MOST_PATIENCE = 1024;
/** So many frames that skip the copy save far more than a fetch costs. */
const WORTH_A_FETCH = 16;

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
let hasShown = false;
/** Whether this frame has so far had no need of the old picture. */
let isRepaint = true;
/** How many repaints in a row came before it, and how many it takes to leave the shadow. */
let streak = 0;
let patience = 0;

export function openPages(width: number, height: number): void {
  openFramebuffer(width, height);
  createShadow();
  drawn.reset();
  drawnBefore.reset();
  stale.reset();
  bypassed.reset();
  prepared.reset();
  isDirect = hasShown = false;
  isRepaint = true;
  streak = 0;
}

/** Where to draw. Any other function here may change it. */
export function drawingAddress(): number {
  return isDirect ? hiddenPage() : shadowAddress();
}

/** Gets ready for a draw in this rectangle. `covers` promises that it replaces every pixel there. */
export function prepare(left: number, top: number, right: number, bottom: number, covers: boolean): void {
  if (isRepaint && !stale.empty && bottom > stale.top) {
    if (!covers || left > stale.left || top > stale.top || right < stale.right) needPicture();
    else if (bottom >= stale.bottom) stale.reset();
    else stale.top = bottom;
  }
  const isFirst = drawn.empty;
  drawn.include(left, top, right, bottom);
  if (isFirst && covers && !isDirect) isDirect = mayLeaveShadow();
  if (!isDirect) {
    markChanged(left, top, right, bottom);
    if (Math.imul((right - left) | 0, (bottom - top) | 0) <= prepared.area) return;
    prepared.reset();
  }
  prepared.include(left, top, right, bottom);
}

/** For a small part of the screen, the copy costs too little to matter. */
function hasDrawnMuch(): boolean {
  return drawn.area >= Math.imul(framebufferWidth(), framebufferHeight()) >> 2;
}

/** At a frame's first draw. If that covers only the top of the old picture, the frame before must have been a repaint. */
function mayLeaveShadow(): boolean {
  if (!isRepaint || !hasShown || redIsLow()) return false;
  return stale.empty ? hasDrawnMuch() && streak >= patience : streak > patience;
}

/** Makes sure that the shadow holds the picture, and that drawing goes there. */
export function needPicture(): void {
  if (isDirect) fetchPicture();
  isRepaint = false;
  streak = 0;
}

function fetch(page: number, part: Bounds): void {
  if (part.empty) return;
  copyRectangle(shadowAddress(), page, part.left, part.top, part.right, part.bottom);
  markChanged(part.left, part.top, part.right, part.bottom);
}

function fetchPicture(): void {
  unlikely();
  if (streak >= patience + WORTH_A_FETCH) patience = 0;
  else patience = Math.min(Math.max(patience << 2, FIRST_PATIENCE), MOST_PATIENCE);
  if (!drawn.contains(bypassed.left, bypassed.top, bypassed.right, bypassed.bottom))
    fetch(visiblePage(), bypassed);
  fetch(hiddenPage(), drawn);
  bypassed.reset();
  isDirect = false;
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
  if (!drawn.empty) flip();
  isRepaint = true;
}

function flip(): void {
  if (!stale.empty) needPicture();
  if (isDirect) {
    bypassed.add(drawn);
    addToStatus(STATUS_PIXELS_PAINTED, drawn.area);
  } else updatePage(hiddenPageNumber());
  flipPages(collectInSpareTime); // on a board, a game may do all its waiting here
  streak = isRepaint && hasDrawnMuch() ? Math.min(streak + 1, 2 * MOST_PATIENCE) : 0;

  // Before the frames begin there is time to give every page the first picture, which is often a fixed background.
  if (!hasShown && frameNumber() < 0) {
    for (let page = 0; page < pageCount(); page++) updatePage(page);
    drawn.reset();
  }
  hasShown = true;
  stale.reset();
  stale.add(drawnBefore);
  stale.add(drawn);
  drawnBefore.reset();
  drawnBefore.add(drawn);
  drawn.reset();
  prepared.reset();
}

/** Copies a part of the shadow to the page that is being shown. The other pages get it in their turn. */
export function showAtOnce(part: Bounds): void {
  const { left, top, right, bottom } = part;
  stale.add(part);
  drawnBefore.add(part);
  copyRectangle(visiblePage(), shadowAddress(), left, top, right, bottom);
  markChanged(left, top, right, bottom);
}
