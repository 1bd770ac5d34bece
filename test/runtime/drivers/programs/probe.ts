// Does what one key on the serial line asks for.

import { onInterrupt, peripheralBase, readRegister, terminal, writeRegister } from "drupe";

declare function systemControl(): number;
declare function zeroedData(): number;
declare function passThroughRegisters(from: Float64Array, to: Float64Array, turns: number): void;

const rising = Float64Array.from({ length: 27 }, (_, index) => Math.PI + index);
const falling = rising.map((value) => -value / 3);
const spoilt = new Float64Array(27);
const TIMER = peripheralBase() + 0x3000;
let noise = 1.5;
let interrupts = 0;

function makeNoise(): void {
  writeRegister(TIMER, 1 << 1);
  writeRegister(TIMER + 0x10, readRegister(TIMER + 4) + 100);
  noise = noise > 1e6 ? 1.5 : noise * 1.7 + 0.3 / noise;
  passThroughRegisters(falling, spoilt, 1);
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
  const kept = new Float64Array(27);
  passThroughRegisters(rising, kept, 200_000);
  console.log("doubles kept:", kept.filter((value, index) => value === rising[index]).length);
  console.log("interrupted:", interrupts > 100 && noise > 1);
}

/** How the processor is set up, how many words below the image are as the firmware left them, and what is zero. */
function describeStart(): void {
  let stubWords = 0;
  for (let address = 0; address < 0x8000; address += 4) {
    if (readRegister(address) === 0xe7e7_e7e7) stubWords++;
  }
  console.log(systemControl(), stubWords);
  console.log(
    "zeros:",
    zeroedData(),
    new Int32Array(20_000).every((word) => word === 0),
  );
}

function recurse(depth: number): number {
  return depth < 0 ? 0 : recurse(depth + 1) - recurse(depth + 2);
}

const stop = terminal.onKey((key) => {
  stop();
  const tiny = key.length * 1e-300 * 1e-10;
  if (key === "t") setTimeout(() => console.log(`subnormals ${tiny > 0 ? "kept" : "flushed"}`), 20);
  if (key === "t") describeStart();
  if (key === "i") sumWhileInterrupted();
  if (key === "s") console.log(recurse(0));
  if (key === "u") readRegister(0x9001);
  if (key === "m") readRegister(0x7000_0000);
});
