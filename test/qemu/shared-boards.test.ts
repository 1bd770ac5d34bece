import { expect, test, vi } from "vitest";
import { VirtualBoard } from "../../qemu/board.ts";
import { parseScenario } from "../../qemu/scenario/parse.ts";
import { runScenario, runScenarios, type ScenarioResult } from "../../qemu/scenario/run.ts";
import { buildC } from "./c-programs.ts";

const { image } = buildC("catch");
const START = "wait: 1 frame, remember: title, press: Start";
const RANDOM = "{ random: Left Right, for: 12 frames }";

const scenarios = [
  // These five never part: each only looks, at its own times, and one of them fails.
  `steps: [${START}, press: Left, press: Select, wait: 1 s, expect: { halted: true }]`,
  `steps: [${START}]`,
  `steps: [${START}, expect: { same as: title }, press: Right]`,
  `steps: [${START}, remember: title, press: Left, until: { differs from: title }]`,
  `steps: [${START}, expect: { region: [0, 0, 999, 9], blank: true }]`,
  // These two part from the others, and then from each other, with the same dice still to throw.
  `steps: [${START}, ${RANDOM}, press: A, ${RANDOM}, expect: { blank: false }]`,
  `steps: [${START}, ${RANDOM}, press: B, ${RANDOM}, expect: { blank: false }]`,
  // The same words wait for different pictures.
  `steps: [${START}, remember: it, hold: Left, { always: { same as: it }, for: 5 frames }]`,
  `steps: [wait: 1 frame, remember: it, press: Start, hold: Left, { always: { same as: it }, for: 5 frames }]`,
  `seed: 2\nsteps: [${START}]`,
  "steps: [press: Nothing]",
].map((text) => ({ scenario: parseScenario(`version: 1\n${text}`) }));

const comparable = (result: ScenarioResult | undefined) =>
  JSON.stringify({ ...result, remembered: [...result!.remembered] }, (_, value) =>
    value?.rgb ? value.hash() : value,
  );

test("scenarios that share boards end just as they do alone", async () => {
  const start = vi.spyOn(VirtualBoard, "start");
  const together = await runScenarios(scenarios, image, { pictures: true });
  expect(start).toHaveBeenCalledTimes(6);
  // prettier-ignore
  expect(together.map((result) => result!.outcome)).toEqual([
    "passed", "passed", "failed", "passed", "broken", "passed", "passed", "failed", "failed", "passed", "broken",
  ]);
  for (const [index, { scenario }] of scenarios.entries())
    expect(comparable(together[index])).toBe(
      comparable(await runScenario(scenario, image, { pictures: true })),
    );
});

test.each(["expect: { halted: false }", "hold: A", "{ repeat: 0, steps: [press: A] }"])(
  "%s, repeated without end, is broken",
  async (step) => {
    const endless = `version: 1\nsteps: [{ repeat: 99999, steps: [{ repeat: 99999, steps: [${step}] }] }]`;
    expect(await runScenario(parseScenario(endless), image)).toMatchObject({
      outcome: "broken",
      message: expect.stringContaining("no time pass"),
    });
  },
);

test("no board is started when the time is up", async () => {
  let boards = 0;
  const results = await runScenarios(scenarios.slice(4, 7), image, {}, () => ++boards > 1);
  expect(results.map((result) => result?.outcome)).toEqual(["broken", "passed", undefined]);
});
