import { add, type Figure, type Limb, moved, type Point, spike, through, tip } from "./limbs.ts";
import { BONE, EMBER, SHELL, STRIPES } from "./pictures.ts";

interface Stance {
  readonly height: number;
  /** How far through a step it is, in radians, and how long a step is. */
  readonly phase?: number;
  readonly stride?: number;
  /** How far it rears up, in radians. */
  readonly rear?: number;
  /** From 0 to 1, as it dies. */
  readonly curl?: number;
}

const SIDES = [-1, 1];

function leg(
  side: number,
  pair: number,
  { height, phase = 0, stride = 0, rear = 0, curl = 0 }: Stance,
): Limb[] {
  // Legs step in two alternating sets of four.
  const step = phase + Math.PI * (pair + (side + 1) / 2);
  const spread = (pair - 1.6) * 0.36;
  const raised = pair === 0 ? Math.max(rear, 0) : 0;
  const hip: Point = [0.08 * side, height, spread * 0.15];
  const knee: Point = [(0.42 - 0.1 * curl) * side, height + 0.33 + raised * 0.4 - 0.1 * curl, spread * 0.55];
  const foot: Point = [
    (0.66 - 0.55 * curl - 0.4 * raised) * side,
    Math.max(0, Math.cos(step)) * stride + raised * 0.9 + curl * 0.7,
    spread * (1 - 0.7 * curl) - Math.sin(step) * stride,
  ];
  return [
    spike(hip, add(knee, [0.03 * side, 0.03, 0]), 0.055, SHELL, 3, 0.8),
    spike(knee, foot, 0.05, STRIPES, 3, 0.12),
  ];
}

function pose(stance: Stance): Limb[] {
  const body: Limb[] = [
    {
      from: [0, 0.02, 0.05],
      to: [0, 0.38, 0.68],
      rings: [
        [0.2, 0.22],
        [0.5, 0.3],
        [0.82, 0.21],
      ],
      sides: 7,
      patch: STRIPES,
    },
    {
      from: [0, 0, 0.18],
      to: [0, 0.02, -0.36],
      rings: [
        [0.3, 0.17],
        [0.8, 0.14],
      ],
      sides: 6,
      patch: SHELL,
      wide: 1.25,
    },
    ...SIDES.flatMap((side) => [
      spike([0.055 * side, 0, -0.35], [0.065 * side, 0.125, -0.31], 0.05, EMBER, 4, 0.5),
      spike([0.14 * side, 0.06, -0.28], [0.15 * side, 0.15, -0.24], 0.032, EMBER, 4, 0.5),
      spike([0.1 * side, -0.02, -0.29], [0.04 * side, -0.24, -0.42], 0.04, BONE),
    ]),
  ];
  return [
    ...moved(body, (point) => add(tip(point, stance.rear ?? 0), [0, stance.height, 0])),
    ...SIDES.flatMap((side) => [3, 2, 1, 0].flatMap((pair) => leg(side, pair, stance))),
  ];
}

export const spider: Figure = {
  idle: { frames: 8, loops: true, at: (t) => pose({ height: 0.42 + 0.03 * Math.sin(2 * Math.PI * t) }) },
  walk: { frames: 4, loops: true, at: (t) => pose({ height: 0.45, phase: 2 * Math.PI * t, stride: 0.15 }) },
  attack: {
    frames: 9,
    loops: false,
    at: (t) =>
      pose({ height: through(t, 0.45, 0.6, 0.72, 0.6, 0.45), rear: through(t, 0, 0.6, 0.8, -0.1, 0) }),
  },
  die: { frames: 8, loops: false, at: (t) => pose({ height: through(t, 0.45, 0.6, 0.2, 0.1), curl: t }) },
};
