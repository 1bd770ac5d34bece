// A pad driver and a timer interrupt, written from the registers up. The square follows the pad, and blinks in
// time with the interrupt. Register names are those of BCM2835 ARM Peripherals.

import { onFrame, screen } from "drupe";
import { LEFT, readPad, RIGHT, setUpPad } from "./snes.ts";
import { startTicking, tenthsOfASecond } from "./ticker.ts";

setUpPad();
startTicking();
let x = 480;

onFrame(() => {
  const buttons = readPad();
  if (buttons & LEFT) x -= 4;
  if (buttons & RIGHT) x += 4;

  screen.clear(0x102030);
  screen.fillRect(x, 352, 64, 64, tenthsOfASecond() % 10 < 5 ? 0xffcc33 : 0xff6633);
  screen.drawText(`x: ${x}`, 32, 32, 0xffffff, { scale: 2 });
  screen.drawText(`seconds: ${Math.floor(tenthsOfASecond() / 10)}`, 32, 72, 0xffffff, { scale: 2 });
});
