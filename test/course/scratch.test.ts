import { execa } from "execa";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith } from "../cli/drupe.ts";

test("students' files do not outlive a SIGKILL", async () => {
  const folder = folderWith({});
  const script = `
    const { makeGuardedFolder } = await import("./course/scratch.ts");
    (await import("node:fs")).writeFileSync(makeGuardedFolder() + "/main.ts", "");
    console.log("unzipped");
    setInterval(() => {}, 1000);`;
  const child = execa("node", ["--import", "tsx", "--input-type=module", "-e", script], {
    env: { TMPDIR: folder },
    reject: false,
  });
  await once(child.stdout, "data");
  const leftovers = () => readdirSync(folder).filter((name) => name.startsWith("drupe-"));
  expect(leftovers()).toHaveLength(1);

  child.kill("SIGKILL");
  await expect.poll(leftovers, { timeout: 30_000 }).toEqual([]);
});
