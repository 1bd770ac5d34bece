/** Moves an image on, frame by frame, and tells how it ends: by a halt, a panic, a fault or a hang. */
import * as layout from "../runtime/board/status-layout.ts";
import type { Bench } from "./devices/bench.ts";
import { BoardError } from "./errors.ts";
import type { Image } from "./image.ts";
import { explainAddress, faultAtVector, faultInLoop, faultVectors } from "./machine/faults.ts";
import { Harness } from "./machine/harness.ts";
import { trap, type Machine, type MachineOptions, type Stop, type Trap } from "./machine/machine.ts";
import { describeCalls, type StackFrame, Unwinder } from "./profile/call-stack.ts";
import type { Profile } from "./profile/profile.ts";
import { GPIO } from "./registers.ts";
import { Speaker } from "./sound/speaker.ts";

/** What ends a frame: the runtime's frame clock, a read of the pad, or a sixtieth of a second. */
export const CLOCKS = ["frames", "pad", "time"] as const;
export type Clock = (typeof CLOCKS)[number];

/** A debugger's part in a run. */
export interface Debugger {
  /** Its breakpoints and watchpoints. */
  readonly traps: readonly Trap[];
  /** Sees each stop that is not a device's, and says whether it was its own. The guest waits for it. */
  stopped(stop: Stop): Promise<boolean>;
}

const PATIENCE = { frames: 3e6, pad: 10e6, time: Infinity } as const;
const NEVER = 2 ** 30;
const SIXTIETH = 1e6 / 60;
/** The longest run without a stop, which bounds the trace. A frame that is on time needs none. */
const SLICE = 25_000;
/** The most frames that go by with no stop. In as many slices, the mixer does not get round its history. */
const LONGEST_SKIP = 10;
/**
 * A program that spins on its pad reads it thousands of times a second, and while a button is down each
 * read is 32 stops. Letting each of them take this many microseconds leaves it about two reads a frame.
 */
const SPINNING_INTERVAL = 500;
/** So many reads of a stub device in one slice are a loop that waits for it. */
const POLLING = 5000;

const IRQ_MASKED = 0x80;

/** An image that reads no pad, when it was expected to. */
export class NoPadReadError extends BoardError {}

export class Player {
  readonly harness: Harness;
  readonly machine: Machine;
  readonly speaker: Speaker;
  halted = false;
  framesBegun = 0;
  overruns = 0;
  /** The runtime's totals, which wrap. */
  totals = { pixelsPainted: 0, pixelsCopied: 0, spareTimeUsed: 0 };
  /** Of a frame, in microseconds. */
  period = SIXTIETH;
  /** If set, it is given samples of the call stack. */
  profile?: Profile;
  /** If set, the run ends as a hang at its next stop, for this reason. */
  overdue?: string;
  debugger?: Debugger;
  /** If set, no frame is too long, and this is told how many microseconds a long one has taken so far. */
  whileBusy?: (elapsed: number) => Promise<void>;

  /** Where a stop means a fault. */
  private vectors: number[];
  private hasStarted = false;
  /** How many frames the run under way is to take. */
  private stride = 1;
  private frameStart = 0;
  private timedFrameEnd = 0;
  private address = 0;
  /** Whether the CPU is in the firmware, where an alarm stops it. */
  private isInterrupted = false;
  private unwinder?: Unwinder;
  private sleepAddress: number | undefined;
  private interruptibleLoop: number | undefined;

  constructor(
    private readonly image: Image,
    private readonly bench: Bench,
    public clock: Clock,
    options: MachineOptions,
  ) {
    this.harness = new Harness(image, bench, options, (address) => this.sampled(address));
    this.machine = this.harness.machine;
    this.vectors = faultVectors(image);
    this.speaker = new Speaker(this.machine, image.status);
  }

  /** In microseconds. */
  get time(): number {
    return this.machine.trace.time;
  }

  /** Microseconds that a frame may take before the image is held to hang. */
  get patience(): number {
    return PATIENCE[this.clock];
  }

  /** Runs the firmware, however long it takes, up to the image's first instruction. */
  async enter(): Promise<Stop> {
    const stop = await this.machine.resume([trap("execute", this.image.start)], NEVER);
    this.timedFrameEnd = await this.machine.now();
    return stop;
  }

  /** Runs until a frame begins, which is before the image reads its input for that frame. */
  async nextFrame(isLookedAt = true): Promise<void> {
    if (this.clock === "time") return this.runUntil(Math.round((this.timedFrameEnd += SIXTIETH)));
    const { harness, machine } = this;
    const start = (this.frameStart = this.time);
    const reads = this.padReads();
    let told = start;
    // A program with its own driver and its own delays never starts the frame clock.
    harness.followsPads = this.clock === "pad" || !this.hasStarted;
    while (!this.halted) {
      const stop = await this.resume(Infinity);
      if (stop.address === this.frameMark()) {
        // Reading the status doubles the cost of a stop.
        if (isLookedAt || harness.needsEveryRead()) await this.readStatus();
        else this.framesBegun++;
        // Start-up code may clear the marks along with other memory.
        if (this.framesBegun > 0) break;
      } else if (harness.followsPads && stop.address === machine.peripheral(GPIO.level)) {
        if (this.padReads() === reads) continue;
        this.clock = "pad";
        break;
      } else if (this.whileBusy) {
        if (stop.reason === "alarm" && this.time - told >= SLICE)
          await this.whileBusy((told = this.time) - start);
      } else if (this.time - start > this.patience) {
        throw await this.hang();
      }
    }
    if (this.halted && this.framesBegun > 0) await this.readStatus();
    harness.followsPads = false;
    this.hasStarted = true;
  }

  /** Lets up to `most` frames go by with no stop. If anything else stops the guest, it is left within a frame. */
  async skipFrames(most: number): Promise<void> {
    if (most < 2 || this.clock !== "frames" || !this.harness.canSkipFrames()) return;
    this.stride = Math.min(most, LONGEST_SKIP);
    try {
      const mark = this.frameMark();
      if ((await this.resume(Infinity)).address === mark) this.framesBegun += this.stride;
      else await this.readStatus();
    } finally {
      this.stride = 1;
    }
  }

  async runUntil(time: number): Promise<void> {
    while (!this.halted && this.time < time) {
      const end = Math.min(time, this.time + Math.ceil(SIXTIETH));
      const reads = this.padReads();
      while (!this.halted && this.time < end) {
        await this.resume(end, this.padReads() - reads > 1 ? SPINNING_INTERVAL : undefined);
      }
    }
  }

  private async resume(alarm: number, interval?: number): Promise<Stop> {
    const { trace } = this.machine;
    const traps = [...this.traps(), ...(this.debugger?.traps ?? [])];
    trace.stubReads = 0;
    const soonest = Math.min(alarm, this.time + SLICE * this.stride, this.profile?.due ?? Infinity);
    const stop = await this.harness.resume(traps, soonest, interval);
    this.isInterrupted = stop.reason === "alarm";
    await this.speaker.keepUp();
    if (trace.poweredOff) this.halted = true;
    else if (stop.reason === "device" || (await this.debugger?.stopped(stop))) return stop;
    else if (stop.reason === "other") await this.checkForFault();
    else if (stop.address === this.panicMark()) await this.checkForPanic();
    else if (trace.stubReads > POLLING * this.stride) throw await this.hang();
    else if (this.overdue) throw new BoardError("hang", this.overdue + describeCalls(await this.callStack()));
    else if (this.image.status === undefined) await this.checkForEnd();
    if (this.profile && stop.reason === "alarm" && this.time >= this.profile.due)
      await this.sample(this.profile);
    return stop;
  }

  private traps(): Trap[] {
    if (this.image.status === undefined) return this.vectors.map((at) => trap("execute", at));
    const marks = this.clock === "frames" ? [this.panicMark(), this.frameMark()] : [this.panicMark()];
    return marks.map((mark) => trap("write", mark));
  }

  /** NaN, which is no stop's address, in an image that has no marks. */
  private panicMark(): number {
    return (this.image.status ?? NaN) + layout.MARK_STOPPED;
  }

  private frameMark(): number {
    const [first, words] =
      this.stride > 1 ? [layout.MARK_FRAME_RING, layout.FRAME_RING_WORDS] : [layout.MARK_FRAME, 2];
    return (this.image.status ?? NaN) + first + 4 * ((this.framesBegun + this.stride) & (words - 1));
  }

  private async readStatus(): Promise<number> {
    const status = this.image.status!;
    const words = await this.machine.read(status, 16);
    const begun = words[layout.STATUS_FRAMES_BEGUN / 4];
    const state = words[layout.STATUS_STATE / 4];
    if (state === layout.STATE_BOOTING) {
      await this.harness.step();
      return state;
    }
    this.framesBegun = begun;
    this.period = words[layout.STATUS_FRAME_PERIOD / 4] || SIXTIETH;
    this.overruns = words[layout.STATUS_OVERRUNS / 4];
    this.totals = {
      pixelsPainted: words[layout.STATUS_PIXELS_PAINTED / 4],
      pixelsCopied: words[layout.STATUS_PIXELS_COPIED / 4],
      spareTimeUsed: words[layout.STATUS_SPARE_TIME_USED / 4],
    };
    this.harness.marking = { drivers: words[layout.STATUS_MARKING_DRIVERS / 4], status };
    return state;
  }

  private async checkForPanic(): Promise<void> {
    const state = await this.readStatus();
    if (state === layout.STATE_BOOTING) return;
    const serial = this.bench.terminal.text;
    const report = serial.slice(Math.max(0, serial.lastIndexOf("panic: "))).trimEnd();
    if (state !== layout.STATE_FAULTED) throw new BoardError("panic", report);
    const [, touched] = /device at (0x\w+)/.exec(report) ?? [];
    throw new BoardError("fault", report + explainAddress(this.machine.model, Number(touched)));
  }

  private async checkForFault(): Promise<void> {
    const fault = await faultAtVector(this.machine, this.image, this.address);
    if (fault) throw fault;
    this.vectors = [];
  }

  /** Other toolchains' programs end in an empty loop, and so do their exception handlers. */
  private async checkForEnd(): Promise<void> {
    if (!this.image.idlesAt(this.address) || this.address === this.interruptibleLoop) return;
    this.interruptibleLoop = this.address;
    // A sample has only the low word of its address, so a loop far up in a 64-bit kernel is not found again.
    if ((await this.returnToImage()).reason !== "other") return;
    const fault = await faultInLoop(this.machine, this.image);
    if (fault) throw fault;
    this.halted = ((await this.machine.cpu.registers()).status & IRQ_MASKED) !== 0;
  }

  /** An alarm stops the CPU in the firmware. This runs on to where it was interrupted. */
  async returnToImage(): Promise<Stop> {
    const [traps, end] = [[trap("execute", this.address)], this.time + SLICE];
    let stop;
    // An interrupt may come first, and use any device.
    do stop = await this.harness.resume(traps, end);
    while (stop.reason !== "other" && this.time < end);
    this.isInterrupted = stop.reason === "alarm";
    return stop;
  }

  /** Innermost first. */
  private async callStack(): Promise<StackFrame[]> {
    const unwinder = (this.unwinder ??= new Unwinder(this.image, this.machine));
    if (unwinder.findsCallers && this.isInterrupted) await this.returnToImage();
    return unwinder.findsCallers && !this.isInterrupted ? unwinder.frames() : unwinder.framesAt(this.address);
  }

  private async sample(profile: Profile): Promise<void> {
    const { time, image } = this;
    if (image.wakesAt(this.address)) return profile.add(time, undefined);
    profile.add(time, await this.callStack());
    if (image.status === undefined) return;
    const [kilobytes, collections] = await this.machine.read(image.status + layout.STATUS_ALLOCATED, 2);
    profile.heap = { kilobytes, collections };
  }

  /** Says where a frame that does not end has got to. */
  async hang(): Promise<BoardError> {
    const { trace } = this.machine;
    const place = this.image.describe(this.address);
    const blame = trace.stubDevice ? `\nIt uses ${trace.stubDevice}, which QEMU does not emulate.` : "";
    if (trace.stubReads > POLLING) return new BoardError("hang", `The program is stuck at ${place}.${blame}`);
    const sign = this.clock === "pad" ? "read the pad" : "waited or returned";
    const seconds = Number(((this.time - this.frameStart) / 1e6).toFixed(1));
    const calls = describeCalls(await this.callStack()) || ` It is at ${place}.`;
    const message = `The program has not ${sign} for ${seconds} s.${calls}${blame}`;
    return this.clock === "pad" && !this.hasStarted
      ? new NoPadReadError("hang", message)
      : new BoardError("hang", message);
  }

  private padReads(): number {
    let reads = 0;
    for (const pad of this.bench.pads.values()) reads += pad.reads;
    return reads;
  }

  private sampled(address: number): void {
    this.address = address;
    if (this.clock === "frames" && address !== this.sleepAddress && this.image.wakesAt(address))
      this.machine.sleepsAt((this.sleepAddress = address));
  }
}
