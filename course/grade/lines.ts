// Marks one image on each line of a rubric. Every line starts from power-on, so one fault costs only its own lines.

import type { BoardName } from "../../qemu/boards.ts";
import { isOnTerminal, type Moment } from "../../qemu/scenario/moment.ts";
import { runScenarios, type ScenarioResult } from "../../qemu/scenario/run.ts";
import type { Scenario } from "../../qemu/scenario/schema.ts";
import { spread } from "../looks/grid.ts";
import { judgeLook, type Judgement, type Moments, type Take } from "../looks/index.ts";
import { View } from "../looks/view.ts";
import { patience } from "../patience.ts";
import { sumOf, type Frame, type LineResult } from "./results.ts";
import type { Line, Rubric } from "./rubric.ts";

export interface Candidate {
  readonly image: Uint8Array;
  readonly elf?: Uint8Array;
  readonly board: BoardName;
  /** If not, it may come from another toolchain, whose fonts cannot be read. */
  readonly isRebuilt: boolean;
  readonly replaced: readonly string[];
}

/** The share of a submission's time that one line may take, so that a hang leaves time for the others. */
const LINE_SHARE = 1 / 5;
const MOST_FRAMES = 6;
const LONGEST_NOTE = 4000;

/** With the points that it costs if it has a finding. */
type Weighed = Judgement & { readonly points: number };

const hasDied = ({ outcome }: ScenarioResult): boolean => !["passed", "failed", "broken"].includes(outcome);
const scenariosOf = ({ runs }: Line): Scenario[] =>
  runs.flatMap(({ scenario, control }) => (control ? [scenario, control] : [scenario]));

export class LineMarker {
  /** PNG files, by their paths from the student's page. */
  readonly pictures = new Map<string, Uint8Array>();
  /** The first panic or hang. */
  mishap?: { readonly kind: "panic" | "hang"; readonly message: string };
  hasRun = false;
  /** Whether a line failed only because text may be in a font that cannot be read. */
  mayHaveText = false;

  private view!: View;
  private readonly results = new Map<Scenario, ScenarioResult | undefined>();

  constructor(
    private readonly rubric: Rubric,
    private readonly candidate: Candidate,
  ) {}

  async markAll(): Promise<LineResult[]> {
    const { lines, setting } = this.rubric;
    await this.play(lines.filter((line) => !this.lacksFile(line)));
    const played = [...this.results.values()].filter((result) => result !== undefined);
    const lastMoments = played.flatMap(({ moments, steps }) => [moments.at(-1)?.[1], steps.at(-1)?.moment]);
    this.view = new View(
      setting,
      lastMoments.flatMap((moment) => moment?.picture ?? []),
    );
    // An image that dies before its first frame would do so on any line.
    const stillborn = played.find((result) => hasDied(result) && result.frames === 0);
    return lines.map((line) => {
      const { points, note, frames } = this.mark(line, stillborn);
      return { points: line.byHand ? null : points, note: note?.slice(0, LONGEST_NOTE), frames };
    });
  }

  private lacksFile({ needs }: Line): boolean {
    return needs !== undefined && !this.candidate.replaced.includes(needs);
  }

  private async play(lines: readonly Line[]): Promise<void> {
    const { wiring, fonts, seconds } = this.rubric;
    const { image, elf, board } = this.candidate;
    const timeLimitMs = 1000 * Math.ceil(seconds * LINE_SHARE * patience());
    const start = performance.now();
    const isOutOfTime = (): boolean => performance.now() - start > 1000 * seconds * patience();
    const options = { board, elf, wiring, fonts, pictures: true, skipFrames: true, timeLimitMs };
    const all = lines.flatMap((line) =>
      scenariosOf(line).map((scenario) => ({ scenario, goldens: line.goldens })),
    );
    const results = await runScenarios(all, image, options, isOutOfTime);
    all.forEach(({ scenario }, index) => this.results.set(scenario, results[index]));
  }

  private mark(line: Line, stillborn?: ScenarioResult): LineResult {
    const { rubric, candidate } = this;
    if (line.runs.length === 0) return { points: null, frames: [] };
    const results = scenariosOf(line).map((scenario) => this.results.get(scenario) ?? stillborn);
    if (!stillborn && this.lacksFile(line)) {
      const why = candidate.isRebuilt ? "imports none like it" : "was not rebuilt";
      const note = `This line needs the rubric's ${line.needs}, and the game ${why}.`;
      return { points: null, note, frames: [] };
    }
    if (!results.every((result) => result !== undefined)) {
      this.mishap ??= { kind: "hang", message: `The scenarios took over ${rubric.seconds} s.` };
      return { points: null, note: "This line was not run: the submission's time was used up.", frames: [] };
    }

    this.hasRun ||= !line.byHand;
    const failed = results.find(({ outcome }) => outcome !== "passed");
    if (failed?.outcome === "broken")
      throw new Error(`The rubric's line "${line.name}" is broken: ${failed.message}`);
    const judgements = failed ? [{ ...this.failureOf(failed, line), points: line.points }] : this.judge(line);
    const faults = judgements.filter(({ finding }) => finding);
    const lost = Math.min(line.points, sumOf(faults.filter(({ finding }) => !finding!.doubt)));
    const isOpen = lost < line.points && faults.some(({ finding }) => finding!.doubt);
    if (isOpen && faults.some(({ finding }) => finding!.doubt === "font")) this.mayHaveText = true;

    let shown = (faults.length > 0 ? faults : judgements).flatMap((each) => each.shown);
    // A person needs to see the whole play.
    if (!failed && (line.byHand || isOpen))
      shown = [...shown.slice(0, 2), ...spread(results[0].moments, MOST_FRAMES)];
    return {
      points: isOpen ? null : sumOf([line, { points: -lost }]),
      note: [...new Set(faults.map(({ finding }) => finding!.message))].join("\n") || undefined,
      frames: this.framesOf(shown.length > 0 ? shown : checkedMoments(results[0])),
    };
  }

  private judge(line: Line): Weighed[] {
    const momentsOf = (scenario: Scenario): Moments => {
      const moments = new Map<string, Moment[]>();
      for (const [name, moment] of this.results.get(scenario)!.moments) {
        if (!line.hasSeries || !moments.get(name)?.push(moment)) moments.set(name, [moment]);
      }
      return moments;
    };
    const takes = line.runs.map(({ scenario, control }): Take => ({
      moments: momentsOf(scenario),
      control: control && momentsOf(control),
    }));
    const judgements: Weighed[] = [];
    for (const look of line.given) {
      const { finding, shown } = judgeLook(look, takes, this.view);
      judgements.push({ shown, points: 0 });
      if (!finding) continue;
      const message = `This play cannot settle it. ${finding.message}`;
      return [{ finding: { message, doubt: finding.doubt ?? true }, shown, points: line.points }];
    }
    for (const look of line.looks)
      judgements.push({ ...judgeLook(look, takes, this.view), points: look.points ?? line.points });
    return judgements;
  }

  private failureOf(result: ScenarioResult, { runs }: Line): Judgement {
    const { steps, outcome, message = "", frames } = result;
    // Many bare-metal programs end in an empty loop, which cannot be told from a hang.
    const awaitsBlank = runs[0].scenario.steps.some((step) => (step.expect ?? step.until)?.blank);
    if (outcome === "hang" && awaitsBlank && frames > 0 && steps.at(-1)?.picture?.isBlank()) {
      const finding = {
        message: `The screen is blank, and the program may mean to have ended. ${message}`,
        doubt: true,
      } as const;
      return { finding, shown: checkedMoments(result) };
    }
    if (hasDied(result))
      this.mishap ??= {
        kind: outcome === "hang" ? "hang" : "panic",
        message: message.slice(0, LONGEST_NOTE),
      };
    const failed = steps.find(({ passed }) => !passed);
    const checks = failed?.step.expect ?? failed?.step.until ?? failed?.step.always;
    const text = [failed?.text, message].filter(Boolean).join("\n");
    const readsText = outcome === "failed" && checks?.text !== undefined;
    return {
      finding: readsText ? this.view.textFault(text) : { message: text },
      shown: checkedMoments(result),
    };
  }

  private framesOf(shown: Judgement["shown"]): Frame[] {
    const frames = new Map<string, Frame>();
    for (const [caption, moment] of shown) {
      if (frames.size === MOST_FRAMES) break;
      const frame = this.frameOf(caption, moment);
      const key = JSON.stringify([frame.file, frame.text]);
      if (!frames.has(key)) frames.set(key, frame);
    }
    return [...frames.values()];
  }

  private frameOf(caption: string, moment: Moment): Frame {
    if (this.view.isTerminal || isOnTerminal(moment))
      return { caption, text: moment.terminal.join("\n").trimEnd() };
    const file = `frames/${moment.picture.hash()}.png`;
    if (!this.pictures.has(file)) this.pictures.set(file, moment.picture.quickPng());
    return { caption, file };
  }
}

/** What the last checks among the steps saw. */
function checkedMoments({ steps }: ScenarioResult): Judgement["shown"] {
  return steps.slice(-MOST_FRAMES).flatMap(({ text, moment }) => (moment ? [[text, moment] as const] : []));
}
