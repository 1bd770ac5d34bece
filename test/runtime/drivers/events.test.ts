import fc from "fast-check";
import { expect, test } from "vitest";
import { STATUS_OVERRUNS } from "../../../runtime/board/status-layout.ts";
import { dequeue, enqueue, firstTask, Task } from "../../../runtime/events/tasks.ts";
import { MEMORY_MAP, Stopped } from "./board-model.ts";
import { powerOn } from "./power-on.ts";

test("the queue gives tasks by time and then by creation, whatever was removed", () => {
  const plans = fc.array(fc.record({ due: fc.nat(9), removed: fc.boolean() }), {
    maxLength: 40,
    size: "max",
  });
  const property = fc.property(plans, (plans) => {
    const tasks = plans.map(({ due }) => Object.assign(new Task(() => {}), { due }));
    tasks.toReversed().forEach(enqueue);
    tasks.filter((_, index) => plans[index].removed).forEach(dequeue);
    for (const task of tasks.filter((_, index) => !plans[index].removed).sort((a, b) => a.due - b.due)) {
      expect(firstTask()).toBe(task);
      dequeue(task);
    }
  });
  fc.assert(property, { seed: 1 });
});

test("timers run once the program has returned, and the board halts after the last", async () => {
  const { board, setTimeout, setInterval, clearInterval, clearTimeout, finish } = await powerOn();
  const log: string[] = [];
  setTimeout((word: string) => log.push(word), 30, "thirty");
  const interval = setInterval(() => log.push("tick") === 5 && clearInterval(interval), 15);
  clearTimeout(setTimeout(() => log.push("never"), 5));
  setTimeout(() => log.push("soon"), NaN);
  board.work(40_000);
  expect(log).toEqual([]);
  expect(finish).toThrow(Stopped);
  expect(log).toEqual(["soon", "tick", "thirty", "tick", "tick"]);
  expect(board.halted).toBe(true);
});

test("frames and timers interleave alike, however slow the code is", async () => {
  const play = async (cost: number) => {
    const { board, onFrame, setTimeout, setInterval, sleep } = await powerOn();
    const log: string[] = [];
    setInterval(() => log.push("interval"), 70);
    board.work(cost * 10);
    onFrame((frame) => {
      board.work(cost);
      log.push(`${frame.number} at ${frame.time.toFixed(1)}`);
      if (frame.number === 2) setTimeout(() => log.push("timeout"), 40);
    });
    sleep(200);
    return { log, overruns: board.memory.get(MEMORY_MAP.status + STATUS_OVERRUNS) };
  };
  const [fast, slow] = [await play(10), await play(30_000)];
  expect(fast.log.slice(3, 8)).toEqual(["3 at 50.0", "4 at 66.7", "interval", "timeout", "5 at 83.3"]);
  expect(slow.log).toEqual(fast.log);
  expect([fast.overruns, slow.overruns]).toEqual([0, 12]);
});

test("a timer never runs early, and is not held back by earlier work", async () => {
  const { board, setTimeout, sleep } = await powerOn();
  const start = board.time;
  const times: number[] = [];
  const note = () => times.push(Math.floor((board.time - start) / 10_000));
  setTimeout(note, 300);
  board.work(200_000);
  sleep(50);
  note();
  sleep(300);
  expect(times).toEqual([25, 30]);
});

test("the collector gets the time between frames, and makes none of them late", async () => {
  let steps = 0;
  const collect = () => {
    board.work(300);
    return ++steps > 0;
  };
  const { board, onFrame, sleep } = await powerOn({ collect });
  const times: number[] = [];
  onFrame(() => {
    times.push(board.time);
    board.work(8000);
  });
  sleep(100);
  for (const [index, time] of times.entries()) expect(time - times[0] - index * 16_667).toBeLessThan(50);
  expect(steps).toBeGreaterThan(6 * 25);
  expect(board.memory.get(MEMORY_MAP.status + STATUS_OVERRUNS)).toBe(0);
});

test("a loop gets each frame at the chosen rate", async () => {
  const { board, waitForFrame, setFrameRate } = await powerOn();
  setFrameRate(25);
  const start = board.time;
  const frames = Array.from({ length: 6 }, waitForFrame);
  expect(frames.at(-1)).toEqual({ number: 5, time: 200 });
  expect(Math.floor((board.time - start) / 1000)).toBe(200);
  expect(() => setFrameRate(0)).toThrow(RangeError);
});

test("no callback runs inside another that waits", async () => {
  const { setTimeout, sleep, waitForFrame, finish } = await powerOn();
  const log: (string | number)[] = [];
  setTimeout(() => {
    sleep(100);
    log.push(waitForFrame().number, "first ends");
  }, 5);
  setTimeout(() => log.push("second"), 10);
  expect(finish).toThrow(Stopped);
  expect(log).toEqual([7, "first ends", "second"]);
});

test("the program ends when its frame callback is stopped", async () => {
  const { onFrame, finish } = await powerOn();
  let frames = 0;
  const stop = onFrame(() => ++frames === 3 && stop());
  expect(finish).toThrow(Stopped);
  expect(frames).toBe(3);
});
