// The "drupe" module: everything that a program can import. A program pays only for what it uses.

// Drawing
export * from "./graphics/index.ts";
export * from "./three/index.ts";

// Time. setTimeout, setInterval and performance.now are globals, as in Node.
export { type Frame, onFrame, waitForFrame } from "./events/frames.ts";
export { setFrameRate } from "./events/frame-clock.ts";
export { sleep } from "./events/timers.ts";
export { halt } from "./drivers/power.ts";

// The SNES pad
export { type Pad, pad, type PadButton } from "./devices/pad.ts";

// Devices on other pins
export { Bench } from "./devices/bench.ts";
export type { Backlight } from "./devices/backlight.ts";
export type { Button, Joystick } from "./devices/button.ts";
export type { Digits } from "./devices/digits.ts";
export type { Knob } from "./devices/knob.ts";
export type { LampColour, Led, RgbLed } from "./devices/lamps.ts";

// The serial line
export { terminal } from "./devices/terminal.ts";
export { type TextColour, TextScreen } from "./devices/text-screen.ts";

// Writing drivers
export { peripheralBase } from "./board/board.ts";
export { memoryBarrier } from "./board/cpu.ts";
export { onInterrupt, withoutInterrupts } from "./drivers/interrupts.ts";
export { hardwareRandom } from "./drivers/random.ts";
export { readRegister, writeRegister } from "./drivers/registers.ts";
export { delayMicroseconds } from "./drivers/system-timer.ts";

// In a `declare function`, these say how a number is passed to assembly or C. Elsewhere they are just `number`.
export type int = number;
export type unsigned = number;
export type float = number;
export type double = number;
