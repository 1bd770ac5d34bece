import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { drupe, folderWith } from "../cli/drupe.ts";

// `stir` is small enough to be inlined, and `heavy` asks three times as much of it as `light`.
const main = `import { halt, onFrame } from "drupe";
let sum = 1;
function stir(turns: number): void {
  for (let turn = 0; turn < turns; turn++) sum = Math.imul(sum, 31) + turn | 0;
}
const light = () => stir(100_000);
const heavy = () => stir(300_000);
let kept: number[][] = [];
function litter(): void {
  kept = [];
  for (let index = 0; index < 256; index++) kept.push(new Array<number>(1000).fill(index + 1000));
}
onFrame(({ number }) => {
  light();
  heavy();
  litter();
  if (number === 39) (console.log(sum, kept[9][9]), halt());
});
`;

test("the profile charges inlined code to its own functions and lines, and counts the heap's work", async () => {
  const folder = folderWith({ "main.ts": main });
  const { stderr } = await drupe(folder, ["run", "--headless", "--cpuprofile", "out.cpuprofile"]);
  const row = (label: string) => {
    const [self, total] = stderr
      .split("\n")
      .find((line) => line.includes(`%  ${label}`))!
      .match(/[\d.]+(?=%)/g)!;
    return { self: Number(self), total: Number(total) };
  };
  const [stir, light, heavy] = ["stir", "light", "heavy"].map((name) => row(`${name} (main.ts)`));
  expect(stir.self).toBeGreaterThan(50);
  expect(heavy.self).toBeLessThan(3);
  expect(light.total + heavy.total).toBeCloseTo(stir.total, -0.5);
  expect(heavy.total / light.total).toBeCloseTo(3, -0.3);
  expect(row("stir (main.ts:4)").self).toBeCloseTo(stir.self, -0.5);
  expect(row("<anonymous> (main.ts:15)").total).toBeCloseTo(heavy.total, -0.5);
  expect(stderr).not.toContain("runFrame");
  // 40 frames of 256 arrays of 4 kB, and a collection for each 8 MB.
  expect(stderr).toMatch(/Allocated (39|4[0-2])\.\d MB[^]*Collected garbage [45] times/);

  const { nodes, samples, timeDeltas, endTime } = JSON.parse(
    readFileSync(join(folder, "out.cpuprofile"), "utf8"),
  );
  const childOf = (parent, name: string) =>
    nodes.find((node) => parent.children.includes(node.id) && node.callFrame.functionName === name);
  const leaf = ["<anonymous>", "heavy", "stir"].reduce(childOf, nodes[0]);
  expect(leaf.callFrame.url).toBe(pathToFileURL(join(folder, "main.ts")).href);
  expect(samples.filter((id: number) => id === leaf.id)).toHaveLength(leaf.hitCount);
  expect(timeDeltas).toHaveLength(samples.length);
  expect(endTime / 1e6).toBeCloseTo(39 / 60, 1);
});
