/**
 * One QEMU under the host's control. The guest runs only inside `resume` and `step`, on a clock that
 * counts instructions, and the host acts only in between. That is what makes a run repeat exactly.
 */
import { closeSync, openSync, readFileSync } from "node:fs";
import type { Socket } from "node:net";
import { join } from "node:path";
import { BOARDS, type BoardModel, type BoardName } from "../boards.ts";
import { BoardError } from "../errors.ts";
import * as firmware from "../firmware/firmware.ts";
import { ENDED_FROM_OUTSIDE, FIRST_CHANNEL, makeScratchFolder, QemuProcess } from "../process.ts";
import { INTERRUPTS, TIMER } from "../registers.ts";
import { GdbClient } from "./gdb.ts";
import { Monitor } from "./monitor.ts";
import { Trace, TRACE_ARGUMENTS, type TraceListener } from "./trace.ts";

export interface MachineOptions {
  readonly board: BoardName;
  readonly seed: number;
  /** An instruction takes 2^shift nanoseconds. */
  readonly shift: number;
  /** The most microseconds between two ticks of the firmware. */
  readonly tickInterval: number;
  readonly rubbish: boolean;
}

/** A reason to stop, as the tail of its GDB packet. The guest stops before the access or instruction. */
export type Trap = string;

const TRAP_TYPES = { execute: 0, write: 2, read: 3, access: 4 } as const;

export function trap(type: keyof typeof TRAP_TYPES, address: number, size = 4): Trap {
  return `${TRAP_TYPES[type]},${address.toString(16)},${size.toString(16)}`;
}

export interface Stop {
  /** `other` is a breakpoint, a step, or the end of power. */
  readonly reason: "alarm" | "watch" | "device" | "other";
  /** Where the watched range starts. */
  readonly address?: number;
  readonly packet: string;
}

export interface Registers {
  /** r0 to r15, in the current mode. */
  readonly general: readonly number[];
  readonly status: number;
}

const CHANNELS = ["gdb", "qmp", "qtest", "uart", "miniUart"] as const;
const OWN_FIQ = INTERRUPTS.fiqEnable | firmware.TICK_CHANNEL;
/** In real time. The alarm stops the guest far sooner, unless the guest has wrecked it. */
const LONGEST_RUN_MS = 30_000;
const UNRESPONSIVE =
  "The board no longer responds. The program may have overwritten the GPU's memory or timer.";

export class Machine {
  readonly model: BoardModel;
  readonly trace: Trace;
  /** How many times the guest has been let run. */
  runs = 0;
  private readonly folder = makeScratchFolder();
  private readonly log = openSync(join(this.folder, "trace"), "a+");
  private readonly qemu: QemuProcess;
  private readonly gdb: GdbClient;
  private readonly monitor: Monitor;
  private armed: readonly Trap[] = [];
  private bell = 0;
  private failure?: Error;
  private readonly waiting = new Set<(error: Error) => void>();
  private closing?: Promise<void>;

  constructor(
    image: Uint8Array,
    private readonly options: MachineOptions,
    listener: TraceListener,
  ) {
    this.model = BOARDS[options.board];
    this.trace = new Trace(this.log, listener);
    const args = [
      ...["-M", options.board, "-nodefaults", "-display", "none", "-S", "-no-reboot", "-no-shutdown"],
      ...["-accel", "tcg,tb-size=64", "-icount", `shift=${options.shift},sleep=off`],
      ...["-seed", `${options.seed}`],
      ...CHANNELS.flatMap((id, index) => ["-chardev", `socket,id=${id},fd=${FIRST_CHANNEL + index}`]),
      ...["-gdb", "chardev:gdb", "-mon", "qmp,mode=control"],
      ...["-object", "qtest,id=pins,chardev=qtest,log=none"],
      ...["-serial", "chardev:uart", "-serial", "chardev:miniUart"],
      ...TRACE_ARGUMENTS,
      ...firmware.installFirmware(this.folder, this.model, image, options.rubbish),
    ];
    this.qemu = new QemuProcess(this.model.program, args, this.folder, CHANNELS.length, this.log);
    this.qemu.ended.then(
      (status) => this.abort(this.failure ?? this.crash(status)),
      (error: Error) => this.abort(error),
    );
    this.gdb = new GdbClient(this.channel("gdb"));
    this.monitor = new Monitor(this.channel("qmp"), this.channel("qtest"));
    // Output is taken from the trace, where it is in step with everything else.
    this.channel("uart").resume();
    this.channel("miniUart").resume();

    this.gdb.post("Qqemu.PhyMemMode:1");
    // A step takes no interrupt, but leaves the timers running.
    this.gdb.post("Qqemu.sstep=3");
    this.write(this.peripheral(INTERRUPTS.fiqControl), OWN_FIQ);
    this.tickAt(0);
  }

  channel(name: (typeof CHANNELS)[number]): Socket {
    return this.qemu.channel(CHANNELS.indexOf(name));
  }

  peripheral(offset: number): number {
    return this.model.peripheralBase + offset;
  }

  /** Writes words to physical memory, before the next read or run. */
  write(address: number, ...words: number[]): void {
    const bytes = Buffer.from(Uint32Array.from(words).buffer);
    this.gdb.post(`M${address.toString(16)},${bytes.length.toString(16)}:${bytes.toString("hex")}`);
  }

  async read(address: number, count = 1): Promise<number[]> {
    const bytes = Buffer.alloc(4 * count);
    bytes.write(await this.request(`m${address.toString(16)},${bytes.length.toString(16)}`), "hex");
    return Array.from({ length: count }, (_, index) => bytes.readUInt32LE(4 * index));
  }

  /** Leaves out the ticks while the guest sleeps before `address`. Only its timers and the host may wake it. */
  sleepsAt(address: number): void {
    this.write(firmware.sleepVariable(this.model), address);
  }

  /** The virtual time, in microseconds. */
  async now(): Promise<number> {
    const [lowWord] = await this.read(this.peripheral(TIMER.low));
    this.trace.advanceTo(lowWord);
    return this.trace.time;
  }

  /**
   * Runs the guest until it meets one of `traps`, or until the virtual time `alarm`. A stop that comes
   * within `interval` microseconds moves the clock on to the end of that time.
   */
  async resume(traps: readonly Trap[], alarm: number, interval = firmware.SHORTEST_INTERVAL): Promise<Stop> {
    const fiqControl = this.peripheral(INTERRUPTS.fiqControl);
    for (;;) {
      const bell = firmware.bellAddress(this.model, this.bell);
      const longest = this.options.tickInterval;
      this.write(firmware.planAddress(this.model), interval, longest, alarm, bell);
      const stop = await this.run("c", [...traps, trap("write", bell), trap("write", fiqControl)]);
      if (stop.address === bell) {
        this.bell ^= 1;
        return { ...stop, reason: "alarm" };
      }
      if (stop.address !== fiqControl) return stop;
      // Start-up code often clears this register, which would end the ticks.
      await this.step();
      const [wanted] = await this.read(fiqControl);
      if (wanted & INTERRUPTS.fiqEnable) {
        throw new BoardError("fault", "The image uses the FIQ, which the virtual board needs for itself.");
      }
      this.write(fiqControl, OWN_FIQ);
    }
  }

  /** Runs one instruction. This makes QEMU translate all code afresh, so it is for rare events. */
  async step(): Promise<Stop> {
    // The firmware cannot run to plan its next tick, so the clock needs another place to jump to.
    this.tickAt((await this.now()) + 2);
    return this.run("s", []);
  }

  /** Passes a packet on to QEMU's GDB stub. */
  request(packet: string): Promise<string> {
    return this.whileAlive(this.gdb.request(packet));
  }

  /** The GDB stub has these too, but not for 32-bit code on a 64-bit core. */
  async registers(): Promise<Registers> {
    const text = await this.execute<string>("human-monitor-command", { "command-line": "info registers" });
    const valuesOf = (pattern: RegExp): number[] =>
      [...text.matchAll(pattern)].map((match) => parseInt(match[1], 16));
    return { general: valuesOf(/\bR\d\d=(\w+)/g), status: valuesOf(/\bPSR=(\w+)/g)[0] };
  }

  /** How many instructions the image has run. */
  async instructions(): Promise<number> {
    const { icount } = await this.execute<{ icount: number }>("query-replay");
    return icount - this.trace.ticks * firmware.TICK_INSTRUCTIONS;
  }

  /** What the monitor would show, as a PPM file. */
  async screendump(): Promise<Buffer> {
    await this.execute("screendump", { filename: "screen.ppm" });
    return readFileSync(join(this.folder, "screen.ppm"));
  }

  setInterrupt(irq: number, raised: boolean): Promise<void> {
    return this.whileAlive(this.monitor.setInterrupt(irq, raised));
  }

  /** Ends QEMU, and makes all that waits on it, now or later, fail with `error`. */
  abort(error: Error): void {
    this.failure ??= error;
    for (const reject of this.waiting) reject(this.failure);
    this.qemu.kill();
  }

  close(): Promise<void> {
    this.abort(new Error("The virtual board has been closed."));
    return (this.closing ??= this.qemu.close().then(() => closeSync(this.log)));
  }

  private async run(command: "c" | "s", traps: readonly Trap[]): Promise<Stop> {
    for (const old of this.armed) if (!traps.includes(old)) this.gdb.post(`z${old}`);
    for (const fresh of traps) if (!this.armed.includes(fresh)) this.gdb.post(`Z${fresh}`);
    this.armed = traps;
    this.runs++;
    const watchdog = setTimeout(() => this.abort(new BoardError("hang", UNRESPONSIVE)), LONGEST_RUN_MS);
    const packet = await this.request(command).finally(() => clearTimeout(watchdog));
    this.trace.drain();
    this.trace.trim();
    const watched = /watch:(\w+)/.exec(packet);
    if (!watched) return { reason: "other", packet };
    return { reason: "watch", address: parseInt(watched[1], 16), packet };
  }

  private tickAt(time: number): void {
    this.write(this.peripheral(TIMER.compare + 4 * firmware.TICK_CHANNEL), time);
  }

  private execute<Result>(command: string, args?: object): Promise<Result> {
    return this.whileAlive(this.monitor.execute<Result>(command, args));
  }

  private whileAlive<Result>(reply: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.failure) reject(this.failure);
      this.waiting.add(reject);
      void reply.then(resolve, reject).then(() => this.waiting.delete(reject));
    });
  }

  private crash(status: number | null): Error {
    // Under -no-shutdown, only a signal makes QEMU exit cleanly.
    if (status === 0 || this.qemu.wasKilled) return new Error(ENDED_FROM_OUTSIDE);
    this.trace.drain();
    return new BoardError("fault", ["QEMU ended unexpectedly.", ...this.trace.messages].join("\n"));
  }
}
