import type { CaveRecipe } from "./cave.ts";

export interface Stage {
  readonly name: string;
  readonly recipe: CaveRecipe;
  /** How many monsters must be slain before the exits open. */
  readonly quota: number;
  /** The most that are alive at once, and the frames between one and the next. */
  readonly crowd: number;
  readonly spawnInterval: number;
  /** Multiplies their speed. */
  readonly haste: number;
}

const AUTOMATON = { birthLimit: 4, deathLimit: 4, steps: 3 };

/** The caves, in order. Leaving the last wins the game. */
export const STAGES: readonly Stage[] = [
  {
    name: "Glimmer Hollow",
    recipe: { ...AUTOMATON, size: 22, fill: 0.42 },
    quota: 3,
    crowd: 3,
    spawnInterval: 48,
    haste: 1,
  },
  {
    name: "The Amethyst Maze",
    recipe: { ...AUTOMATON, size: 28, fill: 0.45 },
    quota: 10,
    crowd: 5,
    spawnInterval: 45,
    haste: 1.15,
  },
  {
    name: "Ember Deep",
    recipe: { ...AUTOMATON, size: 34, fill: 0.45 },
    quota: 18,
    crowd: 8,
    spawnInterval: 42,
    haste: 1.3,
  },
];
