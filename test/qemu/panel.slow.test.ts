// `drupe run` as a user meets it, in Chromium.
import { execa } from "execa";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { hasText, Picture } from "../../qemu/index.ts";
import { DRUPE, drupe, folderWith } from "../cli/drupe.ts";
import { launchChromium } from "./browser.ts";
import { buildC, FIXTURES } from "./c-programs.ts";

const browser = await launchChromium();
afterAll(() => browser.close());
const soon = <Value>(read: () => Value) => expect.poll(read, { timeout: 60_000 });

async function run(folder: string) {
  const command = execa("node", [DRUPE, "run", "--no-open"], { cwd: folder, reject: false });
  onTestFinished(async () => void (command.kill("SIGINT"), await command));
  const [output] = await once(command.stdout, "data");
  const url = /http:\S+/.exec(String(output))![0];
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(url);
  const click = (name: string) => page.getByRole("button", { name }).click();
  const screenshot = async () => {
    const [download] = await Promise.all([page.waitForEvent("download"), click("Screenshot")]);
    return Picture.fromPng(readFileSync(await download.path()));
  };
  const shows = (text: string) => soon(async () => hasText(await screenshot(), text)).toBe(true);
  const expectRecordingToPass = async () => {
    await click("Record");
    await page.getByText("Saved scenarios/play-1.yaml").waitFor();
    expect((await drupe(folder, ["test"])).all).toContain("1 of 1 scenarios passed");
    return readFileSync(join(folder, "scenarios/play-1.yaml"), "utf8");
  };
  return { url, page, click, shows, expectRecordingToPass };
}

const COUNTER = `import { hardwareRandom, onFrame, pad, screen } from "drupe";
const luck = hardwareRandom();
let count = 0;
let held = 0;
onFrame(() => {
  if (pad.pressed("Right")) count++;
  if (pad.held("Right")) held++;
  if (pad.pressed("B")) throw new Error("<b>no B</b>");
  screen.clear();
  screen.drawText("Count " + count, 10, 10, 0xffffff);
  screen.drawText(held + " " + luck, 10, 40, 0xffffff);
});
`;

test("a game is played by keyboard, pointer and gamepad, paused, stepped and recorded", async () => {
  const { page, click, shows, expectRecordingToPass } = await run(folderWith({ "main.ts": COUNTER }));
  await shows("Count 0");
  await page.keyboard.press("ArrowRight");
  await shows("Count 1");
  await page.locator('[data-button="Right"]').click({ delay: 100 });
  await shows("Count 2");
  await page.evaluate(`navigator.getGamepads = () => [{ buttons: [], axes: [1, 0] }]`);
  await shows("Count 3");
  expect(await page.locator("#instructions").textContent()).toMatch(
    /[\d.]+ M instructions .* of 10.00 M cycles/,
  );

  await click("Pause");
  await page.getByText("Paused").waitFor();
  const frame = Number((await page.locator("#frame").textContent())!.split(" ")[1]);
  await click("Step");
  await page.getByText(`frame ${frame + 1}`, { exact: true }).waitFor();
  await page.waitForTimeout(200);
  expect(await page.locator("#frame").textContent()).toBe(`frame ${frame + 1}`);

  expect(await expectRecordingToPass()).toMatch(/hold: Right[^]*golden: play-1/);
});

test("saving rebuilds, and a compile error or a panic is shown as text", async () => {
  const folder = folderWith({ "main.ts": COUNTER });
  const { page, shows } = await run(folder);
  const problem = () => page.getByRole("alert").textContent();
  await shows("Count 0");
  writeFileSync(join(folder, "main.ts"), COUNTER.replace("count++", "cuont++"));
  await soon(problem).toMatch(/main.ts:6:\d+[^]*cuont/);
  writeFileSync(join(folder, "main.ts"), COUNTER.replace("Count", "Total"));
  await shows("Total 0");
  expect(await page.getByRole("alert").count()).toBe(0);
  await page.keyboard.press("b");
  await soon(problem).toMatch(/panicked[^]*<b>no B<\/b>[^]*main.ts:8/);
});

test("the devices of a C image are worked, drawn and recorded", async () => {
  const folder = folderWith({ "kernel.img": buildC("bench").image });
  cpSync(join(FIXTURES, "bench/wiring.txt"), join(folder, "wiring.txt"));
  const { page, expectRecordingToPass } = await run(folder);
  await page.locator('[data-button="fire"]').click();
  await page.getByRole("slider", { name: "dial" }).fill("25");
  await page.locator("#terminal").click();
  await page.keyboard.type("dpket");
  await soon(() => page.locator("#terminal").textContent()).toMatch(/knob=256\s*edges=1\s*events=32\s*time=/);
  // The segments of "-12".
  expect(await page.locator(".digit .lit").count()).toBe(1 + 2 + 5);
  expect(await page.locator(".lamp.rgb").getAttribute("style")).toContain("rgb(255 50 255)");
  expect(await expectRecordingToPass()).toMatch(/clock: time[^]*status: purple[^]*text: time=\d+/);
});

test("a number key presses its button while the terminal has the focus", async () => {
  const { page } = await run(
    folderWith({
      "wiring.txt": "button fire pin=26",
      "main.ts": `import { Bench, terminal } from "drupe";
      import wiring from "./wiring.txt";
      const fire = new Bench(wiring).button("fire");
      fire.onPress(() => terminal.write("down "));
      fire.onRelease(() => terminal.write("up "));
      terminal.onKey((key) => terminal.write(key + " "));
      terminal.write("ready ");`,
    }),
  );
  const words = async () => (await page.locator("#terminal .xterm-rows").textContent()).match(/\w+/g)?.sort();
  await soon(words).toEqual(["ready"]);
  await page.keyboard.press("1");
  await soon(words).toEqual(["1", "down", "ready", "up"]);
  await page.keyboard.press("Shift+Numpad1");
  await page.keyboard.press("2");
  await soon(words).toEqual(["1", "1", "2", "down", "ready", "up"]);
});

test("only its own page can drive it", async () => {
  const { url } = await run(folderWith({ "kernel.img": buildC("catch").image }));
  const { origin, hostname } = new URL(url);
  expect(hostname).toBe("127.0.0.1");
  const status = async (address: string, headers = {}) =>
    (await once(get(address, { headers }), "response"))[0].resume().statusCode;
  expect([await status(url), await status(origin), await status(url, { host: "other.example" })]).toEqual([
    200, 404, 404,
  ]);

  const connects = (address: string, from?: string) => {
    const socket = new WebSocket(address.replace("http", "ws"), { origin: from });
    return once(socket, "open").then(
      () => (socket.terminate(), true),
      () => false,
    );
  };
  expect(await connects(url, origin)).toBe(true);
  expect(await connects(url, "http://other.example")).toBe(false);
  expect(await connects(url)).toBe(false);
  expect(await connects(origin, origin)).toBe(false);
});
