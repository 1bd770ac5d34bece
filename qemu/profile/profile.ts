/** Samples of where a program was, and what they add up to. */
import { isLibrary, type StackFrame } from "./call-stack.ts";

/** One of the program's functions or lines, and how much of the work it did. */
export interface ProfileEntry {
  readonly name: string;
  readonly file?: string;
  readonly line?: number;
  /** Of the time that the CPU was awake, from 0 to 1, with that of the library calls that it makes. */
  readonly share: number;
  /** With the program's other functions that it calls. */
  readonly total: number;
}

export interface Sample {
  /** When it was taken, and how long it stands for, in virtual microseconds. */
  readonly time: number;
  readonly length: number;
  /** The program's own frames, innermost first. */
  readonly frames: readonly StackFrame[];
  /** What drupe's library was doing for the innermost of them. */
  readonly service?: string;
}

export const COLLECTING = "(garbage collector)";
export const ALLOCATING = "(allocation)";
/** Reading the pad, showing the screen, interrupts and start-up. */
export const BETWEEN_CALLBACKS = "(drupe, between callbacks)";

const COLLECTOR_FILE = /^drupe:core\/(collector|mark)\./;
const ALLOCATOR_FILE = /^drupe:core\/(heap|pages|runs)\./;
/** In microseconds. Samples start close together, so that a short run has enough. */
const INTERVALS = { first: 20, longest: 1000 } as const;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

export class Profile {
  readonly samples: Sample[] = [];
  /** When the next sample is to be taken. */
  due = 0;
  /** What the runtime has counted. */
  heap = { kilobytes: 0, collections: 0 };
  private last = 0;
  private taken = 0;
  private readonly stacks = new Map<string, Pick<Sample, "frames" | "service">>();

  /** `stack` is innermost first. There is none while the CPU sleeps. */
  add(time: number, stack: readonly StackFrame[] | undefined): void {
    if (stack) {
      const parts = divide(stack);
      const key = JSON.stringify(parts);
      if (!this.stacks.has(key)) this.stacks.set(key, parts);
      this.samples.push({ time, length: time - this.last, ...this.stacks.get(key)! });
    }
    // Even steps would fall in with the frames.
    const jitter = 0.5 + ((++this.taken * GOLDEN_RATIO) % 1);
    const interval = Math.min(INTERVALS.first + time / 500, INTERVALS.longest);
    [this.last, this.due] = [time, time + Math.round(interval * jitter)];
  }

  /** In microseconds. */
  get awake(): number {
    return this.samples.reduce((sum, { length }) => sum + length, 0);
  }

  functions(): ProfileEntry[] {
    return this.sum(({ frames }) =>
      frames.length > 0 ? frames.map(({ name, file }) => ({ name, file })) : [{ name: BETWEEN_CALLBACKS }],
    );
  }

  lines(): ProfileEntry[] {
    return this.sum(({ frames }) => (frames[0]?.file ? frames : []));
  }

  /** The library's work, by the function that the program called. With `line`, only what that line asked for. */
  services(line?: StackFrame): ProfileEntry[] {
    return this.sum(({ frames: [frame], service }) => {
      const counts = !line || (frame?.file === line.file && frame?.line === line.line);
      return service && counts ? [{ name: service }] : [];
    });
  }

  /** Busiest first. A sample is the own time of the first frame that `framesOf` gives, and in the total of each. */
  private sum(framesOf: (sample: Sample) => readonly StackFrame[]): ProfileEntry[] {
    const { awake } = this;
    const entries = new Map<string, StackFrame & { share: number; total: number }>();
    for (const sample of this.samples) {
      const unique = new Map(
        framesOf(sample).map((frame) => [`${frame.file}:${frame.line}:${frame.name}`, frame]),
      );
      [...unique].forEach(([key, frame], index) => {
        const entry = entries.get(key) ?? { ...frame, share: 0, total: 0 };
        entries.set(key, entry);
        entry.total += sample.length / awake;
        if (index === 0) entry.share += sample.length / awake;
      });
    }
    return [...entries.values()].sort((a, b) => b.share - a.share || b.total - a.total);
  }
}

function divide(stack: readonly StackFrame[]): Pick<Sample, "frames" | "service"> {
  const frames = stack.filter((frame) => !isLibrary(frame));
  const within = frames.length > 0 ? stack.slice(0, stack.indexOf(frames[0])) : stack;
  if (within.some(({ file }) => COLLECTOR_FILE.test(file!))) return { frames, service: COLLECTING };
  if (within.some(({ file }) => ALLOCATOR_FILE.test(file!))) return { frames, service: ALLOCATING };
  return { frames, service: frames.length > 0 ? within.at(-1)?.name : undefined };
}
