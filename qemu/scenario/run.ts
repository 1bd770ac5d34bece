import { VirtualBoard, type BoardOptions } from "../board.ts";
import { Bench } from "../devices/bench.ts";
import { BoardError, InputError, type FailureKind } from "../errors.ts";
import type { Picture } from "../screen/picture.ts";
import type { Failure } from "./checks.ts";
import type { Goldens } from "./goldens.ts";
import { checkNames } from "./names.ts";
import { describeStep } from "./parse.ts";
import { playStep, seededRandom, type PlayContext } from "./play.ts";
import type { Scenario, Step } from "./schema.ts";

/** How a scenario is played. */
export interface RunOptions extends BoardOptions {
  readonly goldens?: Goldens;
  /** Records goldens, and collects `hashes`, in place of checking them. */
  readonly update?: boolean;
  /** Keeps the picture after each step that checks something. */
  readonly pictures?: boolean;
  /** Goes on after a check has failed. */
  readonly keepGoing?: boolean;
}

/** `broken` means that the scenario is at fault, and not the image. */
export type Outcome = "passed" | "failed" | "broken" | FailureKind;

/** How one step went. */
export interface StepResult extends Partial<Failure> {
  readonly step: Step;
  readonly line?: number;
  /** The step on one line. */
  readonly text: string;
  readonly passed: boolean;
  /** The frame at which it ended. */
  readonly frame: number;
  /** The whole screen then: after a failure, or with the `pictures` option. */
  readonly picture?: Picture;
}

/** How a scenario went. */
export interface ScenarioResult {
  outcome: Outcome;
  message?: string;
  /** The checks that were made, and the step that went wrong, if one did. */
  readonly steps: StepResult[];
  readonly remembered: Map<string, Picture>;
  /** While updating: the steps whose `hash` has changed. */
  readonly hashes: Map<Step, string>;
  frames: number;
  overruns: number;
  instructions: readonly number[];
  virtualSeconds: number;
  /** Of the screen at the end. */
  lastHash?: string;
  serial: string;
}

/** Plays a scenario from power-on. It throws only if QEMU is missing, or the image or wiring is unusable. */
export function runScenario(
  scenario: Scenario,
  image: Uint8Array,
  options: RunOptions = {},
): Promise<ScenarioResult> {
  return new Run(scenario, options).play(image);
}

class Run {
  private readonly result: ScenarioResult = {
    outcome: "passed",
    steps: [],
    remembered: new Map(),
    hashes: new Map(),
    frames: 0,
    overruns: 0,
    instructions: [],
    virtualSeconds: 0,
    serial: "",
  };
  private board?: VirtualBoard;
  private step?: Step;

  constructor(
    private readonly scenario: Scenario,
    private readonly options: RunOptions,
  ) {}

  async play(image: Uint8Array): Promise<ScenarioResult> {
    const { scenario, options, result } = this;
    const { seed = options.seed ?? 1, clock = options.clock, mips = options.mips } = scenario;
    const bench = new Bench(options.wiring);
    try {
      this.checkNames(scenario.steps, bench, new Set());
      this.step = undefined;
      const board = (this.board = await VirtualBoard.start(image, { ...options, seed, clock, mips }));
      const { remembered } = result;
      await this.playSteps(scenario.steps, {
        board,
        remembered,
        goldens: options.goldens,
        random: seededRandom(seed),
      });
      result.lastHash = (await board.picture()).hash();
    } catch (error) {
      if (error instanceof BoardError) await this.fail(error.kind, error);
      else if (error instanceof InputError && this.step) await this.fail("broken", error);
      else throw error;
    } finally {
      await this.board?.close();
    }
    if (!this.board) return result;
    const { frame, overruns, instructions, time, serial } = this.board;
    return { ...result, frames: frame, overruns, instructions, virtualSeconds: time / 1000, serial };
  }

  private checkNames(steps: readonly Step[], bench: Bench, remembered: Set<string>): void {
    for (const step of steps) {
      checkNames((this.step = step), bench, remembered);
      this.checkNames(step.steps ?? [], bench, step.repeat ? remembered : new Set(remembered));
    }
  }

  /** Says whether to go on. */
  private async playSteps(steps: readonly Step[], context: PlayContext): Promise<boolean> {
    for (const step of steps) {
      for (let turn = 0; turn < (step.repeat ?? 0); turn++) {
        if (!(await this.playSteps(step.steps!, context))) return false;
      }
      if (step.steps) continue;
      this.step = step;
      const { hashes } = this.result;
      const recordHash = this.options.update ? (hash: string) => void hashes.set(step, hash) : undefined;
      const failure = await playStep(step, { ...context, recordHash });
      if (failure) await this.fail("failed", failure);
      else if (step.expect ?? step.until ?? step.always) await this.note(step);
      if (failure && !this.options.keepGoing) return false;
    }
    return true;
  }

  /** The first failed check stands, unless the board then dies. */
  private async fail(outcome: Outcome, { message, expected, actual }: Failure): Promise<void> {
    if (this.result.outcome === "passed" || outcome !== "failed")
      Object.assign(this.result, { outcome, message });
    if (this.step) await this.note(this.step, { message, expected, actual });
  }

  private async note(step: Step, failure?: Failure): Promise<void> {
    // A board that was ended for taking too long has no picture.
    const picture =
      failure || this.options.pictures ? await this.board?.picture().catch(() => undefined) : undefined;
    const frame = this.board?.frame ?? 0;
    const line = step.source?.line;
    this.result.steps.push({
      step,
      line,
      text: describeStep(step),
      passed: !failure,
      frame,
      picture,
      ...failure,
    });
  }
}
