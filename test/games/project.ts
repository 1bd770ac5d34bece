import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect } from "vitest";
import { build } from "../../compiler/build.ts";
import { type BoardName, findScenarios, readWiring, runSuite } from "../../qemu/index.ts";
import { inScratchFolder } from "../bench/measure.ts";

export const folderOf = (game: string) => join(import.meta.dirname, "../../games", game);
export const GAMES = readdirSync(folderOf(".")).filter((game) => existsSync(join(folderOf(game), "main.ts")));

const builds = new Map<string, ReturnType<typeof build>>();

/** Builds a game once for each test file. */
export function buildGame(game: string, cpu: "armv6" | "armv7" = "armv6") {
  const key = `${game} ${cpu}`;
  if (!builds.has(key)) builds.set(key, build(join(folderOf(game), "main.ts"), { cpu, verify: true }));
  return builds.get(key)!;
}

/** Builds a game with a module that runs before it, and that may import "drupe:PATH" and "game:PATH". */
export function buildGameAfter(game: string, prelude: string) {
  return inScratchFolder((folder) => {
    const write = (name: string, text: string) =>
      writeFileSync(join(folder, name), text.replaceAll('"game:', `"${relative(folder, folderOf(game))}/`));
    write("prelude.ts", prelude);
    write("main.ts", 'import "./prelude.ts";\nimport "game:main.ts";\n');
    return build(join(folder, "main.ts"), { trusted: true });
  });
}

/** Plays the named scenarios of a game, or all of them. */
export async function expectScenariosToPass(
  game: string,
  board: BoardName,
  { names, cpu }: { names?: string[]; cpu?: "armv7" } = {},
) {
  const folder = folderOf(game);
  const files = names?.map((name) => join(folder, "scenarios", `${name}.yaml`)) ?? findScenarios(folder);
  const { image, elf } = await buildGame(game, cpu);
  const { reports } = await runSuite(files, image, { board, elf, wiring: readWiring(folder) });
  expect(reports.length).toBeGreaterThan(0);
  expect(reports.filter(({ outcome }) => outcome !== "passed").map(({ explanation }) => explanation)).toEqual(
    [],
  );
}
