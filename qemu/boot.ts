import { once } from "node:events";
import { closeSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BOARDS, DEFAULT_BOARD, type BoardName } from "./boards.ts";
import { installFirmware } from "./firmware/firmware.ts";
import { ENDED_FROM_OUTSIDE, FIRST_CHANNEL, makeScratchFolder, QemuProcess } from "./process.ts";

/** How `boot` starts an image. */
export interface BootOptions {
  readonly board?: BoardName;
  /**
   * `bios` (the default) enters in Secure SVC mode on every core, and `kernel` loads at 0x10000.
   * `firmware` enters as a real board does, and is the only way on raspi3b.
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
  const board = options.board ?? DEFAULT_BOARD;
  const folder = makeScratchFolder();
  const entry = board === "raspi3b" ? "firmware" : (options.entry ?? "bios");
  writeFileSync(join(folder, "kernel.img"), image);
  const log = openSync(join(folder, "log"), "w+");
  const args = [
    ...["-M", board, "-nodefaults", "-display", "none", "-no-reboot", "-seed", `${options.seed ?? 1}`],
    ...["-chardev", `socket,id=uart,fd=${FIRST_CHANNEL}`, "-serial", "chardev:uart"],
    ...(options.countInstructions ? ["-icount", "shift=0,sleep=off"] : []),
    ...(entry === "firmware"
      ? installFirmware(folder, BOARDS[board], image, options.rubbish ?? false)
      : [`-${entry}`, "kernel.img"]),
  ];
  const qemu = new QemuProcess(BOARDS[board].program, args, folder, 1, log);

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
  const uart = qemu.channel(0).setEncoding("utf8");
  uart.on("data", (text: string) => {
    serial += text;
    const lines = unfinishedLine + text;
    unfinishedLine = lines.slice(lines.lastIndexOf("\n") + 1).slice(0, 80);
    if (quiet) quiet.refresh();
    else if (PANIC.test(lines)) quiet = endAfter(QUIET_MS, "panicked");
  });
  uart.write(options.input ?? "");

  const messages = openSync(join(folder, "log"), "r");
  try {
    const [status] = await Promise.all([qemu.ended, once(uart, "close").catch(() => {})]);
    const report = readFileSync(messages, "utf8").trim();
    if (status) throw new Error(`QEMU failed: ${report}`);
    if (qemu.wasKilled || report.includes("terminating on signal")) throw new Error(ENDED_FROM_OUTSIDE);
    return { outcome, serial };
  } finally {
    clearTimeout(limit);
    clearTimeout(quiet);
    closeSync(log);
    closeSync(messages);
    await qemu.close();
  }
}
