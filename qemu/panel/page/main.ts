import {
  PHASES,
  PICTURE_HEADER_BYTES,
  type Action,
  type PageMessage,
  type ServerMessage,
  type State,
  type Status,
} from "../protocol.ts";
import { SerialConsole } from "./console.ts";
import { Controls } from "./controls.ts";
import { byId } from "./dom.ts";
import "./page.css";
import "./parts.css";
import { drawPart, type Part } from "./parts.ts";
import { Speaker } from "./speaker.ts";

/** What fits beside a screen. */
const SMALL_TERMINAL = { cols: 42, rows: 16 };
const NOTICE_MS = 6000;

const socket = new WebSocket(location.href.replace(/^http/, "ws").replace(/[?#].*/, ""));
socket.binaryType = "arraybuffer";
const send = (message: PageMessage): void => socket.send(JSON.stringify(message));

const screen = byId<HTMLCanvasElement>("screen");
const actionButtons = document.querySelectorAll<HTMLButtonElement>("nav button[value]");
const controls = new Controls((name, down) => send({ type: "button", name, down }));
const serial = new SerialConsole((text) => send({ type: "keys", text }));
const { terminal } = serial;
const speaker = new Speaker(byId("mute"));

let fullTerminal = SMALL_TERMINAL;
let parts: Part[] = [];
let status: Status | undefined;
let noticeTimer: number | undefined;

function boot(message: ServerMessage & { type: "boot" }): void {
  document.title = `${message.title} - drupe`;
  byId("title").textContent = message.title;
  byId("board").textContent = message.board;
  terminal.reset();
  fullTerminal = message.terminal;
  controls.connect(message.devices);
  byId("pads").replaceChildren();
  byId("breadboard").replaceChildren();
  parts = message.devices.flatMap((device) => {
    const part = drawPart(device, { controls, send });
    if (part) byId(device.kind === "pad" ? "pads" : "breadboard").append(part.element);
    return part ?? [];
  });
  status = undefined;
}

function drawRows(message: ArrayBuffer): void {
  const [width, height, top] = new Uint16Array(message, 0, PICTURE_HEADER_BYTES / 2);
  if (screen.width !== width || screen.height !== height) Object.assign(screen, { width, height });
  screen.style.setProperty("--width", `${width}`);
  screen.style.setProperty("--height", `${height}`);
  const rgb = new Uint8Array(message, PICTURE_HEADER_BYTES);
  const rows = new ImageData(width, rgb.length / 3 / width);
  const pixels = new Uint32Array(rows.data.buffer);
  for (let from = 0, to = 0; to < pixels.length; from += 3, to++) {
    pixels[to] = rgb[from] | (rgb[from + 1] << 8) | (rgb[from + 2] << 16) | 0xff00_0000;
  }
  screen.getContext("2d")!.putImageData(rows, 0, top);
}

function showStatus(next: Status): void {
  // A program with neither screen nor pad is played on the terminal.
  const isOnTerminal = (status?: Status): boolean | undefined =>
    status && !status.hasDrawn && !status.padsRead.length;
  if (isOnTerminal(next) !== isOnTerminal(status)) terminal[isOnTerminal(next) ? "focus" : "blur"]();
  status = next;
  document.body.classList.toggle("no-screen", !status.hasDrawn);
  serial.resize(status.hasDrawn ? SMALL_TERMINAL : fullTerminal);
  byId<HTMLButtonElement>("screenshot").disabled = false;
  const millions = (count: number): string => `${(count / 1e6).toFixed(2)} M`;
  byId("frame").textContent = `frame ${status.frame}`;
  byId("overruns").textContent = status.overruns ? `${status.overruns} overran` : "";
  const { instructions, milliseconds, period } = status;
  const estimate =
    milliseconds === undefined
      ? ""
      : `About ${milliseconds.toFixed(1)} of ${period.toFixed(1)} ms on a board, `;
  Object.assign(byId("meter"), { value: (milliseconds ?? 0) / period, hidden: milliseconds === undefined });
  byId("instructions").textContent = `${estimate}${millions(instructions)} instructions`;
  for (const part of parts) part.update?.(status);
}

function showState({ phase, problem, actions }: State): void {
  byId("phase").textContent = PHASES[phase];
  document.body.dataset.phase = phase;
  const isPaused = actions.includes("resume");
  Object.assign(byId("pause"), {
    value: isPaused ? "resume" : "pause",
    textContent: isPaused ? "Resume" : "Pause",
  });
  for (const button of actionButtons) button.disabled = !actions.includes(button.value as Action);
  const box = byId("problem");
  box.hidden = !problem;
  box.querySelector("h2")!.textContent = problem?.title ?? "";
  box.querySelector("pre")!.textContent = problem?.text ?? "";
}

function showNotice(text: string): void {
  byId("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => byId("notice").replaceChildren(), NOTICE_MS);
}

function saveScreenshot(): void {
  const download = `${byId("title").textContent}-${status?.frame ?? 0}.png`;
  const canvas = status?.hasDrawn ? screen : serial.picture();
  Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download }).click();
}

socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
  if (typeof data !== "string") return drawRows(data);
  const message: ServerMessage = JSON.parse(data);
  if (message.type === "boot") boot(message);
  else if (message.type === "state") showState(message.state);
  else if (message.type === "sound") speaker.play(message);
  else if (message.type === "notice") showNotice(message.text);
  else {
    showStatus(message.status);
    if (message.serial) terminal.write(message.serial);
    send({ type: "seen" });
  }
};
socket.onclose = () => {
  const problem = { title: "The board is off", text: "drupe has stopped. You can close this page." };
  showState({ phase: "off", problem, actions: [] });
};

function onClick(button: HTMLButtonElement, act: () => void): void {
  // The second click of a double click would save a second file.
  button.onclick = ({ detail }) => {
    if (detail < 2 || !("once" in button.dataset)) act();
  };
  // A click leaves the keyboard with the game.
  button.onmousedown = (event) => event.preventDefault();
}
for (const button of actionButtons) onClick(button, () => send({ type: button.value as Action }));
onClick(byId("screenshot"), saveScreenshot);
onClick(byId("mute"), () => speaker.toggle());
new ResizeObserver(() => {
  screen.classList.toggle("enlarged", screen.clientWidth * devicePixelRatio >= screen.width);
}).observe(screen);
byId("monitor").onpointerdown = () => terminal.blur();
