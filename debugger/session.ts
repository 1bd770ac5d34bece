// One power-on of a debug build: runs it, and stops it where the user has asked. The terminal and an editor
// both drive this.
import { BELL, CONTROL, type DebugInfo, PIN_COUNT } from "../compiler/contract/debug-info.ts";
import type { BoardError } from "../qemu/errors.ts";
import type { Hold, LiveDebugger } from "../qemu/live/play.ts";
import { type Stop, trap, type Trap } from "../qemu/machine/machine.ts";
import type { Player } from "../qemu/player.ts";
import { type Breakpoint, locate, type Place } from "./breakpoints.ts";
import { type Expression, parseExpression, UnknownName } from "./expressions.ts";
import { type Frame, readFrames, scopeOf, takeLinesFrom } from "./frames.ts";
import { DebuggerError, Heap } from "./heap.ts";
import { Memory } from "./memory.ts";
import { Watch } from "./watch.ts";

export type Motion = "continue" | "step" | "next" | "finish";

export interface Pause {
  readonly reason: "entry" | "step" | "breakpoint" | "watch" | "pause" | "throw" | "panic" | "end";
  /** What there is to say of it, beyond where it is. */
  readonly text?: string;
}

/** A limit that every frame is below. */
const ANY_DEPTH = 2 ** 32 - 1;
/** Virtual microseconds that a pause waits for a statement. A program that is waiting for input runs none. */
const PAUSE_PATIENCE = 50_000;

export class Session implements LiveDebugger {
  readonly breakpoints = new Map<number, Breakpoint>();
  readonly watches = new Map<number, Watch>();
  /** Newest first, while the program is stopped. */
  frames: Frame[] = [];
  stopsAtThrows = false;
  hasEnded = false;
  /** Settles as the program next stops. */
  paused!: Promise<Pause>;

  private readonly memory = new Memory((address, size) => this.fetch(address, size));
  private readonly heap: Heap;
  private player!: Player;
  private hold!: Hold;
  private announce!: (pause: Pause) => void;
  private release?: () => void;
  private lastId = 0;
  private bell = 0;
  private armed = new Set<number>();
  private step?: { readonly limit: number; from?: Frame };
  private pauseDeadline?: number;
  /** The frame that has written to watched memory, until the watches have been looked at again. */
  private writer?: { readonly frame?: Frame };
  private framesAtThrow: Frame[] = [];

  constructor(readonly info: DebugInfo) {
    this.heap = new Heap(this.memory, info);
    this.expectPause();
  }

  get isStopped(): boolean {
    return this.release !== undefined;
  }

  /** Lets a stopped program go on, and gives its next stop. `from` is the frame that the motion is meant in. */
  resume(motion: Motion, from = this.frames[0]): Promise<Pause> {
    if (!this.release) throw this.notStopped();
    if (motion === "finish" && !from?.below && !this.hasEnded)
      throw new DebuggerError("None of the program's functions called this one.");
    const limits = { step: ANY_DEPTH, next: from ? from.below + 1 : ANY_DEPTH, finish: from?.below };
    this.step = motion === "continue" ? undefined : { limit: limits[motion], from };
    this.expectPause();
    this.release();
    this.release = undefined;
    return this.paused;
  }

  pause(): void {
    if (!this.isStopped) this.pauseDeadline ??= (this.player?.time ?? 0) + PAUSE_PATIENCE;
  }

  addBreakpoint(place: Place, condition?: string): Breakpoint {
    const found = {
      ...locate(this.info, place),
      condition: condition ? parseExpression(condition) : undefined,
    };
    const breakpoint = { id: ++this.lastId, ...found };
    this.breakpoints.set(breakpoint.id, breakpoint);
    return breakpoint;
  }

  async addWatch(label: string, expression: Expression, frame?: Frame): Promise<Watch> {
    const watch = await this.read(() => new Watch(this.lastId + 1, label, expression, this.heap, frame));
    this.watches.set(++this.lastId, watch);
    return watch;
  }

  /** Runs a task that looks at values. It may be run more than once. */
  async read<Result>(task: () => Result): Promise<Result> {
    if (!this.isStopped) throw this.notStopped();
    return this.memory.load(task);
  }

  /** Only within `read`. */
  evaluate(expression: Expression, frame: Frame | undefined): unknown {
    return expression(scopeOf(this.heap, frame));
  }

  get traps(): Trap[] {
    const ranges = this.writer ? [] : [...this.watches.values()].flatMap((watch) => watch.ranges);
    const bell = this.bellAddress;
    const watched = ranges.map(({ address, size }) => trap("write", address, size));
    return [...new Set([trap("write", bell + BELL.statement), trap("write", bell + BELL.throw), ...watched])];
  }

  async attach(player: Player, hold: Hold): Promise<void> {
    [this.player, this.hold] = [player, hold];
    await player.enter();
    await this.stopFor({ reason: "entry" });
    this.steer();
  }

  async stopped({ address }: Stop): Promise<boolean> {
    this.memory.forget();
    const rung = (address ?? NaN) - this.bellAddress;
    const hasRung = rung === BELL.statement || rung === BELL.throw;
    const isWatched = [...this.watches.values()].some(({ ranges }) =>
      ranges.some((range) => range.address === address),
    );
    const isOverdue = this.player.time > (this.pauseDeadline ?? Infinity);
    if (hasRung) this.bell ^= 1;
    if (hasRung || isWatched || isOverdue) {
      this.frames = await this.memory.load(() => readFrames(this.heap));
      if (rung === BELL.throw) this.framesAtThrow = this.frames;
      if (isWatched) this.writer = { frame: this.frames[0] };
      const pause = rung === BELL.statement ? await this.pauseAtStatement() : undefined;
      if (pause) await this.stopFor(pause);
      else if (rung === BELL.throw && this.stopsAtThrows) await this.stopFor({ reason: "throw" });
      else if (isOverdue) await this.stopFor({ reason: "pause" });
    }
    this.steer();
    return hasRung || isWatched;
  }

  async finish(failure?: BoardError): Promise<void> {
    this.hasEnded = true;
    if (failure && failure.kind !== "hang") {
      this.memory.forget();
      // A throw has left its frames by the time that it proves to be uncaught.
      const wasThrown = failure.message.startsWith("panic: uncaught");
      this.frames = wasThrown ? this.framesAtThrow : await this.memory.load(() => readFrames(this.heap));
      takeLinesFrom(failure.message, this.frames);
      await this.stopFor({ reason: "panic", text: failure.message.split(/\r?\n {4}at /)[0] });
    }
    this.end();
  }

  /** The board has gone. */
  end(): void {
    [this.hasEnded, this.frames, this.release] = [true, [], undefined];
    this.announce({ reason: "end" });
  }

  private get bellAddress(): number {
    return this.info.bells + this.bell * BELL.size;
  }

  private notStopped(): DebuggerError {
    return new DebuggerError(this.hasEnded ? "The program has ended." : "The program is running.");
  }

  private expectPause(): void {
    this.paused = new Promise((resolve) => (this.announce = resolve));
  }

  private async stopFor(pause: Pause): Promise<void> {
    this.step = this.pauseDeadline = undefined;
    const released = new Promise<void>((resolve) => (this.release = resolve));
    this.announce(pause);
    await this.hold(released);
  }

  /** Whether this statement is one to stop at, and why. */
  private async pauseAtStatement(): Promise<Pause | undefined> {
    const [frame] = this.frames;
    const changes = await this.checkWatches();
    if (changes.length > 0) return { reason: "watch", text: changes.join("\n") };
    for (const breakpoint of this.breakpoints.values()) {
      const hit = breakpoint.statements.has(frame.point.statement!) && (await this.test(breakpoint, frame));
      if (hit) return hit;
    }
    if (frame.statement!.kind === "debugger") return { reason: "breakpoint" };
    if (this.pauseDeadline !== undefined) return { reason: "pause" };
    if (!this.step || frame.below >= this.step.limit) return undefined;
    // A step goes by lines. Going back along one is another turn of a loop, or another call.
    const { from } = this.step;
    this.step.from = frame;
    const isSameCall = from?.depth === frame.depth && from.point.frame === frame.point.frame;
    const [was, now] = [from?.statement, frame.statement!];
    return isSameCall && was?.line === now.line && was.column < now.column ? undefined : { reason: "step" };
  }

  private async test({ id, condition, statements }: Breakpoint, frame: Frame): Promise<Pause | undefined> {
    try {
      const holds = !condition || (await this.memory.load(() => this.evaluate(condition, frame)));
      return holds ? { reason: "breakpoint", text: `Breakpoint ${id}` } : undefined;
    } catch (error) {
      // The condition may be meant for another of the functions on the line.
      if (error instanceof UnknownName && statements.size > 1) return undefined;
      return {
        reason: "breakpoint",
        text: `The condition of breakpoint ${id} failed. ${(error as Error).message}`,
      };
    }
  }

  private async checkWatches(): Promise<string[]> {
    if (!this.writer) return [];
    const { frame } = this.writer;
    this.writer = undefined;
    const changes: string[] = [];
    for (const watch of this.watches.values()) {
      const before = watch.text;
      await this.memory.load(() => watch.update());
      const place = frame ? ` at ${frame.file}:${frame.line}` : "";
      if (watch.text === undefined) this.watches.delete(watch.id);
      else if (watch.text !== before)
        changes.push(`${watch.label} changed from ${before} to ${watch.text}${place}`);
    }
    return changes;
  }

  /** Tells the program where to stop next. */
  private steer(): void {
    const { machine } = this.player;
    const { control, pins, statements } = this.info;
    const stopsAtOnce = this.writer !== undefined || this.pauseDeadline !== undefined;
    machine.write(control + CONTROL.limit, stopsAtOnce ? ANY_DEPTH : (this.step?.limit ?? 0));
    machine.write(control + CONTROL.bell, this.bellAddress);

    const wanted = new Set(
      [...this.breakpoints.values()].flatMap((breakpoint) => [...breakpoint.statements]),
    );
    statements.forEach(({ kind }, number) => kind === "debugger" && wanted.add(number));
    for (const number of [...this.armed, ...wanted]) {
      if (this.armed.has(number) !== wanted.has(number))
        machine.write(control + CONTROL.breakpoints + 4 * number, Number(wanted.has(number)));
    }
    this.armed = wanted;
    const watched = [...this.watches.values()].flatMap(({ ranges }) => ranges.map(({ address }) => address));
    if (watched.length > 0) machine.write(pins, ...watched.slice(0, PIN_COUNT));
  }

  private async fetch(address: number, size: number): Promise<Buffer> {
    const { machine } = this.player;
    // To read a device's register can change the device.
    if (address < 0 || address >= machine.model.ramEnd) throw new DebuggerError("This value cannot be read.");
    return Buffer.from(Uint32Array.from(await machine.read(address, size / 4)).buffer);
  }
}
