/** QEMU's two line-by-line control channels: QMP for pictures and counters, qtest for interrupt lines. */
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import type { BoardModel } from "../boards.ts";
import { TICK_CHANNEL } from "../firmware/firmware.ts";
import { INTERRUPTS } from "../registers.ts";

class LineChannel {
  private readonly waiting: ((line: string) => void)[] = [];

  constructor(
    private readonly socket: Socket,
    isReply: RegExp,
  ) {
    const lines = createInterface({ input: socket });
    lines.on("line", (line) => isReply.test(line) && this.waiting.shift()?.(line));
    lines.on("error", () => {});
  }

  request(line: string): Promise<string> {
    this.socket.write(`${line}\n`);
    return new Promise((resolve) => this.waiting.push(resolve));
  }
}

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
  private readonly qmp: LineChannel;
  private readonly qtest?: LineChannel;

  constructor(
    private readonly board: BoardModel,
    qmp: Socket,
    qtest?: Socket,
  ) {
    this.qmp = new LineChannel(qmp, /^\{"(return|error)"/);
    this.qtest = qtest && new LineChannel(qtest, /^(OK|FAIL)/);
    void this.qmp.request('{"execute": "qmp_capabilities"}');
  }

  /**
   * QEMU's Pi 4 leaves the system timer wired to an interrupt controller that nothing can reach. This wires it to
   * the GIC, as a board has it, but for the channel of the firmware's ticks, which becomes the FIQ.
   */
  async connectTimer(): Promise<void> {
    if (!this.board.gic) return;
    const connect = (device: string, output: number, value: string): Promise<unknown> =>
      this.execute("qom-set", { path: `${SOC}/${device}`, property: `sysbus-irq[${output}]`, value });
    await connect("gic", GIC_FIQ_OUTPUT, "");
    for (const channel of [0, 1, 2, 3]) {
      const input =
        channel === TICK_CHANNEL
          ? `cpu[0]/${INPUTS}[${CPU_FIQ_INPUT}]`
          : `gic/${INPUTS}[${gicInput(channel)}]`;
      await connect("peripherals/systimer", channel, `${SOC}/${input}`);
    }
  }

  async execute<Result>(command: string, args: object = {}): Promise<Result> {
    const line = await this.qmp.request(JSON.stringify({ execute: command, arguments: args }));
    const reply = JSON.parse(line) as { return: Result; error?: { desc: string } };
    if (reply.error) throw new Error(`QEMU refused ${command}: ${reply.error.desc}`);
    return reply.return;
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
