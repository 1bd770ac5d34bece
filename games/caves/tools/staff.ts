import { add, type Figure, type Limb, moved, spike, through, tip } from "./limbs.ts";
import { CRYSTAL, GOLD, LEATHER } from "./pictures.ts";

/** The origin is the middle of the crystal, which the claws let go of as they `open`. */
function pose(thrust: number, open: number, hover: number): Limb[] {
  const claws = [0, 1, 2].flatMap((claw): Limb[] => {
    const x = Math.cos((claw + 0.2) * ((2 * Math.PI) / 3)) * (0.17 + open);
    const z = Math.sin((claw + 0.2) * ((2 * Math.PI) / 3)) * (0.17 + open);
    return [
      spike([0, -0.34, 0], [x * 1.05, -0.09, z * 1.05], 0.032, GOLD, 3, 0.75),
      spike([x, -0.15, z], [x * 0.8, 0.1, z * 0.8], 0.03, GOLD),
    ];
  });
  const limbs: Limb[] = [
    {
      from: [0, -1.5, 0],
      to: [0, -0.25, 0],
      rings: [
        [0.05, 0.06],
        [0.95, 0.055],
      ],
      sides: 5,
      patch: LEATHER,
    },
    spike([0, -0.5, 0], [0, -0.24, 0], 0.09, GOLD, 6, 0.6),
    spike([0, hover - 0.2, 0], [0, hover + 0.24, 0], 0.1, CRYSTAL, 5, 0.45),
    ...claws,
  ];
  return moved(limbs, (point) => add(tip(point, -0.35 - thrust), [0, 0, -thrust]));
}

export const staff: Figure = {
  idle: { frames: 16, loops: true, at: (t) => pose(0, 0, 0.02 * Math.sin(2 * Math.PI * t)) },
  attack: { frames: 4, loops: false, at: (t) => pose(through(t, 0.25, 0.35, 0.12, 0), 0.08 * (1 - t), 0) },
};
