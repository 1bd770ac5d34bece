/** One scenario's progress and result. A "move" is a step that runs the board or changes its inputs. */
import type { BoardOptions, VirtualBoard } from "../board.ts";
import { Bench } from "../devices/bench.ts";
import { BoardError, InputError, UnrunnableError } from "../errors.ts";
import { firstFailure, type Failure } from "./checks.ts";
import { momentOf, type Moment } from "./moment.ts";
import { checkNames } from "./names.ts";
import { describeStep } from "./parse.ts";
import { playStep, type PlayContext } from "./play.ts";
import type { Outcome, RunOptions, ScenarioResult } from "./run.ts";
import type { Scenario, Step } from "./schema.ts";

/** What belongs to a board, and not to the scenarios on it. */
type Stage = Pick<PlayContext, "board" | "random">;

/** Steps in a row that may take no time. While none passes, no time limit can end a run. */
const MOST_INSTANT_STEPS = 100_000;

/** A `repeat` is given too, before each of its turns. */
function* unrolled(steps: readonly Step[]): Generator<Step, undefined> {
  for (const step of steps) {
    if (!step.steps) yield step;
    for (let turn = 0; turn < (step.repeat ?? 0); turn++) {
      yield step;
      yield* unrolled(step.steps!);
    }
  }
}

export class Playthrough {
  readonly result: ScenarioResult = {
    outcome: "passed",
    steps: [],
    remembered: new Map(),
    moments: [],
    sounds: new Map(),
    hashes: new Map(),
    frames: 0,
    overruns: 0,
    instructions: [],
    estimatedCycles: [],
    virtualSeconds: 0,
    serial: "",
  };
  /** What the scenario asks of its board. */
  readonly settings: Pick<BoardOptions, "clock" | "mips" | "card"> & { readonly seed: number };
  /** The step under way, if one is. */
  step?: Step;
  isOver = false;
  private readonly steps: Generator<Step, undefined>;
  private readonly remembered = new Map<string, Moment>();
  private instant = { time: 0, steps: 0 };

  constructor(
    scenario: Scenario,
    private readonly options: RunOptions,
  ) {
    const { seed = options.seed ?? 1, clock = options.clock, mips = options.mips } = scenario;
    const card = scenario.card === "none" ? false : (scenario.card ?? options.card);
    this.settings = { seed, clock, mips, card };
    this.steps = unrolled(scenario.steps);
    const bench = new Bench(options.wiring);
    try {
      this.checkNames(scenario.steps, bench, new Set());
      this.step = undefined;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.record("broken", error);
      this.isOver = true;
    }
  }

  /** Plays the steps that only look at the board, up to the next move or the end. */
  async goToNextMove(stage: Stage): Promise<void> {
    const { board } = stage;
    try {
      while ((this.step ??= this.steps.next().value)) {
        this.countInstantStep(board);
        const { repeat, expect, remember, until, "save sound": sound } = this.step;
        if (sound !== undefined) this.result.sounds.set(sound, await board.sound());
        if (repeat || sound !== undefined) this.step = undefined;
        else if (expect || remember !== undefined) await this.passStep(board, await this.play(stage));
        else if (until && !(await firstFailure(until, this.context(stage)))) await this.passStep(board);
        else return;
      }
      this.result.lastHash = (await board.picture()).hash();
      this.end(board);
    } catch (error) {
      await this.stop(board, error);
    }
  }

  /** Moves with the same key do the same. One that goes by this scenario's own pictures is like no other. */
  moveKey(): unknown {
    const { until, always } = this.step!;
    const checks = until ?? always;
    const isOwn = checks?.["same as"] ?? checks?.["differs from"] ?? checks?.golden;
    return isOwn === undefined ? JSON.stringify({ ...this.step, source: undefined }) : this;
  }

  play(stage: Stage): Promise<Failure | undefined> {
    const step = this.step!;
    const { hashes } = this.result;
    const recordHash = this.options.update ? (hash: string) => void hashes.set(step, hash) : undefined;
    return playStep(step, { ...this.context(stage), recordHash });
  }

  /** Takes note of how the step under way went, whoever played it. */
  async passStep(board: VirtualBoard, failure?: Failure): Promise<void> {
    const { expect, until, always, remember } = this.step!;
    if (expect ?? until ?? always) {
      const moment =
        failure || this.options.pictures ? await momentOf(board).catch(() => undefined) : undefined;
      this.record("failed", failure, board.frame, moment);
    } else if (remember !== undefined) {
      const moment = this.remembered.get(remember)!;
      this.result.remembered.set(remember, moment.picture);
      if (this.options.pictures) this.result.moments.push([remember, moment]);
    }
    if (failure && !this.options.keepGoing) this.steps.return(undefined);
    this.step = undefined;
  }

  /** Ends it at an error of the board's or the scenario's, and throws any other. */
  async stop(board: VirtualBoard | undefined, error: unknown): Promise<void> {
    const isScenarios = error instanceof InputError && !(error instanceof UnrunnableError) && this.step;
    if (!(error instanceof BoardError) && !isScenarios) throw error;
    // A board that was ended for taking too long has no picture.
    const moment = board && (await momentOf(board).catch(() => undefined));
    this.record(error instanceof BoardError ? error.kind : "broken", error as Error, board?.frame, moment);
    this.end(board);
  }

  private countInstantStep({ time }: VirtualBoard): void {
    if (time !== this.instant.time) this.instant = { time, steps: 0 };
    if (++this.instant.steps > MOST_INSTANT_STEPS)
      throw new InputError(`Over ${MOST_INSTANT_STEPS} steps in a row have let no time pass.`);
  }

  private context(stage: Stage): PlayContext {
    return { ...stage, remembered: this.remembered, goldens: this.options.goldens };
  }

  private checkNames(steps: readonly Step[], bench: Bench, remembered: Set<string>): void {
    for (const step of steps) {
      checkNames((this.step = step), bench, remembered);
      this.checkNames(step.steps ?? [], bench, step.repeat ? remembered : new Set(remembered));
    }
  }

  /** The first failed check stands, unless the board then dies. */
  private record(outcome: Outcome, failure: Failure | undefined, frame = 0, moment?: Moment): void {
    const { result, step } = this;
    if (failure && (result.outcome === "passed" || outcome !== "failed"))
      Object.assign(result, { outcome, message: failure.message });
    if (!step) return;
    const details = failure && {
      message: failure.message,
      expected: failure.expected,
      actual: failure.actual,
    };
    const [line, text] = [step.source?.line, describeStep(step)];
    result.steps.push({
      step,
      line,
      text,
      passed: !failure,
      frame,
      picture: moment?.picture,
      moment,
      ...details,
    });
  }

  private end(board: VirtualBoard | undefined): void {
    this.isOver = true;
    if (!board) return;
    const { frame: frames, overruns, time, serial } = board;
    const counts = { instructions: [...board.instructions], estimatedCycles: [...board.estimatedCycles] };
    const totals = { frames, overruns, ...counts, virtualSeconds: time / 1000, serial };
    Object.assign(this.result, totals);
  }
}
