/** The small notations of a scenario. Each reader throws an InputError that shows what it takes. */
import { COLOUR_NAMES, type ColourName } from "../devices/lamp.ts";
import { InputError } from "../errors.ts";
import { findName, unknownName } from "../names.ts";

export type Duration = { readonly frames: number } | { readonly milliseconds: number };

export type LampState =
  | { readonly on: boolean }
  | { readonly colour: ColourName }
  | { readonly quantity: "duty" | "hertz"; readonly least: number; readonly most: number };

const NUMBER = String.raw`(\d+(?:\.\d+)?|\.\d+)`;
const UNITS = [
  { names: /^(ms|milliseconds?)$/, milliseconds: 1 },
  { names: /^(s|secs?|seconds?)$/, milliseconds: 1000 },
  { names: /^(mins?|minutes?)$/, milliseconds: 60_000 },
];
export const MOST_REPEATS = 100_000;
const DUTY_TOLERANCE = 0.05;
const RATE_TOLERANCE = 0.1;

function matchWhole(pattern: string, text: string): string[] | undefined {
  return new RegExp(`^${pattern}$`).exec(text.trim().toLowerCase())?.slice(1);
}

export function readDuration(text: string): Duration {
  const [amount, unit] = matchWhole(String.raw`${NUMBER}\s*([a-z]+)`, text) ?? [];
  if (/^frames?$/.test(unit) && Number.isInteger(+amount)) return { frames: +amount };
  const known = UNITS.find(({ names }) => names.test(unit));
  if (known) return { milliseconds: +amount * known.milliseconds };
  throw new InputError(`"${text}" is not a length of time. Write 30 frames, 250 ms, 2.5 s or 2 min.`);
}

/** "Down*2 Right+B" gives Down twice, and then the chord. */
export function readPresses(texts: string | readonly string[]): { chord: string; times: number }[] {
  const words = [texts].flat().flatMap((text) =>
    text
      .split(/([+*])/)
      .map((part) => part.trim())
      .join("")
      .split(/[\s,]+/),
  );
  const presses = words.filter(Boolean).map((word) => {
    const [, chord, times = "1"] = /^([^*]+)(?:\*(\d+))?$/.exec(word) ?? [];
    if (chord && +times <= MOST_REPEATS) return { chord, times: +times };
    throw new InputError(
      `"${word}" is not a press. Write A, Right+B for both at once, or Right*5 to repeat.`,
    );
  });
  if (presses.length === 0) throw new InputError("No button is named.");
  return presses;
}

export function readButtons(texts: string | readonly string[]): string[] {
  return readPresses(texts).flatMap(({ chord }) => chord.split("+"));
}

/** "75%" or "0.75". */
export function readPosition(text: string): number {
  const [amount, percent] = matchWhole(String.raw`${NUMBER}\s*(%?)`, text) ?? [];
  const position = +amount / (percent ? 100 : 1);
  if (position <= 1) return position;
  throw new InputError(`"${text}" is not a position. Write 0% to 100%.`);
}

/** Pixels, or a share of `whole`. */
export function readLength(text: string, whole: number): number {
  const [amount, percent] = matchWhole(String.raw`${NUMBER}\s*(%?)`, text) ?? [];
  if (amount) return Math.floor(percent ? (+amount * whole) / 100 : +amount);
  throw new InputError(`"${text}" is not a length. Write pixels, or a share of the screen such as 25%.`);
}

export function readColour(text: string): number {
  const [digits] = matchWhole(String.raw`(?:#|0x)?([\da-f]{6})`, text) ?? [];
  if (digits) return parseInt(digits, 16);
  throw new InputError(`"${text}" is not a colour. Write "#rrggbb", with the quotes.`);
}

export function readLampState(text: string): LampState {
  const [least, most, unit] =
    matchWhole(String.raw`${NUMBER}(?:\s*(?:%|hz)?\s*\.\.\s*${NUMBER})?\s*(%|hz)`, text) ?? [];
  if (unit === "%") {
    // Fully on and fully off are exact.
    const slack = most || +least % 100 === 0 ? 0 : DUTY_TOLERANCE;
    return { quantity: "duty", least: +least / 100 - slack, most: +(most ?? least) / 100 + slack };
  }
  if (unit) {
    const slack = most ? 0 : +least * RATE_TOLERANCE;
    return { quantity: "hertz", least: +least - slack, most: +(most ?? least) + slack };
  }
  const word = findName(text, ["on", "off"]);
  if (word) return { on: word === "on" };
  const colour = COLOUR_NAMES.find((name) => findName(text, [name]));
  if (colour) return { colour };
  throw new InputError(unknownName(text, "lamp state", ["on", ...COLOUR_NAMES, "50%", "20%..60%", "4 Hz"]));
}
