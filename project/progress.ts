// One line on a terminal that says how far a long build has come.

import { type Stage, STAGES } from "../compiler/build.ts";

/** A build that is over by then shows nothing. */
const QUIET_SECONDS = 2;
const CLEAR_LINE = "\r\x1b[K";

export class ProgressLine {
  private readonly start = performance.now();
  private shown = "";

  constructor(private readonly output: Pick<NodeJS.WriteStream, "isTTY" | "write">) {}

  show(stage: Stage): void {
    const seconds = Math.floor((performance.now() - this.start) / 1000);
    if (seconds >= QUIET_SECONDS)
      this.draw(`[${STAGES.indexOf(stage) + 1}/${STAGES.length}] ${stage}... ${seconds} s`);
  }

  clear(): void {
    this.draw("");
  }

  private draw(line: string): void {
    if (line === this.shown || !this.output.isTTY || process.env.TERM === "dumb") return;
    this.output.write(CLEAR_LINE + line);
    this.shown = line;
  }
}
