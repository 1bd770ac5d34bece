// `drupe run` as a user meets it, in Chromium.
import { execa } from "execa";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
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
const soon = <Value>(read: () => Value) => expect.poll(read, { timeout: 60_000, interval: 250 });

async function run(folder: string, ...args: string[]) {
  const command = execa("node", [DRUPE, "run", "--no-open", ...args], { cwd: folder, reject: false });
  onTestFinished(async () => void (command.kill("SIGINT"), await command));
  const [output] = await once(command.stdout, "data");
  const url = /http:\S+/.exec(String(output))![0];
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, hasTouch: true });
  onTestFinished(() => page.close());
  await page.goto(url);
  const click = (name: string) => page.getByRole("button", { name }).click();
  const screenshot = async () => {
    const [download] = await Promise.all([page.waitForEvent("download"), click("Screenshot")]);
    return Picture.fromPng(readFileSync(await download.path()));
  };
  const screen = async () => {
    const address = await page.evaluate<string>(`document.getElementById("screen").toDataURL()`);
    return Picture.fromPng(Buffer.from(address.split(",")[1], "base64"));
  };
  const corner = { x: 0, y: 0, width: 200, height: 35 };
  const shows = (text: string) => soon(async () => hasText((await screen()).crop(corner), text)).toBe(true);
  const expectRecordingToPass = async () => {
    await page.getByRole("button", { name: "Record" }).dblclick();
    await page.getByText("Saved scenarios/play-1.yaml").waitFor();
    expect((await drupe(folder, ["test", "scenarios/play-1.yaml"])).all).toContain("1 of 1 scenarios passed");
    expect(existsSync(join(folder, "scenarios/play-2.yaml"))).toBe(false);
    return readFileSync(join(folder, "scenarios/play-1.yaml"), "utf8");
  };
  const says = (phase: string, ...buttons: string[]) =>
    soon(async () =>
      (await page.locator("nav button:enabled:not(#mute), #phase").allInnerTexts()).map((text) =>
        text.trim(),
      ),
    ).toEqual([...buttons, phase]);
  const expectInWindow = async (selector: string) => {
    for (const [width, height] of [
      [900, 600],
      [1280, 800],
    ]) {
      await page.setViewportSize({ width, height });
      await soon(async () => {
        const box = (await page.locator(selector).boundingBox())!;
        return (
          box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height && box.height > height / 2
        );
      }).toBe(true);
    }
  };
  return { command, url, page, click, screenshot, shows, says, expectInWindow, expectRecordingToPass };
}

const COUNTER = `import { hardwareRandom, onFrame, pad, screen } from "drupe";
const luck = hardwareRandom();
let count = 0;
let held = 0;
onFrame(() => {
  if (pad.pressed("Right")) count++;
  if (pad.held("Right")) held++;
  if (pad.pressed("B")) throw new Error("<b>no B</b>");
  while (pad.held("X")) held++;
  if (pad.pressed("Y")) for (const end = performance.now() + 600; performance.now() < end; ) spin();
  screen.clear();
  screen.drawText("Count " + count, 10, 10, 0xffffff);
  screen.drawText(held + " " + luck, 10, 40, 0xffffff);
});
function spin() {
  for (let turn = 0; turn < 1e5; turn++) if (((count * turn) ^ luck) === 0.5 * held - 7) held++;
}
`;

test("a game is played by keyboard, pointer, touch and gamepad, paused, stepped and recorded", async () => {
  const panel = await run(folderWith({ "ball.ts": COUNTER }), "ball.ts");
  const { page, click, shows, says, expectInWindow, expectRecordingToPass } = panel;
  await shows("Count 0");
  expect(hasText(await panel.screenshot(), "Count 0")).toBe(true);
  await expectInWindow("#screen");
  await page.keyboard.press("ArrowRight");
  await shows("Count 1");
  await page.locator('[data-button="Right"]').click({ delay: 100 });
  await shows("Count 2");
  await page.evaluate(`navigator.getGamepads = () => [{ buttons: [], axes: [1, 0] }]`);
  await shows("Count 3");
  await page.evaluate(`navigator.getGamepads = () => []`);
  await page.locator('[data-button="Right"].held').waitFor({ state: "detached" });
  await page.evaluate(
    `navigator.getGamepads = () => [{ buttons: Object.assign([], { 15: { pressed: true } }), axes: [] }]`,
  );
  await shows("Count 4");
  await page.evaluate(`navigator.getGamepads = () => []`);
  await page.locator('[data-button="Right"].held').waitFor({ state: "detached" });
  await page.locator('[data-button="Right"]').tap();
  await shows("Count 5");

  await page.getByText("Click here to type").click();
  await page.getByText("Shift+Tab leaves it").waitFor();
  await page.keyboard.press("Shift+Tab");
  await page.getByText("Click here to type").waitFor();

  await page.keyboard.down("y");
  await page.getByText("In a long frame").waitFor();
  await page.keyboard.up("y");
  await says("Running", "Pause", "Step", "Restart", "Screenshot", "Record");
  expect(await page.locator("#instructions").textContent()).toMatch(
    /^About [\d.]+ of 16.7 ms on a board, [\d.]+ M instructions$/,
  );

  await click("Pause");
  await page.getByText("Paused").waitFor();
  const frame = Number((await page.locator("#frame").textContent())!.split(" ")[1]);
  await click("Step");
  await page.getByText(`frame ${frame + 1}`, { exact: true }).waitFor();
  await page.waitForTimeout(200);
  expect(await page.locator("#frame").textContent()).toBe(`frame ${frame + 1}`);

  for (let tap = 0; tap < 3; tap++) await page.keyboard.press("ArrowRight");
  await click("Resume");
  await soon(async () => parseInt((await page.locator("#frame").textContent())!.slice(6))).toBeGreaterThan(
    frame + 20,
  );
  await click("Pause");
  await shows("Count 5");

  expect(await expectRecordingToPass()).toMatch(/program: ball.ts[^]*hold: Right[^]*golden: play-1/);
});

test("saving rebuilds, and the page says when the program is broken, has panicked, hangs or is gone", async () => {
  const folder = folderWith({ "main.ts": COUNTER });
  const { command, url, page, click, shows, says } = await run(folder);
  const problem = () => page.getByRole("alert").textContent();
  await shows("Count 0");
  writeFileSync(join(folder, "main.ts"), COUNTER.replace("count++", `cuont${"t".repeat(300)}++`));
  await page.getByText("Building").waitFor();
  await soon(problem).toMatch(/main.ts:6:\d+[^]*cuont/);
  await says("Build failed", "Screenshot");
  expect(await page.getByRole("alert").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  writeFileSync(join(folder, "main.ts"), COUNTER.replace("Count", "Total"));
  await shows("Total 0");
  expect(await page.getByRole("alert").count()).toBe(0);
  await page.keyboard.press("b");
  await soon(problem).toMatch(/panicked[^]*<b>no B<\/b>[^]*main.ts:8/);
  await says("Crashed", "Restart", "Screenshot", "Record");

  await click("Restart");
  await says("Running", "Pause", "Step", "Restart", "Screenshot", "Record");
  await page.keyboard.press("x");
  await says("Stuck", "Pause", "Restart", "Screenshot", "Record");
  expect(await problem()).toMatch(/hangs[^]*has not waited[^]*at <anonymous> \(main.ts:9\)/);

  const second = await drupe(folder, ["run", "--no-open", "--port", new URL(url).port]);
  expect(second.all).toMatch(/Port \d+ is in use/);
  command.kill("SIGINT");
  await says("Off", "Screenshot");
});

test("the devices of a C image are worked, drawn and recorded", async () => {
  const folder = folderWith({ "kernel.img": buildC("bench").image });
  cpSync(join(FIXTURES, "bench/wiring.txt"), join(folder, "wiring.txt"));
  const { page, expectRecordingToPass } = await run(folder);
  await page.locator('[data-button="fire"]').click();
  const slider = page.getByRole("slider", { name: "dial" });
  const { x, y, width, height } = (await page.locator(".dial").boundingBox())!;
  await page.mouse.move(x + width / 2, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + 200, y + height / 2);
  await page.mouse.up();
  // A quarter of a turn is a third of the way.
  await soon(() => slider.inputValue()).toBe("83");
  await slider.fill("25");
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

test("a text program fits the window, is in its screenshot, and takes a long paste", async () => {
  const { page, screenshot, says, expectInWindow } = await run(
    folderWith({
      "main.ts": `import { terminal } from "drupe";
      let keys = 0;
      terminal.onKey(() => ++keys === 100 && terminal.write("pasted"));
      terminal.write("\\x1b[48;2;0;0;255m blue \\x1b[0m\\x1b[40;1Hlast ");`,
    }),
  );
  await page.getByText("last").waitFor();
  await expectInWindow("#terminal");
  expect((await screenshot()).hasColour(0x0000ff)).toBe(true);
  await page.evaluate(`{
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "x".repeat(70000));
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }`);
  await page.getByText("pasted").waitFor();
  await says("Running", "Pause", "Step", "Restart", "Screenshot", "Record");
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

test("the accelerometer is tilted by hand, and the LCD and the buzzer follow", async () => {
  const folder = folderWith();
  cpSync("examples/spirit-level", folder, { recursive: true });
  const { page, expectRecordingToPass } = await run(folder);
  const shows = (text: string) =>
    soon(async () => {
      const [, base64] = (await page.locator("img.lcd").getAttribute("src"))!.split(",");
      return hasText(Picture.fromPng(Buffer.from(base64, "base64")), text);
    }).toBe(true);
  await shows("Slope 0");
  // Half way to the rim is half a g.
  await page.locator(".accelerometer .disc").click({ position: { x: 63, y: 42 } });
  await shows("Slope 30");
  await page.locator(".buzzer.sounding").getByText("880 Hz").waitFor();
  expect(await expectRecordingToPass()).toMatch(/tilt:[^]*880 Hz[^]*lcd: display/);
});
