// Marks one image on each line of a rubric. Every line starts from power-on, so one fault costs only its own lines.

import { InputError } from "../../qemu/errors.ts";
import { runScenarios, type ScenarioResult } from "../../qemu/scenario/run.ts";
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

type Playable = Line & Required<Pick<Line, "scenario">>;

interface Fault extends Finding {
  /** The names of the remembered pictures that show it. */
  readonly pictures?: readonly string[];
}

const hasDied = ({ outcome }: ScenarioResult): boolean => !["passed", "failed", "broken"].includes(outcome);

export class LineMarker {
  /** PNG files, by their paths from the student's page. */
  readonly pictures = new Map<string, Uint8Array>();
  /** The first panic or hang. */
  mishap?: { readonly kind: "panic" | "hang"; readonly message: string };
  hasRun = false;
  /** Whether a line failed only because text may be in a font that cannot be read. */
  mayHaveText = false;

  private readonly looker: Looker;
  private readonly files = new Map<Picture, string>();

  constructor(
    private readonly rubric: Rubric,
    private readonly candidate: Candidate,
  ) {
    this.looker = new Looker(rubric.grid);
  }

  async markAll(): Promise<LineResult[]> {
    const { lines } = this.rubric;
    const playable = lines.filter((line): line is Playable => !!line.scenario && !this.lacksFile(line));
    const runs = await this.play(playable);
    // An image that dies before its first frame would do so on any line.
    const stillborn = runs.find((run) => run && hasDied(run) && run.frames === 0);
    return lines.map((line) => {
      const { points, note, frames } = this.judge(
        line,
        runs[playable.indexOf(line as Playable)] ?? stillborn,
      );
      return { points: line.byHand ? null : points, note: note?.slice(0, LONGEST_NOTE), frames };
    });
  }

  private lacksFile({ needs }: Line): boolean {
    return needs !== undefined && !this.candidate.replaced.includes(needs);
  }

  private async play(lines: readonly Playable[]): Promise<(ScenarioResult | undefined)[]> {
    const { board, wiring, seconds } = this.rubric;
    const timeLimitMs = 1000 * Math.ceil(seconds * LINE_SHARE * patience());
    const start = performance.now();
    const isOutOfTime = (): boolean => performance.now() - start > 1000 * seconds * patience();
    const options = { board, wiring, pictures: true, timeLimitMs };
    return runScenarios(lines, this.candidate.image, options, isOutOfTime).catch((error: unknown) => {
      throw error instanceof InputError
        ? new ArchiveError(`kernel.img cannot be run: ${error.message}`)
        : error;
    });
  }

  private judge(line: Line, run: ScenarioResult | undefined): LineResult {
    const { rubric, candidate } = this;
    if (!line.scenario) return { points: null, frames: [] };
    if (!run && this.lacksFile(line)) {
      const why = candidate.isRebuilt ? `imports no ${line.needs}` : "was not rebuilt";
      const note = `This line needs the rubric's ${line.needs}, and the game ${why}.`;
      return { points: null, note, frames: [] };
    }
    if (!run) {
      this.mishap ??= { kind: "hang", message: `The scenarios took over ${rubric.seconds} s.` };
      return { points: null, note: "This line was not run: the submission's time was used up.", frames: [] };
    }

    this.hasRun ||= !line.byHand;
    if (run.outcome === "broken")
      throw new Error(`The rubric's line "${line.name}" is broken: ${run.message}`);

    const finding = run.outcome === "passed" ? this.firstFinding(line, run) : this.failureOf(run);
    const frames = shownOf(line, run, finding).map(([caption, picture]) => ({
      caption,
      file: this.fileOf(picture),
    }));
    if (!finding) return { points: line.points, frames };
    if (finding.isDoubt && !candidate.isRebuilt) this.mayHaveText = true;
    if (hasDied(run)) {
      this.mishap ??= {
        kind: run.outcome === "hang" ? "hang" : "panic",
        message: run.message!.slice(0, LONGEST_NOTE),
      };
    }
    return { points: finding.isDoubt ? null : 0, note: finding.message, frames };
  }

  private failureOf({ steps, outcome, message }: ScenarioResult): Fault {
    const failed = steps.find(({ passed }) => !passed);
    const checks = failed?.step.expect ?? failed?.step.until ?? failed?.step.always;
    const isDoubt = outcome === "failed" && !this.candidate.isRebuilt && checks?.text !== undefined;
    return { message: [failed?.text, message].filter(Boolean).join("\n"), isDoubt };
  }

  private firstFinding({ looks }: Line, { remembered }: ScenarioResult): Fault | undefined {
    for (const look of looks) {
      const finding = this.looker.look(look, remembered);
      const readsText = (look.heading ?? look.number) !== undefined;
      if (finding)
        return {
          ...finding,
          pictures: picturesOf(look),
          isDoubt: finding.isDoubt || (readsText && !this.candidate.isRebuilt),
        };
    }
    return undefined;
  }

  private fileOf(picture: Picture): string {
    const file = this.files.get(picture) ?? `frames/${picture.hash()}.png`;
    this.files.set(picture, file);
    if (!this.pictures.has(file)) this.pictures.set(file, picture.png());
    return file;
  }
}

/** Pictures and their captions: those that the looks compared or that a person needs, or else the last checks'. */
function shownOf(line: Line, run: ScenarioResult, fault?: Fault): [string, Picture][] {
  const { steps, remembered, outcome } = run;
  const names = new Set(
    line.byHand ? remembered.keys() : (fault?.pictures ?? line.looks.flatMap(picturesOf)),
  );
  if (outcome === "passed" && names.size > 0)
    return [...names].slice(-MOST_FRAMES).map((name) => [name, remembered.get(name)!]);
  const changes = steps.filter(({ picture }, index) => picture && picture !== steps[index + 1]?.picture);
  return changes.slice(-MOST_FRAMES).map(({ text, picture }) => [text, picture!]);
}
