// The framebuffer: two pages of 32-bit pixels, one above the other, of which the GPU shows one.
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
let visibleRow = 0;
/** The same as `visibleRow` if the firmware had room for only one page. */
let hiddenRow = 0;

/** The firmware may grant another size. The pages hold whatever was there before. */
export function openFramebuffer(wantedWidth: number, wantedHeight: number): void {
  if (!tryToOpenFramebuffer(wantedWidth, wantedHeight)) panic("the firmware refused to set up the screen");
}

export function tryToOpenFramebuffer(wantedWidth: number, wantedHeight: number): boolean {
  // The firmware takes one message as one operation. QEMU goes tag by tag, so the allocation comes last.
  beginMessage();
  const visibleSize = addTag(TAG_VISIBLE_SIZE, 2, wantedWidth, wantedHeight);
  const wholeSize = addTag(TAG_WHOLE_SIZE, 2, wantedWidth + SPARE_COLUMNS, wantedHeight << 1);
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
  visibleRow = 0;
  hiddenRow = replyAt(wholeSize + 1) >= height << 1 ? height : 0;
  return true;
}

function lesserReply(first: number, second: number): number {
  return replyAt(replyAt(first) < replyAt(second) ? first : second);
}

/** Shows the hidden page, and returns once the monitor has left the other, which may then be drawn on. */
export function flipPages(): void {
  const row = hiddenRow;
  hiddenRow = visibleRow;
  visibleRow = row;
  // Two messages, as the firmware promises no order among the tags of one.
  beginMessage();
  addTag(TAG_OFFSET, 2, 0, row);
  sendMessage();
  beginMessage();
  addTag(TAG_WAIT_FOR_VSYNC, 1, 0, 0);
  sendMessage();
}

export function visiblePage(): number {
  return (address + Math.imul(visibleRow, pitch)) | 0;
}

export function hiddenPage(): number {
  return (address + Math.imul(hiddenRow, pitch)) | 0;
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
