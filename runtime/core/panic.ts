// The end of a program that has gone wrong. Nothing here allocates, as the heap may be what ran out.

import { disableInterrupts, faultAddress, faultStatus, guardStart } from "../board/cpu.ts";
import { SECTION_SHIFT } from "../board/mmu.ts";
import { dropSnapshot } from "../board/snapshot.ts";
import { MARK_STOPPED, STATE_FAULTED, STATE_PANICKED, STATUS_STATE } from "../board/status-layout.ts";
import { writeStatus } from "../board/status.ts";
import {
  framebufferHeight,
  framebufferPitch,
  framebufferWidth,
  redIsLow,
  SCREEN_HEIGHT,
  SCREEN_WIDTH,
  tryToOpenFramebuffer,
  visiblePage,
} from "../drivers/framebuffer.ts";
import { sleepForever } from "../drivers/power.ts";
import { finishLine, writeByte, writeText } from "../drivers/uart.ts";
import { BOX_CODE, FONT_HEIGHT, FONT_WIDTH } from "../graphics/font.ts";
import { drawGlyph } from "../graphics/glyph.ts";
import { load8, unitAt, unlikely } from "./intrinsics.ts";
import { captureTrace, captureTraceAt, traceText } from "./trace.ts";
import { fillWords } from "./words.ts";

// As in boot/vectors.s.
const FAULT_UNDEFINED = 0;
const FAULT_PREFETCH = 2;
const FAULT_DATA = 3;
const DFSR_CAUSE = 0x40f;
const DFSR_ALIGNMENT = 1;

const MARGIN = 16;
const INK = -1;
const PAPER = 0xff50_0818 | 0;
const PAPER_RED_LOW = 0xff18_0850 | 0;
const LINE_FEED = 10;

let reports = 0;
let hasAddress = false;
let address = 0;
let instruction = 0;
let onScreen = false;
let x = MARGIN;
let y = MARGIN;

export function panic(message: string): never {
  unlikely();
  disableInterrupts();
  captureTrace();
  panicWithSavedTrace(message);
}

/** Reports the stack as it was at the last `captureTrace`. */
export function panicWithSavedTrace(message: string): never {
  unlikely();
  disableInterrupts();
  reports = (reports + 1) | 0;
  // A report that itself faults is tried once more, on the UART alone.
  onScreen = false;
  if (reports <= 2) {
    finishLine();
    report(message);
  }
  if (reports === 1 && tryToOpenFramebuffer(SCREEN_WIDTH, SCREEN_HEIGHT, 1)) {
    const words = Math.imul(framebufferPitch() >> 2, framebufferHeight());
    fillWords(visiblePage(), words, redIsLow() ? PAPER_RED_LOW : PAPER);
    onScreen = true;
    report(message);
  }
  writeStatus(STATUS_STATE, hasAddress ? STATE_FAULTED : STATE_PANICKED);
  writeStatus(MARK_STOPPED, 1);
  sleepForever();
}

/** @native */
export function handleFault(kind: number, pc: number, sp: number, lr: number): void {
  dropSnapshot(); // this runs in abort mode, which cannot return from another abort
  captureTraceAt(pc, sp, lr);
  instruction = pc;
  address = kind === FAULT_DATA ? faultAddress() : pc;
  hasAddress = kind !== FAULT_DATA || address >> SECTION_SHIFT !== guardStart() >> SECTION_SHIFT;
  panicWithSavedTrace(hasAddress ? describeFault(kind) : "stack overflow");
}

function describeFault(kind: number): string {
  if (kind === FAULT_UNDEFINED) return "CPU fault: undefined instruction at 0x";
  if (kind === FAULT_PREFETCH) return "CPU fault: no code at 0x";
  if (kind !== FAULT_DATA) return "CPU fault: unexpected exception at 0x";
  if ((faultStatus() & DFSR_CAUSE) === DFSR_ALIGNMENT) return "CPU fault: unaligned access to 0x";
  return "CPU fault: no memory or device at 0x";
}

function report(message: string): void {
  putText("panic: ");
  putText(message);
  if (hasAddress) putWord(address);
  put(LINE_FEED);
  for (let next = traceText(); load8(next) !== 0; next = (next + 1) | 0) {
    // The screen shows one box for a whole UTF-8 sequence.
    if (!onScreen || load8(next) < 0x80) put(load8(next));
    else if (load8(next) >> 6 !== 2) put(BOX_CODE);
  }
  if (!hasAddress || instruction === address) return;
  putText("The instruction is at 0x");
  putWord(instruction);
  put(LINE_FEED);
}

function putWord(word: number): void {
  unlikely();
  for (let shift = 28; shift >= 0; shift -= 4) put(unitAt("0123456789abcdef", (word >> shift) & 15));
}

function putText(text: string): void {
  unlikely();
  if (!onScreen) writeText(text);
  else for (let index = 0; index < text.length; index++) put(unitAt(text, index));
}

function put(code: number): void {
  unlikely();
  if (!onScreen) return writeByte(code);
  if (code === LINE_FEED || x > framebufferWidth() - MARGIN - FONT_WIDTH) {
    x = MARGIN;
    y = (y + FONT_HEIGHT) | 0;
  }
  if (code === LINE_FEED || y > framebufferHeight() - FONT_HEIGHT) return;
  const pitch = framebufferPitch();
  drawGlyph((visiblePage() + Math.imul(y, pitch) + (x << 2)) | 0, pitch, code, INK);
  x = (x + FONT_WIDTH) | 0;
}
