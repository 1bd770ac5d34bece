/** The bench in a browser: shows a live board to the open pages, and takes their input. */
import { join, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { WebSocket } from "ws";
import { z } from "zod";
import type { BoardOptions } from "../board.ts";
import { chooseBoard } from "../choose/board.ts";
import { type LiveDebugger, Play, type PlayOptions } from "../live/play.ts";
import { projectCard } from "../live/project-card.ts";
import { readWiring, SCENARIOS_FOLDER } from "../scenario/suite.ts";
import { AudioFeed } from "./audio.ts";
import { ACTIONS, type PageMessage, type State, type Status } from "./protocol.ts";
import { servePage, type PageServer } from "./server.ts";
import { stateOf } from "./state.ts";
import { Viewer } from "./viewer.ts";

export interface PanelOptions extends BoardOptions, Pick<PlayOptions, "program"> {
  readonly title: string;
  /** The project's folder, where its wiring and its scenarios are. */
  readonly folder: string;
  /** Any that is free by default. */
  readonly port?: number;
  /** Hears of what stops a program, to tell it elsewhere too. */
  readonly onError?: (error: unknown) => void;
  /** Hears what the program writes to the serial line. */
  readonly onSerial?: (text: string) => void;
}

const FRAMES_FOR_WORST = 60;

const pageMessage: z.ZodType<PageMessage> = z.union([
  z.object({ type: z.literal("button"), name: z.string(), down: z.boolean() }),
  z.object({ type: z.literal("keys"), text: z.string() }),
  z.object({ type: z.literal("turn"), name: z.string(), percent: z.int().min(0).max(100) }),
  z.object({ type: z.literal("tilt"), name: z.string(), g: z.array(z.number()).length(3) }),
  z.object({ type: z.enum([...ACTIONS, "seen"]) }),
]);

export class Panel {
  /** The board that is on the bench now. */
  play?: Play;
  private server!: PageServer;
  private readonly viewers = new Set<Viewer>();
  private readonly audio = new AudioFeed();
  private program?: { readonly image: Uint8Array; readonly elf?: Uint8Array };
  private state: State = { phase: "building", actions: [] };
  private hasDrawn = false;
  private serialHeard = 0;
  /** How often the power has gone off, which a boot that waits must not outlast. */
  private powerOffs = 0;

  private constructor(private readonly options: PanelOptions) {}

  static async open(options: PanelOptions): Promise<Panel> {
    const panel = new Panel(options);
    panel.server = await servePage(options.port ?? 0, (socket) => panel.connect(socket));
    return panel;
  }

  get url(): string {
    return this.server.url;
  }

  get isInView(): boolean {
    return this.viewers.size > 0;
  }

  /** Powers the board off, and on again with this image. */
  boot(image: Uint8Array, elf?: Uint8Array, debugging?: LiveDebugger): void {
    this.program = { image, elf };
    this.powerOff({ phase: "starting", actions: [] });
    void this.run(image, elf, debugging);
  }

  /** Powers the board off, until `boot` or `refuse`. */
  awaitBuild(): void {
    this.powerOff({ phase: "building", actions: [] });
  }

  /** Shows the errors of a build. */
  refuse(text: string): void {
    this.powerOff({ phase: "unbuilt", problem: { title: "The program does not build", text }, actions: [] });
  }

  /** Powers the board off, until `boot`. */
  switchOff(): void {
    this.powerOff({ phase: "off", actions: [] });
  }

  async close(): Promise<void> {
    this.powerOffs++;
    this.server.close();
    await this.play?.close();
  }

  private powerOff(state: State): void {
    this.powerOffs++;
    void this.play?.close();
    this.play = undefined;
    this.hasDrawn = false;
    this.serialHeard = 0;
    this.showState(state);
  }

  private async run(image: Uint8Array, elf?: Uint8Array, debugging?: LiveDebugger): Promise<void> {
    let play: Play | undefined;
    try {
      const { powerOffs } = this;
      const board = this.options.board ?? (await chooseBoard(image, elf));
      if (powerOffs !== this.powerOffs) return;
      const wiring = readWiring(this.options.folder);
      const card = projectCard(this.options.folder, image);
      const show = (): Promise<void> => this.show(play!);
      play = this.play = new Play(image, {
        ...this.options,
        board,
        wiring,
        card,
        elf,
        countInstructions: true,
        debugger: debugging,
        show,
      });
      await play.run();
      await play.linger();
    } catch (error) {
      if (play && play !== this.play) return;
      this.options.onError?.(error);
      const problem = { title: "The board cannot run", text: (error as Error).message };
      this.powerOff({ phase: "off", problem, actions: debugging ? [] : ["restart"] });
    }
  }

  private showState(state: State): void {
    if (isDeepStrictEqual(state, this.state)) return;
    this.state = state;
    for (const viewer of this.viewers) viewer.send({ type: "state", state });
  }

  private async show(play: Play): Promise<void> {
    if (play !== this.play) return;
    const { serial } = play.board;
    if (serial.length > this.serialHeard) this.options.onSerial?.(serial.slice(this.serialHeard));
    this.serialHeard = serial.length;
    if (play.failure && this.state.phase !== "failed") this.options.onError?.(play.failure);
    this.showState(stateOf(play));
    // Sound is read from memory, which a debugger that holds the board may be reading too.
    const sound = this.viewers.size > 0 && !play.isHeld && (await this.audio.next(play.board));
    if (sound) for (const viewer of this.viewers) viewer.play(sound);
    const ready = [...this.viewers].filter((viewer) => viewer.isReady);
    if (ready.length === 0) return;
    // A board that has stopped responding has no picture.
    const picture = await play.board.picture().catch(() => undefined);
    if (!picture) return;
    this.hasDrawn ||= !picture.isBlank() || picture.pixel(0, 0) !== 0;
    const status = this.statusOf(play);
    for (const viewer of ready) viewer.update(play.board, status, picture);
  }

  private statusOf({ board }: Play): Status {
    const { bench, frame, overruns, player } = board;
    const worstOf = (counts: number[]): number => Math.max(0, ...counts.slice(-FRAMES_FOR_WORST));
    const period = player.period / 1000;
    const each = <Device, Value>(
      devices: Map<string, Device>,
      read: (device: Device) => Value,
    ): Record<string, Value> =>
      Object.fromEntries([...devices].map(([name, device]) => [name, read(device)]));
    return {
      frame,
      overruns,
      instructions: worstOf(board.instructions),
      milliseconds:
        player.clock === "frames" ? (period * worstOf(board.estimatedCycles)) / board.budget : undefined,
      period,
      lamps: each(bench.lamps, (lamps) => lamps.map((lamp) => lamp.read(player.time).duty)),
      segments: each(bench.displays, (display) => display.segments),
      knobs: each(bench.knobs, (knob) => knob.position),
      accelerations: each(bench.accelerometers, (sensor) => sensor.acceleration),
      buzzers: each(bench.buzzers, (buzzer) => buzzer.hertz),
      lcds: Object.fromEntries(
        [...bench.lcds.keys()].map((name) => [name, board.lcd(name).png().toString("base64")]),
      ),
      padsRead: [...bench.pads].filter(([, pad]) => pad.reads > 0).map(([name]) => name),
      hasDrawn: this.hasDrawn,
    };
  }

  private connect(socket: WebSocket): void {
    const viewer = new Viewer(socket, this.options.title);
    this.viewers.add(viewer);
    viewer.send({ type: "state", state: this.state });
    const tell = (error: Error): void => viewer.send({ type: "notice", text: error.message });
    socket.on("message", (data) => void this.obey(viewer, String(data)).catch(tell));
    socket.on("close", () => {
      this.viewers.delete(viewer);
      for (const name of viewer.held)
        if (this.play?.board.bench.buttons.has(name)) this.play.send({ release: name });
    });
    this.play?.refresh();
  }

  private async obey(viewer: Viewer, text: string): Promise<void> {
    const message = pageMessage.parse(JSON.parse(text));
    const { play, program } = this;
    // The page may have asked before it heard that it could not.
    if (ACTIONS.some((action) => action === message.type && !this.state.actions.includes(action))) return;
    switch (message.type) {
      case "seen":
        viewer.unanswered--;
        return play?.refresh();
      case "button":
        play?.send(message.down ? { hold: message.name } : { release: message.name });
        return void (message.down ? viewer.held.add(message.name) : viewer.held.delete(message.name));
      case "keys":
        return play?.send({ type: message.text });
      case "turn":
        return play?.send({ turn: { [message.name]: `${message.percent}%` } });
      case "tilt":
        return play?.send({ tilt: { [message.name]: message.g } });
      case "pause":
      case "resume":
        return play?.pause(message.type === "pause");
      case "step":
        return play?.step();
      case "restart":
        return program && this.boot(program.image, program.elf);
      case "record": {
        if (!play) return;
        const file = await play.record(join(this.options.folder, SCENARIOS_FOLDER));
        const remark = (play.failure ?? play.hang) ? ", which repeats this failure" : "";
        return viewer.send({ type: "notice", text: `Saved ${relative(this.options.folder, file)}${remark}` });
      }
    }
  }
}
