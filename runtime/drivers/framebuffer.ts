// The framebuffer: up to three pages of 32-bit pixels, one above another, of which the GPU shows one.
// Its state is plain numbers, so that a panic can open it without allocating.

import { fromBusAddress } from "../board/board.ts";
import { panic } from "../core/panic.ts";
import { addTag, beginMessage, replyAt, sendMessage } from "./mailbox.ts";

const TAG_ALLOCATE = 0x0004_0001;
const TAG_PITCH = 0x0004_0008;
const TAG_VISIBLE_SIZE = 0x0004_8003;
const TAG_WHOLE_SIZE = 0x0004_8004;
const TAG_DEPTH = 0x0004_8005;
const TAG_PIXEL_ORDER = 0x0004_8006;
const TAG_ALPHA_MODE = 0x0004_8007;
const TAG_OFFSET = 0x0004_8009;
const TAG_WAIT_FOR_VSYNC = 0x0004_800e;

/** The size that drupe asks for. */
export const SCREEN_WIDTH = 1024;
export const SCREEN_HEIGHT = 768;

/**
 * A flip that is asked for in the last lines of a frame takes effect a frame later than the vsync that follows it. So
 * the page that was being shown is left alone for one more frame, and a third is drawn on.
 */
export const MOST_PAGES = 3;

const DEPTH = 32;
const BLUE_IS_LOW = 0;
const ALPHA_IGNORED = 2;
const ALIGNMENT = 4096;
/** QEMU 7.2 ignores the offset unless the buffer is wider than the screen, as well as taller. */
const SPARE_COLUMNS = 16;

let address = 0;
let width = 0;
let height = 0;
let pitch = 0;
let redLow = false;
let pages = 1;
let visible = 0;

/** The firmware may grant another size. The pages hold whatever was there before. */
export function openFramebuffer(wantedWidth: number, wantedHeight: number): void {
  for (let wantedPages = MOST_PAGES; wantedPages > 0; wantedPages--)
    if (tryToOpenFramebuffer(wantedWidth, wantedHeight, wantedPages)) return;
  panic("the firmware refused to set up the screen");
}

export function tryToOpenFramebuffer(
  wantedWidth: number,
  wantedHeight: number,
  wantedPages: number,
): boolean {
  // The firmware takes one message as one operation. QEMU goes tag by tag, so the allocation comes last.
  beginMessage();
  const visibleSize = addTag(TAG_VISIBLE_SIZE, 2, wantedWidth, wantedHeight);
  const wholeSize = addTag(
    TAG_WHOLE_SIZE,
    2,
    wantedWidth + SPARE_COLUMNS,
    Math.imul(wantedHeight, wantedPages),
  );
  const depth = addTag(TAG_DEPTH, 1, DEPTH, 0);
  const order = addTag(TAG_PIXEL_ORDER, 1, BLUE_IS_LOW, 0);
  addTag(TAG_ALPHA_MODE, 1, ALPHA_IGNORED, 0);
  addTag(TAG_OFFSET, 2, 0, 0);
  const buffer = addTag(TAG_ALLOCATE, 2, ALIGNMENT, 0);
  const rowSize = addTag(TAG_PITCH, 1, 0, 0);
  if (!sendMessage() || replyAt(depth) !== DEPTH) return false;
  if (replyAt(buffer) === 0 || replyAt(buffer + 1) === 0 || replyAt(rowSize) === 0) return false;

  address = fromBusAddress(replyAt(buffer));
  width = lesserReply(visibleSize, wholeSize);
  height = lesserReply(visibleSize + 1, wholeSize + 1);
  pitch = replyAt(rowSize);
  redLow = replyAt(order) !== BLUE_IS_LOW;
  visible = 0;
  pages = 1;
  while (pages < wantedPages && Math.imul(pages + 1, height) <= replyAt(wholeSize + 1))
    pages = (pages + 1) | 0;
  return true;
}

function lesserReply(first: number, second: number): number {
  return replyAt(replyAt(first) < replyAt(second) ? first : second);
}

/** Shows the hidden page, and calls `meanwhile` until vsync. Another page is then the hidden one. */
export function flipPages(meanwhile?: () => void): void {
  visible = hiddenPageNumber();
  // Two messages, as the firmware promises no order among the tags of one.
  beginMessage();
  addTag(TAG_OFFSET, 2, 0, Math.imul(visible, height));
  sendMessage();
  beginMessage();
  addTag(TAG_WAIT_FOR_VSYNC, 1, 0, 0);
  sendMessage(meanwhile);
}

export function pageCount(): number {
  return pages;
}

export function hiddenPageNumber(): number {
  return visible + 1 < pages ? (visible + 1) | 0 : 0;
}

export function pageAddress(page: number): number {
  return (address + Math.imul(Math.imul(page, height), pitch)) | 0;
}

export function visiblePage(): number {
  return pageAddress(visible);
}

/** The same as the visible one, if the firmware had room for no other. */
export function hiddenPage(): number {
  return pageAddress(hiddenPageNumber());
}

export function framebufferWidth(): number {
  return width;
}

export function framebufferHeight(): number {
  return height;
}

/** Bytes from one row to the next. */
export function framebufferPitch(): number {
  return pitch;
}

/** Whether a pixel is 0xAABBGGRR, and not the 0xAARRGGBB that was asked for. */
export function redIsLow(): boolean {
  return redLow;
}
