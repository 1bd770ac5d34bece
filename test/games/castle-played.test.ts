import { test } from "vitest";
import { expectScenariosToPass } from "./project.ts";

test("the castle game is played through the pad's pins", () =>
  expectScenariosToPass("castle", "raspi0", { names: ["main-menu", "blocks-and-monsters"] }));
