// TypeScript's own complaints, beside drupe's.
import type ts from "typescript";
import type { Diagnostic } from "../../diagnostics/index.ts";
import { fromTypeScript } from "./typescript-program.ts";

const NO_SYSTEM = `A bare Raspberry Pi has neither Node's nor a browser's globals. The screen and the pad are in "drupe".`;
/** The globals that programs bring from elsewhere, each with what the board has in their place. */
const FOREIGN: readonly (readonly [string, string])[] = [
  ["\\w*AnimationFrame", 'Use onFrame(callback), or await nextFrame(), from "drupe".'],
  ["window|document", 'There is no page. Draw on the screen from "drupe", and read its pad once a frame.'],
  [
    "HTML(Audio|Media)Element|Audio\\w*|OscillatorNode|GainNode",
    'Use import jump from "./jump.wav" and jump.play(), or tone from "drupe".',
  ],
  [
    "HTMLImageElement|Image|ImageBitmap|createImageBitmap",
    'Use import hero from "./hero.png". Its type is Image, from "drupe".',
  ],
  [
    "HTML\\w+|\\w*Canvas\\w*|ImageData|Path2D",
    'Draw on the screen from "drupe", which has fillRect, drawImage and drawText.',
  ],
  [
    "\\w*Event(Listener)?|navigator|Gamepad",
    'Use the pad from "drupe": pad.held("Left"), pad.pressed("A"), or await pad.nextPress().',
  ],
  ["fetch|XMLHttpRequest|URL", 'There is no network. Build the data in: import level from "./level.json".'],
  ["sessionStorage|indexedDB", "Use localStorage, which is kept on the SD card."],
  ["alert|prompt|confirm", 'Use screen.drawText and await pad.nextPress(), or the terminal, from "drupe".'],
  ["crypto", 'Use Math.random(), or hardwareRandom() from "drupe".'],
  ["setImmediate|requestIdleCallback", "Use queueMicrotask or setTimeout."],
  ["process", 'Use console.log to print, performance.now() for the time, and halt() from "drupe" to stop.'],
  ["Buffer", "Use a Uint8Array, with TextEncoder and TextDecoder for text."],
  ["require|module|exports", "Use import and export."],
  ["global|self", "Use globalThis."],
  ["atob|btoa", NO_SYSTEM],
];

/** Hints, by TypeScript's message. Its own suggest type packages or a change of `lib`, which are no help here. */
const HINTS: readonly (readonly [RegExp, string])[] = [
  ...FOREIGN.map(([names, hint]) => [new RegExp(`^Cannot find name '(${names})'`), hint] as const),
  [/^Cannot find name .* Do you need to /, NO_SYSTEM],
  [
    /does not exist in type '\{ (minimumIntegerDigits|numeric)\?|type '"en-US"/,
    "The board has only en-US, and only the options that docs/library.md lists.",
  ],
  [/ Do you need to change your target library/, "The library goes as far as ES2023."],
  [
    /^Property '\w+' does not exist on type '\w*(Iterator|Generator)</,
    "Spread it into an array first: [...values].",
  ],
  [
    /^Property '\w+' does not exist on type 'Console'/,
    "Use console.log, and performance.now() to time code.",
  ],
  [/^Property 'captureStackTrace'/, "Leave it out: a panic prints the stack by itself."],
  [/'with' statement/, "Name the object each time, or take its properties with const { a, b } = object."],
];

function explain(error: ts.Diagnostic): Diagnostic {
  const diagnostic = fromTypeScript(error);
  const hint = HINTS.find(([pattern]) => pattern.test(diagnostic.message))?.[1];
  return hint
    ? { ...diagnostic, message: diagnostic.message.replace(/ Do you need to [^]*/, ""), hint }
    : diagnostic;
}

/** All the faults. Where both have something to say of one place, drupe's refusal says it better. */
export function explainTypeErrors(
  errors: readonly ts.Diagnostic[],
  refusals: readonly Diagnostic[],
): Diagnostic[] {
  const keyOf = ({ place }: Diagnostic): string => `${place?.file}:${place?.line}:${place?.column}`;
  const refused = new Set(refusals.map(keyOf));
  // An error with no position says that refused syntax needs a type which the library lacks.
  const placed = errors.filter(({ file }) => file || refusals.length === 0);
  return [...refusals, ...placed.map(explain).filter((error) => !refused.has(keyOf(error)))];
}

/** "Cannot find module". If its code is missing too, drupe says so. If not, what it exports is taken as `any`. */
export const isAboutMissingTypes = ({ code }: ts.Diagnostic): boolean => code === 2307 || code === 2882;
