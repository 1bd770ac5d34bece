// Plays the maze in QEMU as it comes, with nothing on the pins, so that keys on the serial line are the pad.
import { closeSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { hasText, Picture } from "../../qemu/index.ts";
import { FIRST_CHANNEL, makeScratchFolder, QemuProcess } from "../../qemu/process.ts";
import { solve } from "./maze-solver.ts";
import { buildGame, folderOf } from "./project.ts";

const KEYS = { Up: "\x1b[A", Down: "\x1b[B", Right: "\x1b[C", Left: "\x1b[D", A: "a" };

export async function winOnSerialLine(board: string, loader: "-kernel" | "-bios"): Promise<void> {
  const { image } = await buildGame("maze");
  const folder = makeScratchFolder();
  writeFileSync(join(folder, "kernel.img"), image);
  const log = openSync(join(folder, "log"), "w");
  const args = [
    ...["-M", board, loader, "kernel.img", "-display", "none"],
    ...["-chardev", `socket,id=uart,fd=${FIRST_CHANNEL}`, "-serial", "chardev:uart"],
    ...["-chardev", `socket,id=monitor,fd=${FIRST_CHANNEL + 1}`, "-monitor", "chardev:monitor"],
  ];
  const qemu = new QemuProcess("qemu-system-arm", args, folder, 2, log);
  const [uart, monitor] = [qemu.channel(0).resume(), qemu.channel(1).resume()];

  // Each look reads the picture that the one before asked for. A missing or half-written one is tried again.
  const look = () => {
    const file = join(folder, "screen.ppm");
    try {
      return Picture.fromPpm(readFileSync(file));
    } finally {
      // QEMU 7.2 can crash if it takes a picture while the guest is setting up its framebuffer.
      monitor.write("stop\nscreendump screen.ppm\ncont\n");
    }
  };
  const waitFor = (text: string) =>
    vi.waitFor(() => expect(hasText(look(), text), text).toBe(true), { interval: 500, timeout: 120_000 });

  try {
    await waitFor("Start Game");
    const presses = solve(readFileSync(join(folderOf("maze"), "map.txt"), "utf8"));
    uart.write(KEYS.A + presses.map((button) => KEYS[button]).join(""));
    await waitFor("Game Won");
    await waitFor(`Actions Remaining: ${150 - presses.length}`);
    uart.write(`x${KEYS.Down}${KEYS.A}`);
    expect(await qemu.ended).toBe(0);
  } finally {
    closeSync(log);
    await qemu.close();
  }
}
