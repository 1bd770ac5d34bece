/**
 * Connects a bench of devices to a machine's pins and serial line.
 *
 * Outputs cost no stop, as the devices follow them from the trace. Inputs must be right whenever the
 * guest reads them, and a pad or a converter changes its output with every clock pulse. Two ways serve:
 *
 * - With any driver, stop at the first read of the levels after each write. To get past one watchpoint,
 *   swap it for the other.
 * - drupe's drivers write to a word of their own before reading each bit, so it is enough to stop at
 *   the bits where the line changes.
 */
import * as layout from "../../runtime/board/status-layout.ts";
import { controllersOf } from "../controllers/index.ts";
import type { Bench } from "../devices/bench.ts";
import type { Image } from "../image.ts";
import { GPIO, MINI_UART, PL011 } from "../registers.ts";
import { Machine, trap, type MachineOptions, type Stop, type Trap } from "./machine.ts";
import { OlderInterruptWatch } from "./older-interrupts.ts";
import { ServedRegisters } from "./served-registers.ts";

/** Microseconds for a byte at 115200 baud. */
const BYTE_TIME = 87;
/** How soon to look again at a UART that had no room. */
const FULL_UART_WAIT = 2000;

const STEPPED: Stop = { reason: "other", packet: "T05thread:01;" };

/** Which drivers mark their reads, and the status block that the marks are counted from. */
export interface Marking {
  readonly drivers: number;
  readonly status: number;
}

export class Harness {
  readonly machine: Machine;
  marking: Marking = { drivers: 0, status: 0 };
  /** Whether to stop at each read of a pad, even with no button down. */
  followsPads = false;

  private readonly served: ServedRegisters;
  private readonly olderInterrupts = new OlderInterruptWatch();
  private readonly levelReads: Trap;
  private readonly pinWrites: Trap;
  private awaitsWrite = false;
  private lastWatch: number | undefined;
  private usesMiniUart = false;
  private isTyping = false;

  constructor(
    image: Image,
    private readonly bench: Bench,
    options: MachineOptions,
    sampled: (address: number) => void,
  ) {
    this.machine = new Machine(image, options, { written: this.written.bind(this), sampled });
    bench.agenda.now = () => this.machine.trace.time;
    this.served = new ServedRegisters(this.machine, controllersOf(this.machine.model, bench, options.seed));
    this.levelReads = trap("read", this.machine.peripheral(GPIO.level));
    this.pinWrites = trap(
      "write",
      this.machine.peripheral(GPIO.functionSelect),
      GPIO.level - GPIO.functionSelect,
    );
  }

  /**
   * Runs to the next stop: at one of `traps`, by the time `alarm`, or for the sake of a device. Those
   * are served, and their reason is then "device".
   */
  async resume(traps: readonly Trap[], alarm: number, interval?: number): Promise<Stop> {
    const { machine } = this;
    if (!this.isTyping) await this.typeByte();
    await this.driveInputs();
    const marks = this.marks();
    const own = marks.filter((mark) => mark !== this.lastWatch).map((mark) => trap("write", mark));
    if (this.needsEveryRead()) own.push(this.awaitsWrite ? this.pinWrites : this.levelReads);
    else this.awaitsWrite = false;
    own.push(...this.served.traps);

    const soonest = Math.min(alarm, this.bench.agenda.next, this.served.nextInterrupt);
    const stop = await machine.resume([...traps, ...own], soonest, interval);
    if (machine.model.gic) this.olderInterrupts.check(machine.trace.time);
    this.lastWatch = stop.address;
    if (stop.reason === "alarm") {
      await this.bench.agenda.actUntil(await machine.now());
      return stop;
    }
    const offset = stop.address! - machine.peripheral(0);
    if (offset === GPIO.level) this.awaitsWrite = true;
    else if (offset === GPIO.functionSelect) this.awaitsWrite = false;
    else if (!(await this.serve(stop)) && !marks.includes(stop.address!)) return stop;
    return { ...stop, reason: "device" };
  }

  /** Runs one instruction, with the inputs as they should be. */
  async step(): Promise<Stop> {
    await this.driveInputs();
    this.awaitsWrite = false;
    const stop = await this.machine.step(this.served.traps);
    return (await this.serve(stop)) ? STEPPED : stop;
  }

  /** Answers a controller's register, if that is what the guest has stopped for. */
  private async serve({ address = NaN }: Stop): Promise<boolean> {
    const controller = this.served.controllerAt(address - this.machine.peripheral(0));
    if (controller) await this.served.serve(controller);
    return controller !== undefined;
  }

  private written(offset: number, value: number, time: number): void {
    this.olderInterrupts.written(offset, value, time);
    const controller = this.served.controllerAt(offset);
    if (controller) controller.write(offset - controller.offset, value, time);
    else if (offset === PL011.data || offset === MINI_UART.data) this.bench.terminal.receive(value & 0xff);
    else if (offset === MINI_UART.control) this.usesMiniUart = true;
  }

  private async driveInputs(): Promise<void> {
    const { machine, bench } = this;
    const { set, clear } = bench.pins.takeCorrections();
    if (set) machine.write(machine.peripheral(GPIO.set), set);
    if (clear) machine.write(machine.peripheral(GPIO.clear), clear);
    await this.served.driveInterrupts();
  }

  /** The words that marking drivers write just before the reads at which a line changes. */
  private marks(): number[] {
    const { drivers, status } = this.marking;
    const kinds = [
      [layout.MARKING_PAD, layout.MARK_PAD_BIT, this.bench.pads],
      [layout.MARKING_KNOB, layout.MARK_KNOB_BIT, this.bench.knobs],
    ] as const;
    const marks: number[] = [];
    for (const [driver, firstMark, devices] of kinds) {
      let changes = 0;
      if (drivers & driver) for (const device of devices.values()) changes |= device.changes;
      for (let bit = 0; changes >> bit; bit++)
        if ((changes >> bit) & 1) marks.push(status + firstMark + 4 * bit);
    }
    return marks;
  }

  /** Whether an input is read by a driver that is not known to mark its reads. */
  needsEveryRead(): boolean {
    const { pads, knobs, pins, header } = this.bench;
    const readsKnob = [...knobs.values()].some(({ miso }) => pins.arePlain(1 << miso));
    if (readsKnob && !(this.marking.drivers & layout.MARKING_KNOB)) return true;
    if (this.followsPads || pins.arePlain(header.driven)) return true;
    return !(this.marking.drivers & layout.MARKING_PAD) && [...pads.values()].some((pad) => pad.held !== 0);
  }

  /** Whether frames can go by with no stop: the image counts them in a ring, and no input changes as it is read. */
  canSkipFrames(): boolean {
    const hasRing = (this.marking.drivers & layout.MARKING_FRAME_RING) !== 0;
    return hasRing && this.bench.knobs.size === 0 && this.marks().length === 0 && !this.needsEveryRead();
  }

  /** Sends the next typed byte if there is room, and plans to come back. */
  private async typeByte(): Promise<void> {
    const { typed } = this.bench.terminal;
    this.isTyping = typed.length > 0;
    if (!this.isTyping) return;
    const sent = await (this.usesMiniUart ? this.sendToMiniUart(typed[0]) : this.sendToPl011(typed[0]));
    if (sent) typed.shift();
    this.bench.agenda.schedule((await this.machine.now()) + (sent ? BYTE_TIME : FULL_UART_WAIT), () =>
      this.typeByte(),
    );
  }

  // QEMU takes a byte in its own time, so the guest stays stopped until the byte is seen to be there.

  private async sendToPl011(byte: number): Promise<boolean> {
    const { machine } = this;
    const flags = machine.peripheral(PL011.flags);
    if ((await machine.read(flags))[0] & PL011.receiveFull) return false;
    const before = machine.trace.received;
    machine.channel("uart").write(Uint8Array.of(byte));
    while (machine.trace.received === before) {
      await machine.read(flags);
      machine.trace.drain();
    }
    return true;
  }

  private async sendToMiniUart(byte: number): Promise<boolean> {
    const { machine } = this;
    const hasData = async (): Promise<boolean> =>
      ((await machine.read(machine.peripheral(MINI_UART.status)))[0] & MINI_UART.dataReady) !== 0;
    if (await hasData()) return false;
    machine.channel("miniUart").write(Uint8Array.of(byte));
    while (!(await hasData()));
    return true;
  }
}
