// Each driver against its chip, modelled at the pins from the datasheet.

import { describe, expect, test } from "vitest";
import { STATUS_FRAMES_BEGUN } from "../../../runtime/board/status-layout.ts";
import { type BoardModel, MEMORY_MAP } from "./board-model.ts";
import { powerOn } from "./power-on.ts";

function plugInPad(board: BoardModel, pressedBits: number) {
  let bit = 0;
  board.onEdge = (pin, high) => {
    if (pin === 9 && high) bit = 0;
    if (pin === 11 && high) bit++;
    board.drive(10, bit < 16 && ((pressedBits >> bit) & 1) === 0);
  };
}

describe("the pad", () => {
  test("tells held from pressed and released", async () => {
    const { board, pad, waitForFrame } = await powerOn();
    const states = [0x100, 0x110, 0x010].map((bits) => {
      plugInPad(board, bits);
      waitForFrame();
      return [pad.held("A"), pad.pressed("A"), pad.released("A"), pad.held("Up")];
    });
    expect(states).toEqual([
      [true, true, false, false],
      [true, false, false, true],
      [false, false, true, true],
    ]);
  });

  test("gets a latch of 12 us and 16 clock pulses of 6 us", async () => {
    const { board, waitForFrame } = await powerOn();
    board.edges.length = 0;
    waitForFrame();
    const gaps = board.edges.slice(1).map((edge, index) => edge.time - board.edges[index].time);
    expect(board.edges.map((edge) => edge.pin)).toEqual([9, 9, ...Array(32).fill(11)]);
    expect(gaps[0]).toBeGreaterThanOrEqual(12);
    expect(Math.min(...gaps)).toBeGreaterThanOrEqual(6);
  });

  test.each([undefined, false])(
    "presses nothing while unplugged with its line at %s, and recovers",
    async (line) => {
      const { board, pad, waitForFrame } = await powerOn();
      board.drive(10, line);
      for (let frame = 0; frame < 40; frame++) {
        waitForFrame();
        expect(pad.anyPressed()).toBe(false);
      }
      plugInPad(board, 1);
      waitForFrame();
      expect(pad.pressed("B")).toBe(true);
    },
  );

  test("takes keys as presses with a release between, until the program reads the line", async () => {
    const { board, pad, waitForFrame, terminal } = await powerOn();
    const watch = () => Array.from({ length: 8 }, () => (waitForFrame(), +pad.held("Left"))).join("");
    board.type("\x1b[D?\x1b[D");
    board.work(1000);
    expect(watch()).toBe("10111100");
    terminal.readKey();
    board.type("\x1b[D");
    expect(watch()).toBe("00000000");
    expect(terminal.readKey()).toBe("ArrowLeft");
  });
});

test.each([
  [["\x1b", "[A"], 50, ["Escape", "ArrowUp"]],
  [["\x1b[", "B"], 900, ["ArrowDown"]],
  [["\x1b[1", ";5", "Cx"], 50, ["ArrowRight", "x"]],
  [["\x1b", "[A"], 900, ["Escape", "[", "A"]],
  [["\x1b[", "\rx"], 50, ["Enter", "x"]],
])("keys that arrive as %j, %d ms apart, are %j", async (parts, gap, expected) => {
  const { board, terminal, sleep } = await powerOn();
  const keys: string[] = [];
  terminal.onKey((key) => keys.push(key));
  for (const part of parts) {
    board.type(part);
    sleep(gap);
  }
  expect(keys).toEqual(expected);
});

test("a bouncing button gives one press and one release, ignores a glitch, and is then left alone", async () => {
  const { board, Bench, sleep } = await powerOn();
  const button = new Bench("button fire pin=5").button("Fire");
  const log: string[] = [];
  button.onPress(() => log.push(`down ${button.held}`));
  button.onRelease(() => log.push(`up ${button.held}`));
  // Down, up and the glitch each end in the state given by their count of edges.
  const edges = [1, 1.4, 2.6, 3.9, 5.5, 40, 41.2, 42.5, 70, 72];
  edges.forEach((time, index) =>
    board.after(time * 1000, () => board.drive(5, index % 2 === 0 ? false : undefined)),
  );
  sleep(100);
  expect(log).toEqual(["down true", "up false"]);
  expect([button.wasPressed(), button.wasPressed()]).toEqual([true, false]);

  board.levelReads = 0;
  sleep(10);
  expect(board.levelReads).toBeLessThanOrEqual(16); // the pad's
});

test("a program with a button does not race through frames after a slow start", async () => {
  const { board, Bench, sleep } = await powerOn();
  new Bench("button fire pin=5").button("Fire");
  board.work(200_000);
  sleep(40);
  expect(board.memory.get(MEMORY_MAP.status + STATUS_FRAMES_BEGUN)).toBe(3);
});

test("the backlight's duty cycle is its brightness", async () => {
  const { board, Bench } = await powerOn();
  const backlight = new Bench("backlight lamp pin=17").backlight("lamp");
  for (const brightness of [0.25, 1, 0.9, 0, 0.02]) {
    backlight.set(brightness);
    board.work(10_000);
    let lit = 0;
    for (let sample = 0; sample < 1000; sample++) {
      board.work(10);
      if (board.edges.findLast((edge) => edge.pin === 17)!.high) lit++;
    }
    expect(lit / 1000).toBeCloseTo(brightness, 2);
  }
});

test("the knob reads an MCP3008's channel 0", async () => {
  const { board, Bench } = await powerOn();
  const knob = new Bench("knob speed select=4 clock=17 mosi=27 miso=22").knob("speed");
  for (const value of [0, 0b10_1100_1011, 1023]) {
    let heard = "";
    board.onEdge = (pin, high) => {
      if (pin === 17 && high) heard += +(board.edges.findLast((edge) => edge.pin === 27)?.high ?? false);
      // The null bit comes on the falling edge of the sixth clock, and B9 on the seventh.
      if (pin === 17 && !high)
        board.drive(22, heard.length >= 7 && ((value >> (16 - heard.length)) & 1) === 1);
    };
    expect(knob.read()).toBe(value / 1023);
    expect(heard.slice(0, 5)).toBe("11000");
  }
});

test.each([
  [0, "0000003f"],
  [-100, "40063f3f"],
  [9876.5, "6f7f077d"],
  [-7, "00004007"],
  [10_000, "40404040"],
])("the digits show %d", async (value, segments) => {
  const { board, Bench } = await powerOn();
  const digits = new Bench("digits score data=16 clock=20 latch=21").digits("score");
  let [data, shifted, shown] = [0, 0, -1];
  board.onEdge = (pin, high) => {
    if (pin === 16) data = +high;
    if (pin === 20 && high) shifted = (shifted << 1) | data;
    if (pin === 21 && high) shown = shifted >>> 0;
  };
  digits.show(value);
  expect(shown).toBe(parseInt(segments, 16));
});

test("a text screen sends only what changed, and no control character of its text", async () => {
  const { board, TextScreen } = await powerOn();
  const text = new TextScreen(10, 3);
  text.put(2, 1, "ab cd", "red");
  text.present();
  board.serial = "";
  text.clear();
  text.put(2, 1, "aX cY", "red");
  text.put(8, 2, "\x1b[2J", "red");
  text.present();
  expect(board.serial).toBe("\x1b[2;4HX\x1b[2CY\x1b[3;10H[");
});

test("a bench names what is wrong", async () => {
  const { Bench } = await powerOn();
  const bench = new Bench("led lamp pin=5");
  bench.led("lamp");
  expect(() => bench.led("lamp")).toThrow("already asked for");
  expect(() => bench.button("lamp")).toThrow('no button named "lamp"');
  expect(() => new Bench("\nled a pin=99")).toThrow("wiring.txt:2:");
});
