/**
 * Plays scenarios. A run repeats exactly, so scenarios that begin alike can share a board for as long as they
 * agree. Where they part, one stays, and the others go on with a new board that is brought to the same place.
 */
import { VirtualBoard, type BoardOptions } from "../board.ts";
import type { FailureKind } from "../errors.ts";
import type { Picture } from "../screen/picture.ts";
import type { Recording } from "../sound/recording.ts";
import type { Failure } from "./checks.ts";
import type { Goldens } from "./goldens.ts";
import type { Moment } from "./moment.ts";
import { playStep, seededRandom } from "./play.ts";
import { Playthrough } from "./playthrough.ts";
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
  /** @internal That picture, with the terminal and the lamps. */
  readonly moment?: Moment;
}

/** How a scenario went. */
export interface ScenarioResult {
  outcome: Outcome;
  message?: string;
  /** The checks that were made, and the step that went wrong, if one did. */
  readonly steps: StepResult[];
  readonly remembered: Map<string, Picture>;
  /** @internal With the `pictures` option: each that was remembered, in order, with its name. */
  readonly moments: [string, Moment][];
  /** By the names that `save sound` gave them. */
  readonly sounds: Map<string, Recording>;
  /** While updating: the steps whose `hash` has changed. */
  readonly hashes: Map<Step, string>;
  frames: number;
  overruns: number;
  instructions: readonly number[];
  estimatedCycles: readonly number[];
  virtualSeconds: number;
  /** Of the screen at the end. */
  lastHash?: string;
  serial: string;
}

/** Playthroughs that have come to the same place, and the moves that lead there from power-on. */
interface Party {
  readonly members: readonly Playthrough[];
  readonly moves: readonly Step[];
}

/** Plays a scenario from power-on. It throws only if QEMU is missing, or the image or wiring is unusable. */
export async function runScenario(
  scenario: Scenario,
  image: Uint8Array,
  options: RunOptions = {},
): Promise<ScenarioResult> {
  const [result] = await runScenarios([{ scenario, goldens: options.goldens }], image, options);
  return result!;
}

/**
 * Gives what `runScenario` would for each, on fewer boards. No board is started once `isOutOfTime` says so,
 * and the scenarios that needed one have no result.
 */
export async function runScenarios(
  scenarios: readonly { readonly scenario: Scenario; readonly goldens?: Goldens }[],
  image: Uint8Array,
  options: Omit<RunOptions, "goldens">,
  isOutOfTime = (): boolean => false,
): Promise<(ScenarioResult | undefined)[]> {
  const all = scenarios.map(({ scenario, goldens }) => new Playthrough(scenario, { ...options, goldens }));
  const unbroken = all.filter(({ isOver }) => !isOver);
  const alike = groupBy(unbroken, ({ settings }) => JSON.stringify(settings));
  const parties = alike.map((members): Party => ({ members, moves: [] }));
  while (parties.length > 0 && !isOutOfTime())
    parties.push(...(await play(parties.shift()!, image, options)));
  return all.map(({ isOver, result }) => (isOver ? result : undefined));
}

/** Uses one board, and returns the parties that have left it. */
async function play(party: Party, image: Uint8Array, options: BoardOptions): Promise<Party[]> {
  let { members } = party;
  const [{ settings }] = members;
  const moves = [...party.moves];
  const parted: Party[] = [];
  let board: VirtualBoard | undefined;
  try {
    board = await VirtualBoard.start(image, { ...options, ...settings });
    const stage = { board, random: seededRandom(settings.seed) };
    for (const move of moves) await playStep(move, { ...stage, remembered: new Map() });
    for (;;) {
      for (const member of members) await member.goToNextMove(stage);
      const moving = members.filter(({ isOver }) => !isOver);
      const [staying, ...leaving] = groupBy(moving, (member) => member.moveKey());
      if (!staying) break;
      parted.push(...leaving.map((others) => ({ members: others, moves: [...moves] })));
      members = staying;
      if (members.length > 1) moves.push(members[0].step!);
      const failure = await members[0].play(stage);
      for (const member of members) await member.passStep(board, failure);
    }
  } catch (error) {
    for (const member of members) await member.stop(board, error);
  } finally {
    await board?.close();
  }
  return parted;
}

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] {
  const groups = new Map<unknown, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}
