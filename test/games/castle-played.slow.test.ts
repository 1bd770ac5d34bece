import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Picture } from "../../qemu/index.ts";
import { expectScenariosToPass, folderOf } from "./project.ts";

test.each(["raspi0", "raspi2b"] as const)("every scenario of the castle game passes on %s", (board) =>
  expectScenariosToPass("castle", board),
);

test.each(["raspi1ap", "raspi3b"] as const)("the castle game is won on %s", (board) =>
  expectScenariosToPass("castle", board, { names: ["win"] }),
);

test("the first value pack differs between seeds", () => {
  const [first, second] = [1, 2].map((seed) =>
    Picture.fromPng(readFileSync(join(folderOf("castle"), `scenarios/goldens/pack-seed-${seed}.png`))),
  );
  expect(first.equals(second)).toBe(false);
});
