import { readFileSync } from "node:fs";
import { type BitmapFont, fontsInImage } from "../compiler/source/assets/fonts/bitmap-font.ts";
import { SAMPLE_RATE } from "../runtime/sound/format.ts";
import { BOARDS, type BoardName } from "./boards.ts";
import { cardFor, itemsInFile } from "./card.ts";
import { chooseBoard } from "./choose/board.ts";
import { Bench, type Button } from "./devices/bench.ts";
import type { Header } from "./devices/header.ts";
import { COLOUR_NAMES, type ColourName, type LampReading } from "./devices/lamp.ts";
import { BoardError } from "./errors.ts";
import { estimateCycles } from "./frame-time.ts";
import { Image } from "./image.ts";
import { NoPadReadError, Player, type Clock } from "./player.ts";
import { Profile, type ProfileEntry } from "./profile/profile.ts";
import { Picture } from "./screen/picture.ts";
import { takeScreendump } from "./screen/screendump.ts";
import { Recording } from "./sound/recording.ts";

/** How a `VirtualBoard` is set up. */
export interface BoardOptions {
  /** By default, what `chooseBoard` gives. */
  readonly board?: BoardName;
  /** The text of the project's wiring.txt. Without it there is a pad on the usual pins. */
  readonly wiring?: string;
  /** Connects devices of your own. It is called at each power-on. */
  readonly attach?: (header: Header) => void;
  /** Seeds the hardware random number generator; 1 by default. */
  readonly seed?: number;
  /** The kernel.elf, for naming functions and lines in errors and profiles. */
  readonly elf?: Uint8Array;
  /** Fonts in which its pictures' text is read, besides drupe's own and those that the program imports. */
  readonly fonts?: readonly BitmapFont[];
  /**
   * The SD card: the items that `localStorage` starts with, the file of a card's image to use in place, or `false`
   * for none. By default a program that saves gets a blank one.
   */
  readonly card?: Readonly<Record<string, string>> | string | false;
  /** What a frame is. By default the first that fits of `"frames"`, `"pad"` and `"time"`. */
  readonly clock?: Clock;
  /** Millions of instructions in a virtual second, rounded to 1000 over a power of two. */
  readonly mips?: number;
  /** Fills RAM with noise before the image starts, as on a real board. */
  readonly rubbish?: boolean;
  /** Keeps `instructions`. */
  readonly countInstructions?: boolean;
  /**
   * @internal Lets the frames of a wait, but for its last, go by with no stop. That is quicker, but the microseconds
   * that a program reads in them then depend on how the waits are split.
   */
  readonly skipFrames?: boolean;
  /** Keeps the samples for `profile()`. */
  readonly profile?: boolean;
  /** Real time after which the image is held to hang, for images that cannot be trusted. */
  readonly timeLimitMs?: number;
}

/** How a button moves. */
export interface ButtonOptions {
  /** Makes a switch's contacts chatter for 2 ms. */
  readonly bounce?: boolean;
}

/** How many frames a press holds a button down, and then leaves it up. */
export const PRESS_FRAMES = 3;

/** drupe's images run with their caches on. Most others do not, and spin on the timer, which QEMU is slow at. */
const MIPS = { drupe: 500, other: 16 } as const;
/** Microseconds after a bouncing switch moves at which it opens and closes again, in turn. */
const BOUNCES = [300, 700, 1300, 2000];
/** How long a board that is out of time has to say where it is. */
const GRACE_MS = 1000;
const TICK_INTERVAL = { usual: 1000, timingLamps: 200 } as const;

/** A Raspberry Pi with devices on its pins, which runs only when it is told to. */
export class VirtualBoard {
  readonly name: BoardName;
  /** The number of the frame that is about to run. */
  frame = 0;
  /** With `countInstructions`, how many each frame so far has taken, interrupts included. */
  readonly instructions: number[] = [];
  /** Beside those, for a drupe program, an estimate of the cycles that each would take on the real board. */
  readonly estimatedCycles: number[] = [];
  /** @internal */
  bench!: Bench;
  /** @internal */
  player!: Player;

  private readonly image: Image;
  private readonly fonts: readonly BitmapFont[];
  private readonly held = new Set<Button>();
  private timeLimit?: NodeJS.Timeout;
  private instructionsSoFar = 0;
  private shown?: { readonly runs: number; readonly picture: Picture };

  /** Boots an image, and stops it as its first frame begins. Remember to `close` the board. */
  static async start(image: Uint8Array, options: BoardOptions = {}): Promise<VirtualBoard> {
    const name = options.board ?? (await chooseBoard(image, options.elf));
    const board = new VirtualBoard(image, { ...options, board: name });
    try {
      await board.boot();
      return board;
    } catch (error) {
      await board.close();
      if (!(error instanceof NoPadReadError) || options.clock) throw error;
      return VirtualBoard.start(image, { ...options, clock: "time" });
    }
  }

  /** @internal Powers the board, and runs nothing. */
  constructor(
    image: Uint8Array,
    private readonly options: BoardOptions,
  ) {
    this.fonts = [...fontsInImage(image), ...(options.fonts ?? [])];
    this.image = new Image(image, options.elf);
    this.name = this.image.boardFor(options.board);
    this.powerOn(cardFor(image, options.card));
    if (options.timeLimitMs !== undefined) this.limitTime(options.timeLimitMs);
  }

  /** @internal */
  async boot(): Promise<void> {
    if (this.options.rubbish) await this.player.enter();
    if (this.player.clock !== "time") await this.player.nextFrame();
    if (this.options.countInstructions) this.instructionsSoFar = await this.player.machine.instructions();
  }

  /** Cuts the power, and starts again up to the first frame. The card, the knobs, any tilt and `frame` carry on. */
  async powerCycle(): Promise<void> {
    const { bench, options } = this;
    const { machine } = this.player;
    await machine.now(); // throws if the board has been ended
    const isInPlace = typeof options.card === "string";
    this.powerOn(isInPlace ? options.card : machine.cardFile && readFileSync(machine.cardFile));
    for (const [name, { position }] of bench.knobs) this.turn(name, position);
    for (const [
      name,
      {
        acceleration: [x, y, z],
      },
    ] of bench.accelerometers)
      this.tilt(name, x, y, z);
    this.held.clear();
    this.shown = undefined;
    await machine.close();
    await this.boot();
  }

  /** Virtual milliseconds since power came on. */
  get time(): number {
    return this.player.time / 1000;
  }

  /** Whether the program has ended. Its last picture can still be taken. */
  get halted(): boolean {
    return this.player.halted;
  }

  /** How many frames had more work than fitted in their time. */
  get overruns(): number {
    return this.player.overruns;
  }

  /** The cycles that the real board has in a frame. */
  get budget(): number {
    return Math.round((BOARDS[this.name].cyclesPerSecond * this.player.period) / 1e6);
  }

  /** All that the program has written to the serial line. */
  get serial(): string {
    return this.bench.terminal.text;
  }

  /** Runs so many frames. Throws a BoardError at a panic, a CPU fault or a hang. */
  async frames(count = 1): Promise<void> {
    for (let done = 0; done < count && !this.halted; done++) {
      if (this.options.skipFrames) done += await this.skip(count - done - 1);
      const before = this.player.totals;
      await this.player.nextFrame(done === count - 1 || this.options.countInstructions === true);
      if (this.halted) return;
      this.frame++;
      if (!this.options.countInstructions) continue;
      const total = await this.player.machine.instructions();
      this.instructions.push(total - this.instructionsSoFar);
      if (this.player.clock === "frames")
        this.estimatedCycles.push(this.estimate(total - this.instructionsSoFar, before));
      this.instructionsSoFar = total;
    }
  }

  /** Runs for virtual milliseconds: the nearest number of frames, where frames have a length. */
  async wait(milliseconds: number): Promise<void> {
    if (this.player.clock === "pad") return this.player.runUntil(this.player.time + milliseconds * 1000);
    return this.frames(this.framesIn(milliseconds));
  }

  /** @internal */
  framesIn(milliseconds: number): number {
    // A period is a whole number of microseconds, and so only near to the true one.
    const rate = 1e6 / this.player.period;
    return Math.round((milliseconds * Number(rate.toPrecision(3))) / 1000);
  }

  /** Puts a button down until it is released. "Right+B" means both. */
  hold(buttons: string, options?: ButtonOptions): void {
    for (const name of buttons.split("+")) this.move(this.bench.button(name), true, options);
  }

  /** Lets go of a button, or of all of them. */
  release(buttons?: string, options?: ButtonOptions): void {
    const released = buttons?.split("+").map((name) => this.bench.button(name)) ?? [...this.held];
    for (const button of released) this.move(button, false, options);
  }

  /** Holds a button for three frames, and leaves it up for three more. */
  async press(buttons: string, options?: ButtonOptions): Promise<void> {
    this.hold(buttons, options);
    await this.frames(PRESS_FRAMES);
    this.release(buttons, options);
    await this.frames(PRESS_FRAMES);
  }

  /** Sends text to the serial line, at 115200 baud, as the board runs on. */
  type(text: string): void {
    this.bench.terminal.type(text);
  }

  /** Sets a potentiometer, from 0 to 1. It starts at a half. */
  turn(knob: string, position: number): void {
    this.bench.knob(knob).position = Math.min(Math.max(position, 0), 1);
  }

  /** Sets what an accelerometer feels along its axes, in g. It starts lying flat, at 0, 0 and 1. */
  tilt(accelerometer: string, x: number, y: number, z: number): void {
    this.bench.accelerometer(accelerometer).acceleration = [x, y, z];
  }

  /** What is on an LCD. */
  lcd(name: string): Picture {
    const { width, height, rgb } = this.bench.lcd(name).look();
    return new Picture(width, height, rgb, this.fonts);
  }

  /** The pitch of a buzzer in hertz, or 0 while it is silent. */
  buzzer(name: string): number {
    return this.bench.buzzer(name).hertz;
  }

  /** What is on the screen. While nothing changes, it is the same object. */
  async picture(): Promise<Picture> {
    const { runs } = this.player.machine;
    if (this.shown?.runs === runs) return this.shown.picture;
    const file = await this.player.machine.screendump();
    this.shown = { runs, picture: takeScreendump(file, this.fonts, this.shown?.picture) };
    return this.shown.picture;
  }

  /** What drupe's mixer has played in the last so many milliseconds, or the last two minutes. */
  async sound(milliseconds = Infinity): Promise<Recording> {
    const { speaker } = this.player;
    await speaker.listen();
    return new Recording(speaker.last(Math.round((milliseconds * SAMPLE_RATE) / 1000)));
  }

  /** The items of `localStorage` that are on the card now. */
  stored(): Record<string, string> {
    const { cardFile } = this.player.machine;
    return cardFile === undefined ? {} : itemsInFile(cardFile);
  }

  /** The 40 lines of an 80-column ANSI terminal on the serial line. */
  terminal(): Promise<string[]> {
    return this.bench.terminal.screen();
  }

  /** An LED, a backlight, or one colour of an RGB LED ("status.red"); of a whole one, its brightest colour. */
  lamp(name: string): LampReading {
    const readings = this.bench.lamp(name).map((lamp) => lamp.read(this.player.time));
    return readings.sort((a, b) => b.duty - a.duty || b.hertz - a.hertz)[0];
  }

  /** The colour of an RGB LED. */
  colour(name: string): ColourName {
    const lit = this.bench.lamp(name).map((lamp, bit) => +lamp.read(this.player.time).on << bit);
    return COLOUR_NAMES[lit.reduce((mask, bit) => mask | bit)];
  }

  /** What a seven-segment display reads, without its blank digits. */
  digits(name: string): string {
    return this.bench.display(name).text;
  }

  /** With the `profile` option, where the instructions have gone, busiest function first. */
  profile(): ProfileEntry[] {
    return this.player.profile?.functions() ?? [];
  }

  close(): Promise<void> {
    clearTimeout(this.timeLimit);
    return this.player.machine.close();
  }

  /** Gives how many frames have gone by. They count even if the program then dies. */
  private async skip(most: number): Promise<number> {
    const { player, frame } = this;
    const { framesBegun } = player;
    try {
      await player.skipFrames(most);
    } finally {
      // The program may have overwritten its count.
      this.frame += Math.min(Math.max(player.framesBegun - framesBegun, 0), most);
    }
    return this.frame - frame;
  }

  /** What the collector did in the frame's spare time is left out. */
  private estimate(instructions: number, before: Player["totals"]): number {
    const { totals, machine } = this.player;
    const added = (total: keyof typeof totals): number => (totals[total] - before[total]) >>> 0;
    return estimateCycles(machine.model, {
      instructions: instructions - machine.instructionsIn(added("spareTimeUsed")),
      pixelsPainted: added("pixelsPainted"),
      pixelsCopied: added("pixelsCopied"),
    });
  }

  private limitTime(milliseconds: number): void {
    const reason = `The run took over ${milliseconds / 1000} s of real time.`;
    this.timeLimit = setTimeout(() => {
      this.player.overdue = reason;
      this.timeLimit = setTimeout(() => this.player.machine.abort(new BoardError("hang", reason)), GRACE_MS);
    }, milliseconds);
  }

  private powerOn(card: Uint8Array | string | undefined): void {
    const { options } = this;
    this.bench = new Bench(options.wiring, options.attach);
    const isDrupe = this.image.status !== undefined;
    const clock = options.clock ?? (isDrupe ? "frames" : this.bench.pads.size > 0 ? "pad" : "time");
    const mips = options.mips ?? (clock === "frames" && isDrupe ? MIPS.drupe : MIPS.other);
    const timesLamps = clock !== "frames" && this.bench.lamps.size > 0;
    this.player = new Player(this.image, this.bench, clock === "frames" && !isDrupe ? "time" : clock, {
      board: this.name,
      seed: options.seed ?? 1,
      shift: Math.min(Math.max(Math.round(Math.log2(1000 / mips)), 0), 8),
      tickInterval: TICK_INTERVAL[timesLamps ? "timingLamps" : "usual"],
      rubbish: options.rubbish ?? false,
      countInstructions: options.countInstructions,
      card,
    });
    if (options.profile) this.player.profile = new Profile();
  }

  private move(button: Button, down: boolean, options: ButtonOptions = {}): void {
    if (this.held.has(button) === down) return;
    if (down) this.held.add(button);
    else this.held.delete(button);
    button.set(down);
    if (!options.bounce || !button.bounces) return;
    BOUNCES.forEach((delay, index) => {
      const isSettling = index % 2 === 1;
      this.bench.agenda.schedule(this.player.time + delay, () =>
        button.set(this.held.has(button) === isSettling),
      );
    });
  }
}
