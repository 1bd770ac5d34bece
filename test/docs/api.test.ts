import { expect, test } from "vitest";
import { exportedNames, page, uncommented } from "./api-page.ts";

test("the API reference is current", async () => {
  await expect(`${page}\n`).toMatchFileSnapshot("../../docs/api.md");
});

test("every export has an entry there, and a doc comment", () => {
  const hasEntry = (name: string) => new RegExp(`^- \\*\\*\`(type )?${name}\\b`, "m").test(page);
  expect(exportedNames).toEqual(expect.arrayContaining(["screen", "Renderer", "VirtualBoard"]));
  expect(exportedNames.filter((name) => !hasEntry(name))).toEqual([]);
  expect(uncommented).toEqual([]);
});
