// Marks one image on each line of a rubric. Every line starts from power-on, so one fault costs only its own lines.

import { InputError } from "../../qemu/errors.ts";
import { runScenario, type ScenarioResult } from "../../qemu/scenario/run.ts";
import type { Picture } from "../../qemu/screen/picture.ts";
import { ArchiveError } from "../archive.ts";
import { Looker, picturesOf, type Finding } from "../looks/index.ts";
import { patience } from "../patience.ts";
import type { LineResult } from "./results.ts";
import type { Line, Rubric } from "./rubric.ts";

export interface Candidate {
  readonly image: Uint8Array;
  /** If not, it may come from another toolchain, whose fonts cannot be read. */
  readonly isRebuilt: boolean;
  readonly replaced: readonly string[];
}

/** The share of a submission's time that one line may take, so that a hang leaves time for the others. */
const LINE_SHARE = 1 / 5;
const MOST_FRAMES = 6;
const LONGEST_NOTE = 4000;

export class LineMarker {
  /** PNG files, by their paths from the student's page. */
  readonly pictures = new Map<string, Uint8Array>();
  /** The first panic or hang. */
  mishap?: { readonly kind: "panic" | "hang"; readonly message: string };
  hasRun = false;
  /** Whether a line failed only because text may be in a font that cannot be read. */
  mayHaveText = false;

  private readonly looker: Looker;
  private secondsUsed = 0;
  /** An image that dies before its first frame does so on every line. */
  private stillborn?: LineResult;

  constructor(
    private readonly rubric: Rubric,
    private readonly candidate: Candidate,
  ) {
    this.looker = new Looker(rubric.grid);
  }

  async mark(line: Line): Promise<LineResult> {
    const start = performance.now();
    const result = await this.judge(line);
    this.secondsUsed += (performance.now() - start) / 1000 / patience();
    return {
      ...result,
      points: line.byHand ? null : result.points,
      note: result.note?.slice(0, LONGEST_NOTE),
    };
  }

  private async judge(line: Line): Promise<LineResult> {
    const { rubric, candidate } = this;
    if (!line.scenario) return { points: null, frames: [] };
    if (this.stillborn) return this.stillborn;
    if (line.needs !== undefined && !candidate.replaced.includes(line.needs)) {
      const why = candidate.isRebuilt ? `imports no ${line.needs}` : "was not rebuilt";
      return {
        points: null,
        note: `This line needs the rubric's ${line.needs}, and the game ${why}.`,
        frames: [],
      };
    }
    if (this.secondsUsed >= rubric.seconds) {
      this.mishap ??= { kind: "hang", message: `The scenarios took over ${rubric.seconds} s.` };
      return { points: null, note: "This line was not run: the submission's time was used up.", frames: [] };
    }

    this.hasRun ||= !line.byHand;
    const { board, wiring } = rubric;
    const timeLimitMs = 1000 * Math.ceil(rubric.seconds * LINE_SHARE * patience());
    const options = { board, wiring, goldens: line.goldens, pictures: true, timeLimitMs };
    const run = await runScenario(line.scenario, candidate.image, options).catch((error: unknown) => {
      throw error instanceof InputError
        ? new ArchiveError(`kernel.img cannot be run: ${error.message}`)
        : error;
    });
    if (run.outcome === "broken")
      throw new Error(`The rubric's line "${line.name}" is broken: ${run.message}`);

    const frames = this.framesOf(line, run);
    const finding = run.outcome === "passed" ? this.firstFinding(line, run) : this.failureOf(run);
    if (!finding) return { points: line.points, frames };
    if (finding.isDoubt && !candidate.isRebuilt) this.mayHaveText = true;
    const result = { points: finding.isDoubt ? null : 0, note: finding.message, frames };
    if (run.outcome !== "passed" && run.outcome !== "failed") {
      this.mishap ??= {
        kind: run.outcome === "hang" ? "hang" : "panic",
        message: run.message!.slice(0, LONGEST_NOTE),
      };
      if (run.frames === 0) this.stillborn = result;
    }
    return result;
  }

  private failureOf({ steps, outcome, message }: ScenarioResult): Finding {
    const failed = steps.find(({ passed }) => !passed);
    const checks = failed?.step.expect ?? failed?.step.until ?? failed?.step.always;
    const isDoubt = outcome === "failed" && !this.candidate.isRebuilt && checks?.text !== undefined;
    return { message: [failed?.text, message].filter(Boolean).join("\n"), isDoubt };
  }

  private firstFinding({ looks }: Line, { remembered }: ScenarioResult): Finding | undefined {
    for (const look of looks) {
      const finding = this.looker.look(look, remembered);
      const readsText = (look.heading ?? look.number) !== undefined;
      if (finding)
        return { ...finding, isDoubt: finding.isDoubt || (readsText && !this.candidate.isRebuilt) };
    }
    return undefined;
  }

  /** What the looks compared, or else the last few checks. */
  private framesOf({ looks }: Line, { steps, remembered, outcome }: ScenarioResult): LineResult["frames"] {
    const shown: [string, Picture | undefined][] =
      outcome === "passed" && looks.length > 0
        ? [...new Set(looks.flatMap(picturesOf))].map((name) => [name, remembered.get(name)])
        : steps.map(({ text, picture }) => [text, picture]);
    const changes = shown.filter(([, picture], index) => picture !== shown[index + 1]?.[1]);
    return changes.slice(-MOST_FRAMES).flatMap(([caption, picture]) => {
      if (!picture) return [];
      const file = `frames/${picture.hash()}.png`;
      if (!this.pictures.has(file)) this.pictures.set(file, picture.png());
      return [{ caption, file }];
    });
  }
}
