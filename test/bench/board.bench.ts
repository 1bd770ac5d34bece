// The virtual board beside real time, on the maze.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Goldens, parseScenario, runScenario, type Scenario } from "../../qemu/index.ts";
import { Panel } from "../../qemu/panel/panel.ts";
import { buildGame, folderOf } from "../games/project.ts";
import { launchChromium } from "../qemu/browser.ts";
import { printTable } from "./measure.ts";

const RUNS = 5;
const LIVE_SECONDS = 5;

const folder = folderOf("maze");
const { image } = await buildGame("maze");
const goldens = new Goldens(join(folder, "scenarios/goldens"));

/** The median of some runs, from starting QEMU to its end. */
async function timeScenario(name: string, scenario: Scenario) {
  const rows = [];
  for (const board of ["raspi0", "raspi2b"] as const) {
    const times = [];
    let virtual = 0;
    for (let run = 0; run < RUNS; run++) {
      const start = performance.now();
      const { outcome, message, virtualSeconds } = await runScenario(scenario, image, { board, goldens });
      if (outcome !== "passed") throw new Error(message);
      times.push((performance.now() - start) / 1000);
      virtual = virtualSeconds;
    }
    const real = times.sort((a, b) => a - b)[RUNS >> 1];
    rows.push([`${name}, ${board}`, virtual.toFixed(2), real.toFixed(2), `${(virtual / real).toFixed(1)}x`]);
  }
  return rows;
}

const winning = parseScenario(readFileSync(join(folder, "scenarios/2a-game-won.yaml"), "utf8"));
const held: Scenario = { version: 1, steps: [{ press: "A" }, { hold: "R", for: "10 s" }] };
printTable("Scenarios, boot included", [
  ["", "virtual seconds", "real seconds", "ratio"],
  ...(await timeScenario("the winning scenario", winning)),
  ...(await timeScenario("a button held throughout", held)),
]);

const panel = await Panel.open({ title: "maze", folder });
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.goto(panel.url);
  panel.boot(image);
  await page.getByText(/^frame \d\d/).waitFor();
  await page.keyboard.press("a");
  await page.evaluate(`
    window.shown = 0;
    new MutationObserver(() => window.shown++).observe(document.getElementById("frame"), { childList: true });`);
  const { board } = panel.play!;
  const [start, firstFrame] = [performance.now(), board.frame];
  for (let move = 0; performance.now() - start < LIVE_SECONDS * 1000; move++) {
    await page.keyboard.press(move % 2 ? "ArrowLeft" : "ArrowRight", { delay: 75 });
    await page.waitForTimeout(75);
  }
  const rate = (frames: number) => ((frames * 1000) / (performance.now() - start)).toFixed(1);
  printTable("Live play in Chromium, in frames a second", [
    ["", "run", "shown on the page"],
    ["the maze", rate(board.frame - firstFrame), rate(await page.evaluate("window.shown"))],
  ]);
} finally {
  await browser.close();
  await panel.close();
}
