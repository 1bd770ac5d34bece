/**
 * One QEMU under the host's control. The guest runs only inside `resume` and `step`, on a clock that
 * counts instructions, and the host acts only in between. That is what makes a run repeat exactly.
 */
import { closeSync, openSync } from "node:fs";
import type { Socket } from "node:net";
import { join } from "node:path";
import { BOARDS, type BoardModel, type BoardName } from "../boards.ts";
import { CARD_FILE, insertCard } from "../card.ts";
import { BoardError, UnrunnableError } from "../errors.ts";
import * as firmware from "../firmware/firmware.ts";
import type { Image } from "../image.ts";
import { NoTraceError, requireBoard } from "../installed.ts";
import { ENDED_FROM_OUTSIDE, FIRST_CHANNEL, makeScratchFolder, QemuProcess } from "../process.ts";
import { INTERRUPTS, TIMER } from "../registers.ts";
import { Cpu } from "./cpu.ts";
import { GdbClient } from "./gdb.ts";
import { InstructionCounter, Monitor } from "./monitor.ts";
import { Trace, TRACE_ARGUMENTS, type TraceListener } from "./trace.ts";

export interface MachineOptions {
  readonly board: BoardName;
  readonly seed: number;
  /** An instruction takes 2^shift nanoseconds. */
  readonly shift: number;
  /** The most microseconds between two ticks of the firmware. */
  readonly tickInterval: number;
  readonly rubbish: boolean;
  /** Whether `instructions` can be called. It makes every stop slower. */
  readonly countInstructions?: boolean;
  /** The image of the card in the slot, or its file. */
  readonly card?: Uint8Array | string;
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

const CHANNELS = ["gdb", "monitor", "qmp", "qtest", "uart", "miniUart"] as const;
const OWN_FIQ = INTERRUPTS.fiqEnable | firmware.TICK_CHANNEL;
/** In real time. The alarm stops the guest far sooner, unless the guest has wrecked it. */
const LONGEST_RUN_MS = 30_000;
const UNRESPONSIVE =
  "The board no longer responds. The program may have overwritten the GPU's memory or timer.";

export class Machine {
  readonly model: BoardModel;
  readonly trace: Trace;
  readonly cpu: Cpu;
  /** How many times the guest has been let run. */
  runs = 0;
  /** The traps of the last run. It saves time to keep them. */
  armed: readonly Trap[] = [];
  private readonly folder: string;
  private readonly log: number;
  private readonly qemu: QemuProcess;
  private readonly gdb: GdbClient;
  private readonly monitor: Monitor;
  private readonly counter?: InstructionCounter;
  private screendumps = 0;
  private isPrepared = false;
  private bell = 0;
  private failure?: Error;
  private readonly waiting = new Set<(error: Error) => void>();
  private closing?: Promise<void>;

  constructor(
    image: Image,
    private readonly options: MachineOptions,
    listener: TraceListener,
  ) {
    requireBoard(options.board);
    this.model = BOARDS[options.board];
    this.cpu = new Cpu(this, image.is64Bit);
    this.folder = makeScratchFolder();
    this.log = openSync(join(this.folder, "trace"), "a+");
    this.trace = new Trace(this.log, listener);
    const args = [
      ...["-M", options.board, "-nodefaults", "-display", "none", "-S", "-no-reboot", "-no-shutdown"],
      ...["-accel", "tcg,tb-size=64", "-icount", `shift=${options.shift},sleep=off`],
      ...["-seed", `${options.seed}`],
      ...CHANNELS.flatMap((id, index) => ["-chardev", `socket,id=${id},fd=${FIRST_CHANNEL + index}`]),
      ...["-gdb", "chardev:gdb", "-monitor", "chardev:monitor"],
      ...(options.countInstructions ? ["-qmp", "chardev:qmp"] : []),
      ...["-object", "qtest,id=pins,chardev=qtest,log=none"],
      ...["-serial", "chardev:uart", "-serial", "chardev:miniUart"],
      ...TRACE_ARGUMENTS,
      ...insertCard(this.folder, options.card),
      ...firmware.installFirmware(this.folder, this.model, image, options.rubbish),
    ];
    this.qemu = new QemuProcess(this.model.program, args, this.folder, CHANNELS.length, this.log);
    this.qemu.ended.then(
      (status) => this.abort(this.failure ?? this.crash(status)),
      (error: Error) => this.abort(error),
    );
    this.gdb = new GdbClient(this.channel("gdb"));
    this.monitor = new Monitor(this.model, this.channel("monitor"), this.channel("qtest"));
    if (options.countInstructions) this.counter = new InstructionCounter(this.channel("qmp"));
    // Output is taken from the trace, where it is in step with everything else.
    this.channel("uart").resume();
    this.channel("miniUart").resume();

    this.addressMemory("physical");
    // QEMU 7 sets single registers only for a debugger that has asked what they are.
    this.gdb.post("qXfer:features:read:target.xml:0,1");
    // A step takes no interrupt, but leaves the timers running.
    this.gdb.post("Qqemu.sstep=3");
    this.write(this.peripheral(INTERRUPTS.fiqControl), OWN_FIQ);
    this.tickAt(0);
  }

  /** The file that QEMU keeps the card in, if there is one. */
  get cardFile(): string | undefined {
    return this.options.card === undefined ? undefined : join(this.folder, CARD_FILE);
  }

  channel(name: (typeof CHANNELS)[number]): Socket {
    return this.qemu.channel(CHANNELS.indexOf(name));
  }

  peripheral(offset: number): number {
    return this.model.peripheralBase + offset;
  }

  /** Writes words to physical memory, before the next read or run. */
  write(address: number | bigint, ...words: number[]): void {
    const bytes = Buffer.from(Uint32Array.from(words).buffer);
    this.gdb.post(`M${address.toString(16)},${bytes.length.toString(16)}:${bytes.toString("hex")}`);
  }

  /** Gives no words if there is nothing at that address. */
  async read(address: number | bigint, count = 1): Promise<number[]> {
    const bytes = Buffer.from(
      await this.request(`m${address.toString(16)},${(4 * count).toString(16)}`),
      "hex",
    );
    return Array.from({ length: bytes.length >> 2 }, (_, index) => bytes.readUInt32LE(4 * index));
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
        throw new UnrunnableError("The image uses the FIQ, which the virtual board needs for itself.");
      }
      this.write(fiqControl, OWN_FIQ);
    }
  }

  /** Runs one instruction. This makes QEMU translate all code afresh, so it is for rare events. */
  async step(traps: readonly Trap[] = []): Promise<Stop> {
    // The firmware cannot run to plan its next tick, so the clock needs another place to jump to.
    this.tickAt((await this.now()) + 2);
    return this.run("s", traps);
  }

  /** Passes a packet on to QEMU's GDB stub. */
  async request(packet: string): Promise<string> {
    if (!this.isPrepared) await this.prepare();
    return this.whileAlive(this.gdb.request(packet));
  }

  /** Sends a packet with the next request, and ignores its reply. */
  post(packet: string): void {
    this.gdb.post(packet);
  }

  /** Says what kind of address `read` and `write` take from now on. It starts as physical. */
  addressMemory(kind: "physical" | "virtual"): void {
    this.gdb.post(`Qqemu.PhyMemMode:${+(kind === "physical")}`);
  }

  async monitorCommand(line: string): Promise<string> {
    // The monitor must see what has been posted, which any request sends.
    if (this.gdb.hasPosts) await this.request("qC");
    return this.whileAlive(this.monitor.execute(line));
  }

  /** How many instructions the image has run. */
  async instructions(): Promise<number> {
    const count = await this.whileAlive(this.counter!.read());
    return count - this.trace.ticks * firmware.TICK_INSTRUCTIONS;
  }

  instructionsIn(microseconds: number): number {
    return (1000 * microseconds) / 2 ** this.options.shift;
  }

  /** Writes what is on the screen to a new PPM file, and gives its path. The caller removes it. */
  async screendump(): Promise<string> {
    // A file that is written over goes to the disk at once, where one that is soon removed never does.
    const name = `${this.screendumps++}.ppm`;
    await this.whileAlive(this.monitor.execute(`screendump ${name}`));
    return join(this.folder, name);
  }

  setInterrupt(source: number, raised: boolean): Promise<void> {
    return this.whileAlive(this.monitor.setInterrupt(source, raised));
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

  /** The host has written to the timer by now, so a trace that works has something in it. */
  private async prepare(): Promise<void> {
    this.isPrepared = true;
    await this.whileAlive(this.monitor.connectTimer());
    await this.now();
    this.trace.drain();
    if (!this.trace.showsWrites) throw new NoTraceError(this.model.program);
  }

  private tickAt(time: number): void {
    this.write(this.peripheral(TIMER.compare + 4 * firmware.TICK_CHANNEL), time);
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
