import { add, type Figure, type Limb, moved, type Point, spike, through, tip } from "./limbs.ts";
import { BONE, DARK, EMBER, HIDE, LEATHER } from "./pictures.ts";

/** Angles, in radians, but for `sink`. */
interface Stance {
  readonly lean: number;
  readonly arms: number;
  readonly jaw: number;
  readonly stride?: number;
  readonly sink?: number;
  readonly fall?: number;
}

const HIP_HEIGHT = 0.56;
const SIDES = [-1, 1];

function head(jaw: number): Limb[] {
  const chin = tip([0, -0.08, -0.27], -jaw);
  return [
    {
      from: [0, 0.07, 0.14],
      to: [0, 0, -0.25],
      rings: [
        [0.25, 0.16],
        [0.7, 0.15],
      ],
      sides: 6,
      patch: HIDE,
      wide: 1.2,
    },
    { ...spike([0, -0.08, 0.05], chin, 0.07, HIDE, 4, 0.65), wide: 2.3 },
    { ...spike([0, -0.03, 0], tip([0, -0.05, -0.22], -jaw / 2), 0.07, DARK, 4, 0.6), wide: 1.8 },
    ...SIDES.flatMap((side) => [
      spike([0.035 * side, 0.055, -0.215], [0.15 * side, 0.125, -0.15], 0.034, EMBER, 4, 0.5),
      spike([0.1 * side, 0.11, 0], [0.36 * side, 0.23, -0.02], 0.065, BONE, 3, 0.4),
      spike([0.3 * side, 0.16, -0.02], [0.3 * side, 0.43, -0.1], 0.04, BONE),
      spike(add(chin, [0.09 * side, -0.02, 0.07]), add(chin, [0.13 * side, 0.15, 0]), 0.028, BONE),
    ]),
  ];
}

function arm(side: number, swing: number): Limb[] {
  const shoulder: Point = [0.33 * side, 0.62, 0];
  const elbow = add(shoulder, tip([0.16 * side, -0.46, 0], swing));
  const forearm = (along: number): Point =>
    add(elbow, tip([-0.06 * side * along, -0.48 * along, 0], swing + 0.7));
  return [
    {
      from: shoulder,
      to: elbow,
      rings: [
        [0.25, 0.16],
        [0.9, 0.085],
      ],
      sides: 4,
      patch: HIDE,
    },
    { from: forearm(-0.55), to: forearm(1), rings: [[0.8, 0.15]], sides: 4, patch: HIDE },
    spike(add(shoulder, [0, -0.06, 0]), add(shoulder, [0.22 * side, 0.17, 0.04]), 0.06, BONE),
  ];
}

function leg(side: number, swing: number): Limb[] {
  const hip: Point = [0.16 * side, HIP_HEIGHT + 0.08, 0];
  const ankle = add(hip, tip([0.06 * side, -0.63, 0], swing));
  return [
    {
      from: hip,
      to: ankle,
      rings: [
        [0.3, 0.135],
        [0.85, 0.08],
      ],
      sides: 4,
      patch: HIDE,
    },
    spike(add(ankle, [0, 0.05, 0.1]), add(ankle, [0.03 * side, 0, -0.24]), 0.095, LEATHER, 4, 0.45),
  ];
}

function pose({ lean, arms, jaw, stride = 0, sink = 0, fall = 0 }: Stance): Limb[] {
  const upper: Limb[] = [
    {
      from: [0, -0.05, 0],
      to: [0, 0.76, 0.03],
      rings: [
        [0.25, 0.21],
        [0.76, 0.28],
      ],
      sides: 6,
      patch: HIDE,
      wide: 1.45,
    },
    {
      from: [0, 0.22, 0],
      to: [0, -0.25, -0.06],
      rings: [
        [0.15, 0.25],
        [0.55, 0.225],
      ],
      sides: 6,
      patch: LEATHER,
      wide: 1.45,
    },
    ...moved(head(jaw), (point) => add(tip(point, lean * 0.7), [0, 0.72, -0.17])),
    ...SIDES.flatMap((side) => arm(side, arms - stride * side)),
  ];
  const standing = [
    ...SIDES.flatMap((side) => leg(side, stride * side)),
    ...moved(upper, (point) => add(tip(point, -lean), [0, HIP_HEIGHT, 0])),
  ];
  return moved(standing, (point) => add(tip(point, fall), [0, -sink, -fall * 0.3]));
}

const wave = (moment: number): number => Math.sin(2 * Math.PI * moment);

export const troll: Figure = {
  idle: {
    frames: 10,
    loops: true,
    at: (t) => pose({ lean: 0.25 + 0.05 * wave(t), arms: 0.2 + 0.08 * wave(t), jaw: 0.25 + 0.15 * wave(t) }),
  },
  walk: {
    frames: 8,
    loops: true,
    at: (t) => pose({ lean: 0.35, arms: 0.45, jaw: 0.35, stride: 0.55 * wave(t), sink: 0.07 * wave(t) ** 2 }),
  },
  attack: {
    frames: 9,
    loops: false,
    at: (t) =>
      pose({
        lean: through(t, 0.35, 0, -0.15, 0.65, 0.35),
        arms: through(t, 0.45, 1.9, 2.6, 1.3, 0.45),
        jaw: through(t, 0.35, 0.8, 0.9, 0.4, 0.35),
      }),
  },
  die: {
    frames: 8,
    loops: false,
    at: (t) =>
      pose({
        lean: through(t, 0.2, -0.3, 0.1, 0),
        arms: through(t, 0.5, 1.8, 2, 2.7),
        jaw: 0.8,
        fall: through(t, 0, 0.2, 0.9, 1.5),
        sink: -0.15 * t,
      }),
  },
};
