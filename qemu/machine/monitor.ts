/** QEMU's two line-by-line control channels: QMP for pictures and counters, qtest for interrupt lines. */
import type { Socket } from "node:net";
import { createInterface } from "node:readline";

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

export class Monitor {
  private readonly qmp: LineChannel;
  private readonly qtest: LineChannel;

  constructor(qmp: Socket, qtest: Socket) {
    this.qmp = new LineChannel(qmp, /^\{"(return|error)"/);
    this.qtest = new LineChannel(qtest, /^(OK|FAIL)/);
    void this.qmp.request('{"execute": "qmp_capabilities"}');
  }

  async execute<Result>(command: string, args: object = {}): Promise<Result> {
    const line = await this.qmp.request(JSON.stringify({ execute: command, arguments: args }));
    const reply = JSON.parse(line) as { return: Result; error?: { desc: string } };
    if (reply.error) throw new Error(`QEMU refused ${command}: ${reply.error.desc}`);
    return reply.return;
  }

  async setInterrupt(irq: number, raised: boolean): Promise<void> {
    const reply = await this.qtest.request(
      `set_irq_in /machine/soc/peripherals/ic gpu-irq ${irq} ${+raised}`,
    );
    if (reply !== "OK") throw new Error(`QEMU cannot drive interrupt ${irq}: ${reply}`);
  }
}
