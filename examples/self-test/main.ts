// Checks a bench: the monitor's colours, the pad, a button, the lamps, the timer and the serial line.
// Whatever is not wired up simply stays dark.

import { Bench, type LampColour, onFrame, pad, type PadButton, screen } from "drupe";
import wiring from "./wiring.txt";

const BARS: [LampColour, number][] = [
  ["white", 0xffffff],
  ["yellow", 0xffff00],
  ["cyan", 0x00ffff],
  ["green", 0x00ff00],
  ["purple", 0xff00ff],
  ["red", 0xff0000],
  ["blue", 0x0000ff],
];
const BUTTONS: PadButton[] = ["Up", "Down", "Left", "Right", "Select", "Start", "A", "B", "X", "Y", "L", "R"];
const REPORT_TOP = 400;

const bench = new Bench(wiring);
const led = bench.led("led");
const rgb = bench.rgb("rgb");
let seconds = 0;
let presses = 0;

bench.button("button").onPress(() => presses++);
setInterval(() => led.toggle(), 500);
setInterval(() => console.log(`${++seconds} s`), 1000);

// If "red" is under a blue bar, the pixel order is wrong.
const barWidth = Math.ceil(screen.width / BARS.length);
BARS.forEach(([name, colour], index) => {
  screen.fillRect(index * barWidth, 0, barWidth, 320, colour);
  screen.drawText(name, (index + 0.5) * barWidth, 336, 0xffffff, { scale: 2, align: "center" });
});

onFrame((frame) => {
  const [colour] = BARS[seconds % BARS.length];
  rgb.set(colour);
  const report = [
    `Seconds: ${seconds}`,
    `LED: ${led.on ? "on" : "off"}`,
    `RGB LED: ${colour}`,
    `Button presses: ${presses}`,
    `Pad: ${BUTTONS.filter((button) => pad.held(button)).join(" ")}`,
  ];
  screen.fillRect(0, REPORT_TOP, screen.width, screen.height - REPORT_TOP, 0x000000);
  report.forEach((line, row) => screen.drawText(line, 32, REPORT_TOP + 48 * row, 0xffffff, { scale: 2 }));
  // A break in this moving bar is tearing.
  screen.fillRect((frame.number * 8) % screen.width, 660, 16, 108, 0xffffff);
});
