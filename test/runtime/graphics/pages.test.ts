// The screen's own code, on a framebuffer that tells what is read from it and written to it.
import fc from "fast-check";
import { expect, test, vi } from "vitest";

const [WIDTH, HEIGHT, PITCH] = [200, 60, 216];

async function openScreen({ pages = 3, redIsLow = false, frameNumber = 0 } = {}) {
  const video = new Int32Array(PITCH * HEIGHT * pages);
  const arrays = [video];
  const traffic = { read: 0, written: 0 };
  let visible = 0;
  const load32 = (address: number) => {
    if (address >> 20 === 0) traffic.read++;
    return arrays[address >> 20][(address & 0xfffff) >> 2];
  };
  const store32 = (address: number, value: number) => {
    if (address >> 20 === 0) traffic.written++;
    arrays[address >> 20][(address & 0xfffff) >> 2] = value;
  };
  const eachWord = (count: number, rows: number, visit: (row: number, offset: number) => void) => {
    for (let row = 0; row < rows; row++) for (let word = 0; word < count; word++) visit(row, 4 * word);
  };
  const pageAddress = (page: number) => page * 4 * PITCH * HEIGHT;

  vi.resetModules();
  vi.doMock("../../../runtime/core/intrinsics.ts", () => ({ load32, store32, unlikely() {}, oneCopy() {} }));
  vi.doMock("../../../runtime/events/loop.ts", () => ({ onPause() {} }));
  vi.doMock("../../../runtime/core/collector.ts", () => ({ collectInSpareTime: () => false }));
  vi.doMock("../../../runtime/board/status.ts", () => ({ addToStatus() {} }));
  vi.doMock("../../../runtime/events/frame-clock.ts", () => ({ frameNumber: () => frameNumber }));
  vi.doMock("../../../runtime/core/words.ts", () => ({
    fillRows: (to: number, count: number, value: number, rows: number, pitch: number) =>
      eachWord(count, rows, (row, offset) => store32(to + row * pitch + offset, value)),
    copyRows: (to: number, from: number, count: number, rows: number, pitch: number) =>
      eachWord(count, rows, (row, offset) =>
        store32(to + row * pitch + offset, load32(from + row * pitch + offset)),
      ),
  }));
  vi.doMock("../../../runtime/graphics/numbers.ts", async (original) => ({
    ...(await original<object>()),
    addressOfWords: (words: Int32Array) =>
      (arrays.includes(words) ? arrays.indexOf(words) : arrays.push(words) - 1) << 20,
  }));
  vi.doMock("../../../runtime/drivers/framebuffer.ts", () => ({
    ...{ SCREEN_WIDTH: WIDTH, SCREEN_HEIGHT: HEIGHT, MOST_PAGES: 3, pageAddress, openFramebuffer() {} },
    framebufferWidth: () => WIDTH,
    framebufferHeight: () => HEIGHT,
    framebufferPitch: () => 4 * PITCH,
    redIsLow: () => redIsLow,
    pageCount: () => pages,
    hiddenPageNumber: () => (visible + 1) % pages,
    hiddenPage: () => pageAddress((visible + 1) % pages),
    visiblePage: () => pageAddress(visible),
    flipPages: () => (visible = (visible + 1) % pages),
  }));
  const { screen } = await import("../../../runtime/graphics/screen.ts");
  traffic.written = 0;
  const shown = (x: number, y: number) => video[(visible * HEIGHT + y) * PITCH + x] & 0xffffff;
  return { screen, traffic, shown };
}

test("a score in one corner and a sprite in the other cost about what they draw, and read nothing", async () => {
  const { screen, traffic } = await openScreen();
  for (let frame = 0; frame < 50; frame++) {
    traffic.written = 0;
    if (frame === 0) screen.clear(1);
    screen.fillRect(2, 2, 20, 10, frame);
    screen.fillRect(130 + frame, 48, 10, 10, frame);
    screen.getPixel(100, 30);
    screen.present();
    if (frame > 2) expect(traffic.written).toBeLessThan(3 * 300);
  }
  expect(traffic.read).toBe(0);
});

/** Plays a frame for each digit, in which 1 clears the screen first. Gives the pixels that each wrote and read. */
async function trafficOf(frames: string) {
  const { screen, traffic } = await openScreen();
  return [...frames].map((digit) => {
    traffic.written = traffic.read = 0;
    if (digit === "1") screen.clear(1);
    screen.fillRect(5, 5, 10, 10, 2);
    screen.present();
    return [traffic.written, traffic.read];
  });
}

const AREA = WIDTH * HEIGHT;
const [COPIED, DIRECT, FETCHED] = [
  [AREA, 0],
  [AREA + 100, 0],
  [AREA, AREA],
];

test("a game that redraws everything draws on the page itself, which is read once when it stops", async () => {
  expect(await trafficOf("1110000")).toEqual([COPIED, DIRECT, DIRECT, FETCHED, COPIED, COPIED, [16 * 16, 0]]);
});

test("one that clears the screen now and then is read only the first time", async () => {
  const frames = await trafficOf("10000".repeat(6) + "110".repeat(6));
  expect(frames.filter(([, read]) => read > 0)).toEqual([FETCHED]);
});

test("after a long run of repaints, the next one goes straight to the page again", async () => {
  expect((await trafficOf("1".repeat(20) + "01")).slice(-2)).toEqual([FETCHED, DIRECT]);
});

test("a background from before the first frame costs the frames nothing", async () => {
  const { screen, traffic } = await openScreen({ frameNumber: -1 });
  screen.clear(1);
  screen.present();
  traffic.written = 0;
  for (let frame = 0; frame < 5; frame++, screen.present()) screen.fillRect(11, 11, 150, 40, frame);
  expect(traffic).toEqual({ read: 0, written: 5 * 150 * 40 });
});

test("a game may draw on the bands that it has covered before it covers the rest", async () => {
  const { screen, traffic } = await openScreen();
  for (let frame = 0; frame < 6; frame++) {
    traffic.written = 0;
    screen.fillRect(0, 0, WIDTH, 40, 1);
    screen.setPixel(9, 39, 2);
    screen.fillRect(0, 40, WIDTH, HEIGHT, 3);
    screen.present();
  }
  expect(traffic).toEqual({ read: 0, written: WIDTH * HEIGHT + 1 });
});

test.each([{ pages: 3 }, { pages: 2 }, { pages: 1 }, { redIsLow: true }, { frameNumber: -1 }])(
  "the visible page has all that was drawn, with %o",
  async (options) => {
    const place = fc.tuple(fc.nat(WIDTH - 1), fc.nat(HEIGHT - 1), fc.nat(90), fc.nat(40));
    const call = fc.tuple(
      fc.constantFrom("fill", "visible", "dots", "band", "large", "read", "present"),
      place,
    );
    const stretch = fc.record({
      repaints: fc.oneof(fc.nat(2), fc.nat(6)),
      calls: fc.array(call, { maxLength: 3 }),
      clears: fc.boolean(),
    });
    const property = fc.asyncProperty(
      fc.array(stretch, { minLength: 3, maxLength: 6 }),
      async (stretches) => {
        const { screen, shown } = await openScreen(options);
        const expected = new Int32Array(WIDTH * HEIGHT);
        let colour = 0;
        const fill = (surface, x: number, y: number, width: number, height: number) => {
          surface.fillRect(x, y, width, height, ++colour);
          for (let row = y; row < y + height; row++)
            expected.fill(colour, row * WIDTH + x, row * WIDTH + Math.min(x + width, WIDTH));
        };
        const present = () => {
          screen.present();
          const order = (each: number) => (options.redIsLow ? ((each & 255) << 16) | (each & 0xff00) : each);
          expect(expected.findIndex((each, at) => order(each) !== shown(at % WIDTH, (at / WIDTH) | 0))).toBe(
            -1,
          );
        };
        for (const { repaints, calls, clears } of stretches) {
          for (let frame = 0; frame < repaints; frame++, present()) fill(screen, 0, 0, WIDTH, HEIGHT);
          if (clears) fill(screen, 0, 0, WIDTH, HEIGHT);
          for (const [kind, [x, y, width, height]] of calls) {
            if (kind === "fill" || kind === "visible")
              fill(kind === "fill" ? screen : screen.visible, x, y, width, height);
            if (kind === "band") fill(screen, 0, 0, WIDTH, height);
            if (kind === "large") fill(screen, x >> 2, y >> 2, 100 + width, 30 + height);
            if (kind === "present") present();
            if (kind === "read") expect(screen.getPixel(x, y)).toBe(expected[y * WIDTH + x]);
            for (let dot = 0; kind === "dots" && dot < width; dot++) {
              const at = ((y + (dot >> 4)) * WIDTH + x + 3 * (dot & 15)) % expected.length;
              screen.setPixel(at % WIDTH, at / WIDTH, (expected[at] = ++colour));
            }
          }
          present();
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 12 });
  },
);
