// Loads a fresh copy of the real runtime on top of a model, in place of its intrinsics and its assembly.

import { vi } from "vitest";
import { BoardModel, MEMORY_MAP, type ModelOptions } from "./board-model.ts";

export async function powerOn(
  options: ModelOptions & { beforeStart?: (board: BoardModel) => void; collect?: () => boolean } = {},
) {
  const board = new BoardModel(options);
  const seen = { heap: [0, 0], fills: [] as number[][], glyphs: "", mmuTable: 0 };
  const setInterrupts = (on: boolean) => {
    board.interruptsOn = on;
    board.interruptIfPending();
  };

  vi.resetModules();
  vi.doMock("../../../runtime/core/intrinsics.ts", () => ({
    readRegister: (address: number) => board.read(address >>> 0),
    writeRegister: (address: number, value: number) => board.write(address >>> 0, value),
    unitAt: (text: string, index: number) => text.charCodeAt(index),
    load8: () => 0,
    unlikely() {},
  }));
  vi.doMock("../../../runtime/board/cpu.ts", () => ({
    isCortex: () => options.cortex ?? false,
    isPi4: () => options.pi4 ?? false,
    memoryBarrier: () => board.barrier(),
    probeRegister(address: number) {
      board.barrier();
      const value = board.read(address >>> 0);
      board.barrier();
      return value;
    },
    addressOfBytes: (bytes: Uint8Array) => board.cache.addressOf(bytes),
    cleanDataCache: (bytes: Uint8Array, length: number) => board.cache.clean(bytes, length),
    invalidateDataCache: (bytes: Uint8Array, length: number) => board.cache.invalidate(bytes, length),
    disableInterrupts() {
      const state = +board.interruptsOn;
      board.interruptsOn = false;
      return state;
    },
    restoreInterrupts: (state: number) => setInterrupts(state === 1),
    enableInterrupts: () => setInterrupts(true),
    waitForInterrupt: () => board.waitForInterrupt(),
    spin: (instructions: number) => board.work(instructions / 4800), // far faster than any Pi
    enableMmu: (table: number) => (seen.mmuTable = table),
    pageTableStart: () => MEMORY_MAP.pageTable,
    mailboxStart: () => MEMORY_MAP.mailbox,
    guardStart: () => MEMORY_MAP.guard,
    heapStart: () => MEMORY_MAP.heap,
    statusStart: () => MEMORY_MAP.status,
  }));
  vi.doMock("../../../runtime/core/heap.ts", () => ({
    initialiseHeap: (...range: number[]) => (seen.heap = range),
  }));
  vi.doMock("../../../runtime/core/collector.ts", () => ({
    collectInSpareTime: options.collect ?? (() => false),
  }));
  vi.doMock("../../../runtime/core/trace.ts", () => ({ captureTrace() {}, traceText: () => 0 }));
  vi.doMock("../../../runtime/core/words.ts", () => ({
    fillWords: (...args: number[]) => seen.fills.push(args),
  }));
  for (const part of ["graphics/index", "sound/index", "storage/index", "unit/expect"])
    vi.doMock(`../../../runtime/${part}.ts`, () => ({}));
  vi.doMock("../../../runtime/graphics/glyph.ts", () => ({
    drawGlyph: (_address: number, _pitch: number, code: number) => (seen.glyphs += String.fromCharCode(code)),
  }));
  vi.doMock("../../../runtime/std/errors.ts", () => ({}));
  vi.doMock("../../../runtime/unit/test.ts", () => ({ test() {}, runUnitTests() {} }));
  vi.doMock("../../../runtime/std/uncaught.ts", () => ({
    uncaught(error: unknown) {
      throw error;
    },
  }));

  // On a board, start() runs before every initialiser, and only those that are used ever run. Here importing runs
  // them all, and the event loop's enables an interrupt, so the board is started between two rounds of imports.
  const { detectBoard } = await import("../../../runtime/board/board.ts");
  detectBoard();
  const interrupts = await import("../../../runtime/drivers/interrupts.ts");
  const lateRoutes: [number, () => void][] = [];
  const deferring = vi
    .spyOn(interrupts, "onInterrupt")
    .mockImplementation((...route) => lateRoutes.push(route));
  const { start, finish } = await import("../../../runtime/start.ts");
  deferring.mockRestore();
  board.handleInterrupt = interrupts.handleInterrupt;
  options.beforeStart?.(board);
  start();
  for (const route of lateRoutes) interrupts.onInterrupt(...route);

  return {
    board,
    seen,
    finish,
    ...(await import("../../../runtime/index.ts")),
    ...(await import("../../../runtime/events/timers.ts")),
    ...(await import("../../../runtime/events/clock.ts")),
    ...(await import("../../../runtime/core/panic.ts")),
    framebuffer: await import("../../../runtime/drivers/framebuffer.ts"),
  };
}
