/** QEMU's line-by-line control channels: its monitor for pictures, qtest for interrupt lines, and QMP for a counter. */
import type { Socket } from "node:net";
import type { BoardModel } from "../boards.ts";
import { TICK_CHANNEL } from "../firmware/firmware.ts";
import { INTERRUPTS } from "../registers.ts";

class Channel {
  private readonly waiting: ((reply: string) => void)[] = [];

  /** Each message finishes with `end`. Those that match `reply` are answers, of which the first group is given. */
  constructor(
    private readonly socket: Socket,
    end: string,
    reply: RegExp,
  ) {
    let unfinished = "";
    socket.on("data", (bytes: Buffer) => {
      const messages = (unfinished + bytes.toString("latin1")).split(end);
      unfinished = messages.pop()!;
      for (const message of messages) {
        const match = reply.exec(message);
        if (match) this.waiting.shift()?.(match[1]);
      }
    });
  }

  request(line: string): Promise<string> {
    this.socket.write(`${line}\n`);
    return new Promise((resolve) => this.waiting.push(resolve));
  }
}

/** The monitor echoes a command, and ends that with the ANSI code that clears the rest of a line. */
const AFTER_ECHO = /\[K\r\n([^]*)/;

const SOC = "/machine/soc";
const INPUTS = "unnamed-gpio-in";
const CPU_FIQ_INPUT = 1;
/** The GIC has an IRQ output for each of four cores, and then their FIQs. */
const GIC_FIQ_OUTPUT = 4;

/** The GIC's inputs start with the ARM's sources at 32, and go on with the GPU's at 64. */
function gicInput(source: number): number {
  return source < INTERRUPTS.armTimer ? 64 + source : source - 32;
}

export class Monitor {
  private readonly monitor: Channel;
  private readonly qtest?: Channel;

  constructor(
    private readonly board: BoardModel,
    monitor: Socket,
    qtest?: Socket,
  ) {
    this.monitor = new Channel(monitor, "(qemu) ", AFTER_ECHO);
    this.qtest = qtest && new Channel(qtest, "\n", /^(OK|FAIL.*)/);
  }

  /**
   * QEMU's Pi 4 leaves the system timer wired to an interrupt controller that nothing can reach. This wires it to
   * the GIC, as a board has it, but for the channel of the firmware's ticks, which becomes the FIQ.
   */
  async connectTimer(): Promise<void> {
    if (!this.board.gic) return;
    const connect = (device: string, output: number, value: string): Promise<unknown> =>
      this.execute(`qom-set -j ${SOC}/${device} sysbus-irq[${output}] "${value}"`);
    await connect("gic", GIC_FIQ_OUTPUT, "");
    for (const channel of [0, 1, 2, 3]) {
      const input =
        channel === TICK_CHANNEL
          ? `cpu[0]/${INPUTS}[${CPU_FIQ_INPUT}]`
          : `gic/${INPUTS}[${gicInput(channel)}]`;
      await connect("peripherals/systimer", channel, `${SOC}/${input}`);
    }
  }

  /** Gives what the command prints. */
  async execute(command: string): Promise<string> {
    const output = await this.monitor.request(command);
    if (output.startsWith("Error: ")) throw new Error(`QEMU refused ${command}. ${output.trim()}`);
    return output;
  }

  async setInterrupt(source: number, raised: boolean): Promise<void> {
    const line =
      source < INTERRUPTS.armTimer ? `gpu-irq ${source}` : `arm-irq ${source - INTERRUPTS.armTimer}`;
    // The GIC has handed its inputs on to the peripherals.
    const input = this.board.gic ? `peripherals ${INPUTS} ${gicInput(source)}` : `peripherals/ic ${line}`;
    const reply = await this.qtest!.request(`set_irq_in ${SOC}/${input} ${+raised}`);
    if (reply !== "OK") throw new Error(`QEMU cannot drive interrupt ${source}: ${reply}`);
  }
}

/** Only QMP tells the count. It reports every stop as well, from a thread that every timer wakes, which costs much. */
export class InstructionCounter {
  private readonly qmp: Channel;

  constructor(qmp: Socket) {
    this.qmp = new Channel(qmp, "\n", /^(\{"(?:return|error)".*)/);
    void this.qmp.request('{"execute":"qmp_capabilities"}');
  }

  async read(): Promise<number> {
    const reply = await this.qmp.request('{"execute":"query-replay"}');
    return (JSON.parse(reply) as { return: { icount: number } }).return.icount;
  }
}
