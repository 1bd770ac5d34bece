/** One power-on of a board in real time, with input from a person. */
import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { VirtualBoard, type BoardOptions } from "../board.ts";
import { BoardError, InputError } from "../errors.ts";
import { Image } from "../image.ts";
import { readPosition } from "../scenario/values.ts";
import type { GdbServer } from "./gdb-server.ts";
import { Recorder } from "./recorder.ts";

export type Input =
  | { readonly hold: string }
  | { readonly release: string }
  | { readonly type: string }
  | { readonly turn: Record<string, string> };

export interface PlayOptions extends BoardOptions {
  /** Holds the board at its first instruction, until gdb lets it go on. */
  readonly gdb?: GdbServer;
  /** Called often, and only while the board is stopped, so it may look at anything. */
  readonly show: () => Promise<void> | void;
}

/** A button stays down or up this long at least, so that the quickest tap is seen. */
const SHORTEST_PRESS_MS = 30;
/** A board that has fallen further behind than this does not hurry to catch up. */
const MOST_LAG_MS = 100;
/** Microseconds after which a frame is taken never to end, so that input cannot wait for the next. */
const ENDLESS_FRAME = 250_000;
const SEEDS = 1e6;

export class Play {
  readonly board: VirtualBoard;
  paused = false;
  /** The panic, fault or hang that ended it. */
  failure?: BoardError;

  private readonly recorder: Recorder;
  private isRecordable = true;
  private readonly inputs: Input[] = [];
  private readonly lastMoved = new Map<string, number>();
  private readonly errands: (() => Promise<void>)[] = [];
  private stepsWanted = 0;
  private isClosed = false;
  private isStale = false;
  /** Whether the board is deep in a frame that may never end. */
  private isBusy = false;
  /** The real time at which virtual time would have begun. */
  private origin = -Infinity;
  private wake?: () => void;

  constructor(
    image: Uint8Array,
    private readonly options: PlayOptions,
  ) {
    // Another toolchain's program may read its pad thousands of times a second, or never.
    const clock = options.clock ?? (new Image(image).status === undefined ? "time" : undefined);
    const seed = options.seed ?? randomInt(SEEDS);
    this.board = new VirtualBoard(image, { ...options, clock, seed });
    this.recorder = new Recorder(this.board, { seed, clock });
    this.board.player.whileBusy = async (elapsed) => {
      this.isBusy = elapsed > ENDLESS_FRAME;
      if (this.isBusy && this.applyInputs()) this.isRecordable = false;
      await this.rest(this.isBusy);
    };
  }

  get hasEnded(): boolean {
    return this.board.halted || this.failure !== undefined;
  }

  /** Plays until the program ends, or until `close`. */
  async run(): Promise<void> {
    const { board, options } = this;
    try {
      await options.gdb?.attach(board.player, options.show);
      await board.boot();
      while (!board.halted && !this.isClosed) {
        this.isBusy = false;
        await this.rest(true);
        await this.runErrands();
        this.applyInputs();
        await board.frames(1);
      }
    } catch (error) {
      if (error instanceof BoardError) this.failure = error;
      else if (!this.isClosed) throw error;
    }
    this.isBusy = false;
    if (this.isClosed) return;
    await options.show();
    await options.gdb?.finish(this.failure !== undefined);
  }

  /** After the program's end, goes on showing the board until `close`. */
  async linger(): Promise<void> {
    while (!this.isClosed) await this.idle();
  }

  /** Takes effect as the next frame begins. Throws if there is no such device. */
  send(input: Input): void {
    const button = buttonOf(input);
    if (button !== undefined) this.board.bench.button(button);
    if ("turn" in input) for (const knob of Object.keys(input.turn)) this.board.bench.knob(knob);
    this.inputs.push(input);
  }

  pause(paused: boolean): void {
    this.paused = paused;
    this.stepsWanted = 0;
    this.refresh();
  }

  /** Runs one frame, and pauses. */
  step(): void {
    this.paused = true;
    this.stepsWanted++;
    this.refresh();
  }

  /** Has `show` called, even if the board is standing still. */
  refresh(): void {
    this.isStale = true;
    this.wake?.();
  }

  /** Saves all the play since power-on as a scenario in `folder`, and gives its path. */
  async record(folder: string): Promise<string> {
    if (!this.isRecordable || this.isBusy || this.options.gdb) {
      throw new InputError(
        "This play cannot be repeated, as the program was not waiting for frames. Try `drupe run --clock time`.",
      );
    }
    return new Promise((resolve, reject) => {
      this.errands.push(() => this.recorder.save(folder, this.failure !== undefined).then(resolve, reject));
      this.refresh();
    });
  }

  close(): Promise<void> {
    this.isClosed = true;
    this.refresh();
    return this.board.close();
  }

  /** Shows the board, and waits for real time to catch up, and for the end of a pause. */
  private async rest(mayPause: boolean): Promise<void> {
    await this.options.show();
    const lead = this.origin + this.board.time - performance.now();
    if (lead < -MOST_LAG_MS) this.origin = performance.now() - this.board.time;
    else if (lead >= 1) await sleep(lead);
    if (!mayPause) return;
    while (this.paused && this.stepsWanted === 0 && !this.isClosed) await this.idle();
    this.stepsWanted = Math.max(0, this.stepsWanted - 1);
  }

  private async idle(): Promise<void> {
    if (!this.isStale) await new Promise<void>((resolve) => (this.wake = resolve));
    this.isStale = false;
    if (this.isClosed) return;
    await this.runErrands();
    await this.options.show();
  }

  private async runErrands(): Promise<void> {
    for (const errand of this.errands.splice(0)) await errand();
  }

  /** Says whether there were any. */
  private applyInputs(): boolean {
    const { board, inputs } = this;
    const before = inputs.length;
    for (; inputs.length > 0; inputs.shift()) {
      const [input] = inputs;
      const button = buttonOf(input);
      if (button !== undefined) {
        if (board.time - (this.lastMoved.get(button) ?? -Infinity) < SHORTEST_PRESS_MS) break;
        this.lastMoved.set(button, board.time);
      }
      if ("hold" in input) board.hold(input.hold);
      else if ("release" in input) board.release(input.release);
      else if ("type" in input) board.type(input.type);
      else
        for (const [knob, position] of Object.entries(input.turn)) board.turn(knob, readPosition(position));
      this.recorder.add({ ...input });
    }
    return inputs.length < before;
  }
}

function buttonOf(input: Input): string | undefined {
  return "hold" in input ? input.hold : "release" in input ? input.release : undefined;
}
