// Does what one key on the serial line asks for.

import { onInterrupt, peripheralBase, readRegister, terminal, writeRegister } from "drupe";

const TIMER = peripheralBase() + 0x3000;
let noise = 1.5;
let interrupts = 0;

function makeNoise(): void {
  writeRegister(TIMER, 1 << 1);
  writeRegister(TIMER + 0x10, readRegister(TIMER + 4) + 100);
  noise = noise > 1e6 ? 1.5 : noise * 1.7 + 0.3 / noise;
  interrupts++;
}

/** Allocates more than the 8 MB that sets off a collection. */
function sumWhileInterrupted(): void {
  onInterrupt(1, makeNoise);
  makeNoise();
  const recent = [[0.5, 0.25]];
  for (let step = 0; step < 400_000; step++) {
    const [a, b] = recent[step % 100];
    recent[(step + 1) % 100] = [a * 0.999 + b, (b + step) / 3];
  }
  console.log(recent[0].join(" "));
  console.log("interrupted:", interrupts > 100 && noise > 1);
}

function recurse(depth: number): number {
  return depth < 0 ? 0 : recurse(depth + 1) - recurse(depth + 2);
}

const stop = terminal.onKey((key) => {
  stop();
  const tiny = key.length * 1e-300 * 1e-10;
  if (key === "t") setTimeout(() => console.log(`subnormals ${tiny > 0 ? "kept" : "flushed"}`), 20);
  if (key === "i") sumWhileInterrupted();
  if (key === "s") console.log(recurse(0));
  if (key === "u") readRegister(0x9001);
  if (key === "m") readRegister(0x7000_0000);
});
