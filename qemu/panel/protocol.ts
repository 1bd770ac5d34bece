/** What the panel's page and its server say to each other, as JSON. Pictures go as binary messages. */

export interface DeviceInfo {
  readonly kind: string;
  readonly name: string;
  readonly pins: readonly number[];
  /** The names to press, for each of its buttons. */
  readonly buttons: Readonly<Record<string, string>>;
}

/** What the header says in each phase. */
export const PHASES = {
  building: "Building",
  unbuilt: "Build failed",
  starting: "Starting",
  running: "Running",
  slow: "In a long frame",
  stuck: "Stuck",
  paused: "Paused",
  debugging: "Stopped in the debugger",
  ended: "Ended",
  failed: "Crashed",
  off: "Off",
} as const;
export type Phase = keyof typeof PHASES;

export const ACTIONS = ["pause", "resume", "step", "restart", "record"] as const;
export type Action = (typeof ACTIONS)[number];

export interface State {
  readonly phase: Phase;
  readonly problem?: Problem;
  /** Those that would do something now. */
  readonly actions: readonly Action[];
}

export interface Status {
  readonly frame: number;
  /** In the worst frame of the last second. */
  readonly instructions: number;
  /** That frame's estimated time on the real board, for a drupe program, and the time that it has. */
  readonly milliseconds?: number;
  readonly period: number;
  readonly overruns: number;
  /** The brightness of each lamp's one or three colours, from 0 to 1. */
  readonly lamps: Readonly<Record<string, readonly number[]>>;
  readonly segments: Readonly<Record<string, readonly number[]>>;
  readonly knobs: Readonly<Record<string, number>>;
  readonly accelerations: Readonly<Record<string, readonly number[]>>;
  /** In hertz. */
  readonly buzzers: Readonly<Record<string, number>>;
  /** PNG files, as base64. */
  readonly lcds: Readonly<Record<string, string>>;
  /** Which of the pads, and whether the screen, have been used so far. */
  readonly padsRead: readonly string[];
  readonly hasDrawn: boolean;
}

export interface Problem {
  readonly title: string;
  readonly text: string;
}

export type ServerMessage =
  | {
      readonly type: "boot";
      readonly title: string;
      readonly board: string;
      readonly devices: readonly DeviceInfo[];
      readonly terminal: { readonly cols: number; readonly rows: number };
    }
  /** The page answers each with "seen", and gets no more while it is far behind. */
  | { readonly type: "status"; readonly status: Status; readonly serial: string }
  | { readonly type: "state"; readonly state: State }
  /** Left and right int16s in turn, as base64. `first` counts from power-on, as silence is not sent. */
  | { readonly type: "sound"; readonly rate: number; readonly first: number; readonly samples: string }
  | { readonly type: "notice"; readonly text: string };

export type PageMessage =
  | { readonly type: "button"; readonly name: string; readonly down: boolean }
  | { readonly type: "keys"; readonly text: string }
  | { readonly type: "turn"; readonly name: string; readonly percent: number }
  | { readonly type: "tilt"; readonly name: string; readonly g: number[] }
  | { readonly type: Action | "seen" };

/** In characters. Longer text is sent in pieces. */
export const MOST_KEYS = 4096;

/** A picture is 16-bit words for its width, its height and its first changed row, and then RGB rows. */
export const PICTURE_HEADER_BYTES = 6;
