import type { Terminal as Emulator } from "@xterm/headless";
import { createRequire } from "node:module";

export const TERMINAL_SIZE = { cols: 80, rows: 40 } as const;

/** The far end of the serial line. */
export class Terminal {
  /** Bytes that were typed, and that the UART has yet to take. */
  readonly typed: number[] = [];
  private readonly decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  private undecoded: number[] = [];
  private decoded = "";
  private emulator?: Emulator;
  private emulated = 0;

  receive(byte: number): void {
    this.undecoded.push(byte);
  }

  type(text: string): void {
    for (const byte of Buffer.from(text)) this.typed.push(byte);
  }

  /** All that has been received. */
  get text(): string {
    this.decoded += this.decoder.decode(Uint8Array.from(this.undecoded), { stream: true });
    this.undecoded = [];
    return this.decoded;
  }

  /** The lines on the screen, once ANSI codes have had their effect. */
  async screen(): Promise<string[]> {
    const emulator = (this.emulator ??= createEmulator());
    const fresh = this.text.slice(this.emulated);
    this.emulated += fresh.length;
    if (fresh) await new Promise<void>((resolve) => emulator.write(fresh, resolve));
    const buffer = emulator.buffer.active;
    return Array.from({ length: TERMINAL_SIZE.rows }, (_, row) =>
      buffer
        .getLine(buffer.baseY + row)!
        .translateToString()
        .trimEnd(),
    );
  }
}

/** Loaded on first use, as most runs never look at the terminal. */
function createEmulator(): Emulator {
  const xterm: typeof import("@xterm/headless") = createRequire(import.meta.url)("@xterm/headless");
  const options = { convertEol: true, scrollback: 0, allowProposedApi: true, logLevel: "off" } as const;
  return new xterm.Terminal({ ...TERMINAL_SIZE, ...options });
}
