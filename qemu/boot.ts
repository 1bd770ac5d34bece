import { once } from "node:events";
import { closeSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BOARDS, type BoardName } from "./boards.ts";
import { chooseBoard } from "./choose/board.ts";
import { installFirmware } from "./firmware/firmware.ts";
import { Image } from "./image.ts";
import { requireBoard } from "./installed.ts";
import { Monitor } from "./machine/monitor.ts";
import { ENDED_FROM_OUTSIDE, FIRST_CHANNEL, makeScratchFolder, QemuProcess } from "./process.ts";

/** How `boot` starts an image. */
export interface BootOptions {
  /** By default, what `chooseBoard` gives. */
  readonly board?: BoardName;
  /**
   * `bios` (the default) enters in Secure SVC mode on every core, and `kernel` loads at 0x10000.
   * `firmware` enters as a real board does, and is the only way on raspi3b and raspi4b.
   */
  readonly entry?: "bios" | "kernel" | "firmware";
  /** With `firmware`, fills RAM with noise first. */
  readonly rubbish?: boolean;
  /** Makes a microsecond of the system timer exactly 1,000 instructions, and skips idle time. */
  readonly countInstructions?: boolean;
  /** Seeds the hardware random number generator. */
  readonly seed?: number;
  /** Sent to the serial line. */
  readonly input?: string;
  /** In real time; 60 s by default. */
  readonly timeoutMs?: number;
}

/** How the run ended, and all that it wrote. */
export interface BootResult {
  readonly outcome: "halted" | "panicked" | "timed out";
  readonly serial: string;
}

const PANIC = /^panic: .*\n/m;
/** A panicked board sleeps for ever, so its trace is over when the line falls quiet. */
const QUIET_MS = 400;

/** Boots an image with nothing wired to it, and collects what it writes to the serial line. */
export async function boot(image: Uint8Array, options: BootOptions = {}): Promise<BootResult> {
  const program = new Image(image);
  const board = program.boardFor(options.board ?? (await chooseBoard(image)));
  requireBoard(board);
  const model = BOARDS[board];
  const folder = makeScratchFolder();
  const entry = model.is64Bit ? "firmware" : (options.entry ?? "bios");
  writeFileSync(join(folder, "kernel.img"), image);
  const log = openSync(join(folder, "log"), "w+");
  const args = [
    ...["-M", board, "-nodefaults", "-display", "none", "-no-reboot", "-seed", `${options.seed ?? 1}`],
    ...["-chardev", `socket,id=uart,fd=${FIRST_CHANNEL}`, "-serial", "chardev:uart"],
    ...["-chardev", `socket,id=miniUart,fd=${FIRST_CHANNEL + 1}`, "-serial", "chardev:miniUart"],
    ...["-chardev", `socket,id=monitor,fd=${FIRST_CHANNEL + 2}`, "-monitor", "chardev:monitor", "-S"],
    ...(options.countInstructions ? ["-icount", "shift=0,sleep=off"] : []),
    ...(entry === "firmware"
      ? installFirmware(folder, model, program, options.rubbish ?? false)
      : [`-${entry}`, "kernel.img"]),
  ];
  const qemu = new QemuProcess(model.program, args, folder, 3, log);

  let outcome: BootResult["outcome"] = "halted";
  const endAfter = (ms: number, reason: BootResult["outcome"]): NodeJS.Timeout =>
    setTimeout(() => {
      outcome = reason;
      qemu.kill();
    }, ms);
  const limit = endAfter(options.timeoutMs ?? 60_000, "timed out");
  let quiet: NodeJS.Timeout | undefined;
  let serial = "";
  let unfinishedLine = "";
  const uarts = [0, 1].map((index) => qemu.channel(index).setEncoding("utf8"));
  const receive = (text: string): void => {
    serial += text;
    const lines = unfinishedLine + text;
    unfinishedLine = lines.slice(lines.lastIndexOf("\n") + 1).slice(0, 80);
    if (quiet) quiet.refresh();
    else if (PANIC.test(lines)) quiet = endAfter(QUIET_MS, "panicked");
  };
  for (const uart of uarts) uart.on("data", receive).write(options.input ?? "");
  const monitor = new Monitor(model, qemu.channel(2));
  const starting = monitor.connectTimer().then(() => monitor.execute("cont"));

  const messages = openSync(join(folder, "log"), "r");
  try {
    const closings = uarts.map((uart) => once(uart, "close").catch(() => {}));
    await Promise.race([starting, qemu.ended]);
    const [status] = await Promise.all([qemu.ended, ...closings]);
    const report = readFileSync(messages, "utf8").trim();
    if (qemu.wasKilled || report.includes("terminating on signal")) throw new Error(ENDED_FROM_OUTSIDE);
    if (status !== 0 && outcome === "halted") throw new Error(`QEMU failed: ${report}`);
    return { outcome, serial };
  } finally {
    clearTimeout(limit);
    clearTimeout(quiet);
    closeSync(log);
    closeSync(messages);
    await qemu.close();
  }
}
