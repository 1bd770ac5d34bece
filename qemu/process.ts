/** A QEMU process and its scratch folder, neither of which can outlive this process. */
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { QemuMissingError } from "./installed.ts";

/** No fault of the image, so it must not be reported as a BoardError. */
export const ENDED_FROM_OUTSIDE = "QEMU was ended from outside, perhaps for lack of memory.";

// No handler of ours runs after SIGKILL, so a shell stands guard: it waits for the pipe from this
// process to close, however that comes about, and then clears up. Its process group is QEMU's.
const GUARDED = `
folder=$1; shift
exec 9<&0 </dev/null
(trap '' TERM; read -r _ <&9; kill 0; rm -rf "$folder"; kill -9 0) >/dev/null 2>&1 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- &
exec "$@" 9<&-`;

const COMMAND_NOT_FOUND = 127;

/** The descriptor, in QEMU, of the first channel. */
export const FIRST_CHANNEL = 3;

export function makeScratchFolder(): string {
  return mkdtempSync(join(tmpdir(), "drupe-"));
}

export class QemuProcess {
  private readonly child: ChildProcess;
  /** Settles with the exit status when QEMU has ended, or rejects if there is no QEMU. */
  readonly ended: Promise<number | null>;

  /**
   * Runs `program` in `folder`, which is removed afterwards. QEMU gets `channels` connected sockets,
   * from descriptor FIRST_CHANNEL up, and writes its messages to the open file `log`.
   */
  constructor(
    program: string,
    args: readonly string[],
    private readonly folder: string,
    channels: number,
    log: number,
  ) {
    this.child = spawn("/bin/sh", ["-c", GUARDED, "sh", folder, program, ...args], {
      cwd: folder,
      detached: true,
      stdio: ["pipe", "ignore", log, ...Array<"pipe">(channels).fill("pipe")],
    });
    // A broken channel means that QEMU has ended, which `ended` reports.
    for (const stream of this.child.stdio) stream?.on("error", () => {});
    // Node closes a child's standard input when the child exits, which sets off the guard.
    this.ended = once(this.child, "exit").then(([status]) => {
      if (status === COMMAND_NOT_FOUND) throw new QemuMissingError(program);
      return status as number | null;
    });
  }

  channel(index: number): Socket {
    return this.child.stdio[FIRST_CHANNEL + index] as Socket;
  }

  /** Whether another process ended it with SIGKILL. */
  get wasKilled(): boolean {
    return this.child.signalCode === "SIGKILL" && !this.child.killed;
  }

  kill(): void {
    this.child.kill("SIGKILL");
  }

  async close(): Promise<void> {
    this.kill();
    await this.ended.catch(() => {});
    for (const stream of this.child.stdio) stream?.destroy();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
