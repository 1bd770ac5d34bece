import { execa } from "execa";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { drupe, folderWith } from "./drupe.ts";

test("a new project passes its scenario and the editor's checks, and nothing is overwritten", async () => {
  const folder = folderWith({ ".gitignore": "mine" });
  expect((await drupe(folder, ["init", "."])).stdout).toContain("Kept .gitignore");
  expect(readFileSync(join(folder, ".gitignore"), "utf8")).toBe("mine");

  await execa("make", ["all", "test"], { cwd: folder });
  expect(existsSync(join(folder, "build/kernel.img"))).toBe(true);
  await execa(resolve("node_modules/.bin/tsc"), { cwd: folder });
});
