// The real drivers against a model that is as strict as a board. The model throws at a missing barrier, a wrong
// bus address, the GPU's timer channels, a wrong baud rate or a full FIFO, so every test here also checks those.

import { describe, expect, test } from "vitest";
import { type BoardModel, MEMORY_MAP, Stopped } from "./board-model.ts";
import { FRAMEBUFFER } from "./firmware-model.ts";
import { powerOn } from "./power-on.ts";

describe.each([
  { cortex: false, peripherals: 0x200 },
  { cortex: true, peripherals: 0x3f0 },
])("start-up with peripherals at section $peripherals", ({ cortex, peripherals }) => {
  test("maps each kind of memory as it must be, on a board with 256 MB", async () => {
    const { board, seen } = await powerOn({ cortex, ramEnd: 0x0c00_0000 });
    const entry = (section: number) => board.memory.get(seen.mmuTable + 4 * section)!;
    const kind = (section: number) => {
      if ((entry(section) & 3) === 0) return "unmapped";
      expect(entry(section) >>> 20).toBe(section);
      const [tex, cb, xn, shared] = [12, 2, 4, 16].map((shift) => entry(section) >> shift);
      const type = { "1,3": "cached", "1,0": "uncached", "0,0": "ordered", "0,1": "device" }[
        `${tex & 7},${cb & 3}`
      ];
      return `${type}${xn & 1 ? "" : " code"}${type === "cached" && shared & 1 ? " shared" : ""}`;
    };
    expect([0, 0xbf, 0xc0, peripherals - 1].map(kind)).toEqual([
      "cached code",
      "cached code",
      "uncached",
      "uncached",
    ]);
    expect([peripherals, peripherals + 15, 0x500, 0xfff].map(kind)).toEqual([
      "device",
      "device",
      "unmapped",
      "unmapped",
    ]);
    expect([MEMORY_MAP.mailbox >> 20, MEMORY_MAP.guard >> 20].map(kind)).toEqual(["ordered", "unmapped"]);
    expect(seen.heap).toEqual([MEMORY_MAP.heap, 0x0c00_0000]);
  });

  test("masks the framebuffer's bus address", async () => {
    const { framebuffer } = await powerOn({ cortex });
    framebuffer.openFramebuffer(640, 480);
    expect(framebuffer.visiblePage()).toBe(FRAMEBUFFER);
  });
});

describe("the UART", () => {
  test.each([3_000_000, 48_000_000])(
    "sends UTF-8 through a full FIFO, clocked at %d Hz",
    async (uartClock) => {
      const { board, terminal, finish } = await powerOn({ uartClock });
      const text = "naïve € 😀 ".repeat(10) + "\ud800x\udc00";
      terminal.write(text);
      expect(finish).toThrow(Stopped);
      expect(Buffer.from(board.serial, "latin1")).toEqual(Buffer.from(text));
      expect(board.halted).toBe(true);
    },
  );

  test("keeps keys that come while the program is busy, and reads sequences as one key", async () => {
    const { board, terminal, sleep } = await powerOn();
    const keys: string[] = [];
    terminal.onKey((key) => keys.push(key));
    board.type("x".repeat(100) + "\x1b[A\x1bOD\x1b[15~é\r\n\n\x7f\x1b");
    board.work(20_000);
    sleep(50);
    expect(keys).toEqual([
      ..."x".repeat(100),
      "ArrowUp",
      "ArrowLeft",
      "é",
      "Enter",
      "Enter",
      "Backspace",
      "Escape",
    ]);
  });
});

describe("the framebuffer", () => {
  test("is set up in one message, and obeys every part of the reply", async () => {
    const options = { screen: { width: 800, height: 600 }, rowPadding: 128, pixelOrder: 1 };
    const { board, framebuffer } = await powerOn(options);
    board.firmware.messages.length = 0;
    framebuffer.openFramebuffer(1024, 768);
    expect(board.firmware.messages).toHaveLength(1);
    expect([framebuffer.framebufferWidth(), framebuffer.framebufferHeight()]).toEqual([800, 600]);
    expect(framebuffer.framebufferPitch()).toBe(3328);
    expect(framebuffer.redIsLow()).toBe(true);
    expect(board.firmware.alphaMode).toBe(2);
    expect(framebuffer.hiddenPage()).toBe(FRAMEBUFFER + 600 * 3328);
  });

  test("waits for vsync after each flip, and spares the page that a late flip still shows", async () => {
    const { board, framebuffer } = await powerOn();
    framebuffer.openFramebuffer(640, 480);
    for (const offset of [480, 960, 0]) {
      const shownBefore = framebuffer.visiblePage();
      const drawnOn = framebuffer.hiddenPage();
      framebuffer.flipPages();
      expect(board.firmware.messages.slice(-2)).toEqual([[0x48009], [0x4800e]]);
      expect(board.firmware.offsetY).toBe(offset);
      expect(framebuffer.visiblePage()).toBe(drawnOn);
      expect([shownBefore, drawnOn]).not.toContain(framebuffer.hiddenPage());
    }
  });

  test("makes do with one page", async () => {
    const { board, framebuffer } = await powerOn({ pages: 1 });
    framebuffer.openFramebuffer(640, 480);
    framebuffer.flipPages();
    expect([board.firmware.offsetY, framebuffer.hiddenPage()]).toEqual([0, FRAMEBUFFER]);
  });

  test("tells of a refusal on the UART", async () => {
    const { board, framebuffer, seen } = await powerOn({ refusesScreen: true });
    expect(() => framebuffer.openFramebuffer(640, 480)).toThrow(Stopped);
    expect(board.serial).toBe("panic: the firmware refused to set up the screen\n");
    expect(seen.fills).toEqual([]);
  });
});

test("a panic starts a line of its own, is also on the screen, and leaves the board on", async () => {
  const { board, seen, panic, terminal } = await powerOn();
  terminal.write("half a line");
  expect(() => panic("oops")).toThrow(Stopped);
  expect(board.serial).toBe("half a line\npanic: oops\n");
  expect(seen.glyphs).toBe("panic: oops");
  expect(board.halted).toBe(false);
});

test("too little RAM is told on the UART", async () => {
  let board: BoardModel;
  const starting = powerOn({ ramEnd: MEMORY_MAP.heap, beforeStart: (model) => (board = model) });
  await expect(starting).rejects.toThrow(Stopped);
  expect(board.serial).toBe("panic: the firmware left too little RAM\n");
});

test("the wait for vsync is time to spare", async () => {
  const { board, framebuffer } = await powerOn({ untilVsync: 8000 });
  framebuffer.openFramebuffer(640, 480);
  let steps = 0;
  framebuffer.flipPages(() => {
    board.work(250);
    steps++;
  });
  expect(steps).toBe(8000 / 250);
});

test("a raw handler that panics during the wait for vsync still gets the screen", async () => {
  const { board, seen, framebuffer, onInterrupt, writeRegister, panic } = await powerOn({
    untilVsync: 16_000,
  });
  framebuffer.openFramebuffer(640, 480);
  onInterrupt(1, () => panic("oops"));
  board.barrier();
  writeRegister(board.base + 0x3010, board.time + 1000);
  expect(framebuffer.flipPages).toThrow(Stopped);
  expect(seen.glyphs).toBe("panic: oops");
});

describe.each([{}, { cortex: true, pi4: true }])("on %o", (options) => {
  test("the random generator is enabled and waited for", async () => {
    const { hardwareRandom } = await powerOn(options);
    expect(hardwareRandom()).toBe(0xdead_beef);
  });

  test("the processor is held at its highest clock rate", async () => {
    expect((await powerOn(options)).board.firmware.armClock).toBe(1_500_000_000);
  });

  test("timers, keys and pulled-up buttons all interrupt", async () => {
    const { board, Bench, terminal, sleep, setTimeout } = await powerOn(options);
    const heard: string[] = [];
    const bench = new Bench("button low pin=5\nbutton high pin=26");
    for (const name of ["low", "high"]) bench.button(name).onPress(() => heard.push(name));
    terminal.onKey((key) => heard.push(key));
    setTimeout(() => heard.push("timer"), 50);
    board.after(1000, () => board.type("k"));
    board.after(10_000, () => board.drive(26, false));
    board.after(30_000, () => board.drive(5, false));
    sleep(60);
    expect(heard).toEqual(["k", "high", "low", "timer"]);
  });
});

test("a Pi 4 has its devices mapped at the top, and nothing between them and its first gigabyte", async () => {
  const { board, seen } = await powerOn({ cortex: true, pi4: true, ramEnd: 0x3b40_0000 });
  const kinds = [0x3b3, 0x3b4, 0x3ff, 0x400, 0xfbf, 0xfe0, 0xff8].map(
    (section) => board.memory.get(seen.mmuTable + 4 * section)! & 0x1f,
  );
  const [cached, uncached, device] = [0x0e, 0x12, 0x16];
  expect(kinds).toEqual([cached, uncached, uncached, 0, 0, device, device]);
});

describe("the timer", () => {
  // As an int32 the low word changes sign at 35 minutes, and it wraps at 71.
  test.each([2 ** 31, 2 ** 32])("keeps time and hears buttons as it passes %d", async (count) => {
    const { board, Bench, sleep, performanceNow, setInterval } = await powerOn({ startTime: count - 60_000 });
    const times: number[] = [];
    const start = performanceNow();
    new Bench("button fire pin=5").button("fire").onPress(() => times.push(-1));
    board.after(56_000, () => board.drive(5, false));
    setInterval(() => times.push(Math.floor(performanceNow() - start)), 25);
    sleep(110);
    expect(times).toEqual([25, 50, -1, 75, 100]);
  });

  test.each([2 ** 31, 2 ** 32])("rings alarms on both sides of %d, each on time", async (count) => {
    const { board } = await powerOn({ startTime: count - 1000, accessTime: 1 });
    const { createAlarm } = await import("../../../runtime/drivers/alarms.ts");
    const rung: number[] = [];
    for (const offset of [-200, -1, 300]) {
      createAlarm(() => rung.push(Math.round((board.time - count) / 100) + 0)).set(count + offset);
    }
    board.work(2000);
    expect(rung).toEqual([-2, 0, 3]);
  });

  test("survives a compare that has passed by the time it is written", async () => {
    const { board, sleep } = await powerOn({ accessTime: 3 });
    const start = board.time;
    for (let microseconds = 1; microseconds < 80; microseconds++) sleep(microseconds / 1000);
    expect(board.time - start).toBeLessThan(50_000);
  });
});

test.each([{}, { cortex: true, pi4: true }])(
  "a device buffer crosses the cache both ways, on %o",
  async (options) => {
    const { board, DeviceBuffer } = await powerOn(options);
    const buffer = new DeviceBuffer(100);
    const ram = board.cache.atBusAddress(buffer.busAddress);
    buffer.words[24] = 0x1234;
    expect([buffer.busAddress % 64, ram.readUInt32LE(96)]).toEqual([0, 0]);
    buffer.toDevice();
    expect(ram.readUInt32LE(96)).toBe(0x1234);
    ram[99] = 7;
    buffer.fromDevice();
    expect(buffer.bytes[99]).toBe(7);
  },
);
