import { join } from "node:path";
import { expect, test } from "vitest";
import { build } from "../../compiler/build.ts";
import { writeProject } from "./project.ts";

test("a program that prints any number stays under 32 KB", async () => {
  const { image } = await build(join(writeProject("console.log(Math.random() * 2);"), "main.ts"));
  expect(image.length).toBeLessThan(32_000);
});
